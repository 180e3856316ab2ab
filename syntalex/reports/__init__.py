"""Renderers of a report's tables and figures."""
