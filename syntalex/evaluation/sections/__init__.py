"""The sections of those jobs' reports."""
