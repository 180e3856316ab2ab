"""All that is fetched, and where it is kept."""
