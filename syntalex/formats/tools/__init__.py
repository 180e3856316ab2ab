"""The files of labelling tools, each a format of texts with marked spans."""
