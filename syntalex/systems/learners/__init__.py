"""Learners, one per file. Each fits one word, and leaves nothing but arrays."""
