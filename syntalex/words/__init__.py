"""What a word is: its spellings, its forms, its senses and where it occurs."""
