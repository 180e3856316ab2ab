"""A linear support vector machine."""

import threading
import warnings
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from syntalex.core.arrays import Array
from syntalex.features.base import Positive
from syntalex.features.encoding import Matrix, Record
from syntalex.systems.learners.base import LEARNERS, LinearLearner, one_sense_a_row

# liblinear has one random generator for all threads.
_LIBLINEAR = threading.Lock()


@LEARNERS.register("svm")
@dataclass(frozen=True)
class SupportVectorMachine(LinearLearner):
    """One sense against the rest. A softmax over the margins gives even a sense seen once a
    usable probability.

    Attributes:
        C: The cost of an error on the training data.
        sharpness: What the margins are multiplied by before the softmax.
        balance: The cost of missing a sense is raised by its rarity to this power.
    """

    scaled = True

    C: Positive = 1.0
    sharpness: Positive = 3.0
    balance: Annotated[float, Meta(ge=0, le=1)] = 0.0

    def fit(self, x: Matrix, gold: Array, seed: int) -> Record:
        from sklearn.svm import LinearSVC

        counts = gold.sum(axis=0)
        costs = dict(enumerate((counts.max() / counts) ** self.balance)) if self.balance else None
        with _LIBLINEAR, warnings.catch_warnings(action="ignore"):
            svm = LinearSVC(C=self.C, class_weight=costs, dual=True, tol=0.01, random_state=seed)
            svm.fit(*one_sense_a_row(x, gold))
        weights, bias = svm.coef_.T, svm.intercept_
        if gold.shape[1] == 2:
            weights, bias = np.hstack([-weights, weights]), np.hstack([-bias, bias])
        return self.record(weights, bias, self.sharpness)
