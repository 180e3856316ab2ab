"""Formats whose files are rows under named columns."""
