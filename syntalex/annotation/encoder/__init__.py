"""Contextual vectors from a BERT-like encoder."""
