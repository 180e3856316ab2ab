"""Combining several systems' answers, one method per file."""
