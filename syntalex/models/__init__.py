"""Training, the trained model and its file."""
