"""Pure functions of answers and keys. Nothing here trains."""
