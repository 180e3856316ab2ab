"""The nodes that systems are made of, one per file, with the learners and presets."""
