"""Feature sets, one file per family."""
