"""WordNet, and what it can tell with no labelled example."""
