"""Reading and writing. Each registered format is a file in a package below."""
