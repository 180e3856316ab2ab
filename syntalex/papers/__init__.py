"""The three papers' experiments and tools."""
