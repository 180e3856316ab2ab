"""Regularised least squares: as accurate as an SVM here, and far quicker with dense vectors."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from syntalex.core.arrays import Array
from syntalex.features.base import Positive
from syntalex.features.encoding import Matrix, Record
from syntalex.systems.learners.base import LEARNERS, LinearLearner

# Solving exactly is cubic in the number of rows, and iterating is linear.
_MOST_ROWS_SOLVED_EXACTLY = 600
_MOST_ITERATIONS = 100
_TOLERANCE = 3e-3


@LEARNERS.register("ridge")
@dataclass(frozen=True)
class Ridge(LinearLearner):
    """Fits 1 for each gold sense and 0 for the others, with all senses in one solve.

    Attributes:
        alpha: The strength of the regularisation.
        balance: A sense's target is raised by its rarity to this power, since regularisation
            shrinks a rare sense's scores the most.
        sharpness: What the scores are multiplied by before the softmax.
    """

    scaled = True
    seconds_per_million = 0.3

    alpha: Positive = 1.0
    balance: Annotated[float, Meta(ge=0, le=1)] = 0.15
    sharpness: Positive = 6.0

    def fit(self, x: Matrix, gold: Array, seed: int) -> Record:
        dual = self.solve(x, self.targets(gold))
        return self.record(x.transposed_dot(dual), dual.sum(axis=0), self.sharpness)

    def targets(self, gold: Array) -> Array:
        counts = gold.sum(axis=0).clip(min=1)
        return np.asarray((gold * (counts.max() / counts) ** self.balance).astype(np.float32))

    def solve(self, x: Matrix, targets: Array) -> Array:
        """Each row's share in the weights and the bias that fit the targets' columns."""
        if len(x) > _MOST_ROWS_SOLVED_EXACTLY:
            return self._iterate(x, targets.astype(np.float32))
        return np.linalg.solve(self.kernel(x), targets).astype(np.float32)

    def kernel(self, x: Matrix) -> Array:
        """The rows' regularised products. The added 1 is a bias, regularised like any weight."""
        products = (x.sparse @ x.sparse.T).toarray() + x.dense @ x.dense.T + 1.0
        return np.asarray(products + self.alpha * np.eye(len(x)))

    def _iterate(self, x: Matrix, targets: Array) -> Array:
        """Conjugate gradients for all senses at once, so that they share each pass over `x`."""
        dual, residual, direction = np.zeros_like(targets), targets.copy(), targets.copy()
        error = (residual * residual).sum(axis=0)
        enough = error * _TOLERANCE**2
        for _ in range(_MOST_ITERATIONS):
            if not (unfinished := error > enough).any():
                break
            product = x.dot(x.transposed_dot(direction)) + direction.sum(axis=0)
            product += self.alpha * direction
            curvature = (direction * product).sum(axis=0)
            step = np.divide(error, curvature, np.zeros_like(error), where=unfinished)
            dual += step * direction
            residual -= step * product
            previous, error = error, (residual * residual).sum(axis=0)
            carried = np.divide(error, previous, np.zeros_like(error), where=unfinished)
            direction = residual + carried * direction
        return dual
