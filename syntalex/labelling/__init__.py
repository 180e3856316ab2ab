"""Help with the labels themselves."""
