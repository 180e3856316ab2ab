"""Finding and labelling targets in running text."""
