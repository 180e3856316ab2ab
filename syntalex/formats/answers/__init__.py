"""Answers, keys and predictions."""
