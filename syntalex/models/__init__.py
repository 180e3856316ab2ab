"""Learners, system nodes, presets and the model file."""
