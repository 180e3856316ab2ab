"""The expensive step: tokens, tags, parses and vectors, with their cache."""
