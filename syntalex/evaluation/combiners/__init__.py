"""Combining several systems' answers, one method per file."""

from syntalex.evaluation.combiners.base import COMBINERS, Combiner, combine

__all__ = ["COMBINERS", "Combiner", "combine"]
