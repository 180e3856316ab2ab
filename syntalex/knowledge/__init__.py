"""WordNet methods, which need no labelled examples."""
