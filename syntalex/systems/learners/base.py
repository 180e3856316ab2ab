"""What a learner is, and the table of them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy.sparse import csr_array

from syntalex.core.arrays import Array, row_softmax
from syntalex.core.registry import Registry
from syntalex.features.encoding import Matrix, Record


@dataclass(frozen=True)
class Learner(ABC):
    """A classifier for one word. Its dataclass fields are its settings."""

    name: ClassVar[str]
    #: Whether it wants each feature set scaled to a fixed length, rather than plain presence.
    scaled: ClassVar[bool] = False
    #: Whether it can use dense feature sets.
    dense: ClassVar[bool] = True
    #: Roughly how long it takes for a million feature values, which decides when workers pay.
    seconds_per_million: ClassVar[float] = 1.0

    @abstractmethod
    def fit(self, x: Matrix, gold: Array, seed: int) -> Record:
        """Learn named arrays of one or two dimensions.

        Args:
            x: The training rows, with one column or more.
            gold: Booleans of shape (rows, senses), with two senses or more. A row may have several.
            seed: The word's seed.
        """

    @abstractmethod
    def probabilities(self, record: Record, x: Matrix) -> Array:
        """An array of shape (rows, senses) whose rows sum to 1. Use NumPy and SciPy alone."""


class LinearLearner(Learner):
    """A learner whose record has `weights` (columns, senses) and a `bias`, under a softmax."""

    def probabilities(self, record: Record, x: Matrix) -> Array:
        # Rounding keeps single precision's noise from breaking a tie.
        return row_softmax((x.dot(record["weights"]).astype(float) + record["bias"]).round(5))

    @staticmethod
    def record(weights: Array, bias: Array, sharpness: float) -> Record:
        return {
            "weights": np.ascontiguousarray(weights * sharpness, dtype=np.float32),
            "bias": (bias * sharpness).astype(np.float32),
        }


def one_sense_a_row(x: Matrix, gold: Array) -> tuple[csr_array, Array]:
    """Rows and labels for scikit-learn. A row with several senses is an example of each."""
    rows, labels = np.nonzero(gold)
    stacked = x.stacked() if len(rows) == len(x) else x.stacked()[rows]
    stacked.indices = stacked.indices.astype(np.int32, copy=False)
    stacked.indptr = stacked.indptr.astype(np.int32, copy=False)
    return stacked, labels


LEARNERS: Registry[Learner] = Registry(
    "learner", "syntalex.models.learners", "syntalex.systems.learners"
)
