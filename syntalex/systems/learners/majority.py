"""The baseline: a word's most frequent sense."""

import numpy as np

from syntalex.core.arrays import Array
from syntalex.features.encoding import Matrix, Record
from syntalex.systems.learners.base import LEARNERS, Learner


@LEARNERS.register("majority")
class Majority(Learner):
    """Each sense's share of the training examples, whatever the context."""

    def fit(self, x: Matrix, gold: Array, seed: int) -> Record:
        return {"shares": gold.sum(axis=0) / gold.sum()}

    def probabilities(self, record: Record, x: Matrix) -> Array:
        return np.tile(record["shares"], (len(x), 1))
