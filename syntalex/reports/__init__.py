"""Renderers of reports, one file per format."""

from syntalex.reports.base import RENDERERS, Renderer, render

__all__ = ["RENDERERS", "Renderer", "render"]
