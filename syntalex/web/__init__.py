"""The HTTP service and the labelling page."""
