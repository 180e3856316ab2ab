"""The WordNet methods, one per file."""
