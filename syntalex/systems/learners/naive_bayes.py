"""Multinomial Naive Bayes."""

import warnings
from dataclasses import dataclass

from syntalex.core.arrays import Array
from syntalex.features.base import Positive
from syntalex.features.encoding import Matrix, Record
from syntalex.systems.learners.base import LEARNERS, LinearLearner, one_sense_a_row


@LEARNERS.register("nb")
@dataclass(frozen=True)
class NaiveBayes(LinearLearner):
    """Naive Bayes, tempered: its raw probabilities lie so near 0 and 1 that they would drown
    the other members of a sum.

    Attributes:
        alpha: The count added to every feature of every sense.
        sharpness: What the log-probabilities are multiplied by. It never changes the top sense.
    """

    dense = False
    seconds_per_million = 0.3

    alpha: Positive = 0.1
    sharpness: Positive = 0.1

    def fit(self, x: Matrix, gold: Array, seed: int) -> Record:
        from sklearn.naive_bayes import MultinomialNB

        # It warns when most senses are rare, which is normal here.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            bayes = MultinomialNB(alpha=self.alpha).fit(*one_sense_a_row(x, gold))
        weights = bayes.feature_log_prob_.T
        centred = weights - weights.mean(axis=1, keepdims=True)
        return self.record(centred, bayes.class_log_prior_, self.sharpness)
