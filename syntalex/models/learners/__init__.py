"""Learners, one per file. Each fits one word, and leaves nothing but arrays."""

from syntalex.models.learners.base import LEARNERS, Learner, LinearLearner

__all__ = ["LEARNERS", "Learner", "LinearLearner"]
