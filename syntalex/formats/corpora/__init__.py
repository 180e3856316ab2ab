"""The formats of public sense-tagged corpora."""
