"""The node that makes a system's confidence match its accuracy."""

from dataclasses import dataclass

import numpy as np

from syntalex.core.answers import Answers
from syntalex.core.arrays import Array
from syntalex.core.corpus import Corpus
from syntalex.core.errors import DataError
from syntalex.core.parallel import seed_for
from syntalex.features.data import Data
from syntalex.scoring.folds import AMPLE_EXAMPLES, Folds
from syntalex.systems.base import SYSTEMS, State, Wrapper, ambiguous_words, out_of_fold

_FOLDS = 5
# Enough held-out answers to measure accuracy within about a point.
_ANSWERS_WANTED = 2000
_POWERS = np.geomspace(1 / 8, 8, 85)
# With few held-out answers, this pull keeps the power near 1.
_PULL = 4.0


@SYSTEMS.register("calibrate")
@dataclass(frozen=True, kw_only=True)
class Calibrate(Wrapper):
    """Raises probabilities to one power, pooled over words and fitted on held-out training data.

    It never changes which sense is on top.
    """

    def fit(self, data: Data) -> State:
        return {"system": self.system.fit(data), "power": self._fit_power(data)}

    def answer(self, state: State, data: Data) -> Answers:
        answers = self.system.answer(state["system"], data)
        return answers.reweighted(answers.matrix.data ** state["power"])

    def _fit_power(self, data: Data) -> float:
        positions: list[int] = []
        for word in sorted(ambiguous_words(data.corpus), key=lambda w: seed_for(data.seed, w)):
            if len(positions) < _FOLDS * _ANSWERS_WANTED and not _is_a_few_each(data.corpus, word):
                positions += data.corpus.words[word]
        sample = data.subset(positions)
        try:
            splits = list(Folds(_FOLDS, data.seed).split(sample.corpus))
        except DataError:
            return 1.0
        wanted = round(_FOLDS * _ANSWERS_WANTED / len(sample))
        answers = out_of_fold(self.system, sample, splits[: max(wanted, 1)])
        right = np.array(
            [s in i.senses for s, i in zip(answers.best(), sample.corpus, strict=True)]
        )
        # A word left with one sense answers 1 whatever the power.
        rows = np.flatnonzero(np.diff(answers.matrix.indptr) > 1)
        return _best_power(answers.take(rows), right[rows])


def _is_a_few_each(corpus: Corpus, word: str) -> bool:
    """Whether each sense was given the same few examples. A held-out one's sense is then always
    the rarest that is left, and the model would seem far worse than it is.
    """
    counts = corpus.sense_counts(word).values()
    return 1 < min(counts) == max(counts) < AMPLE_EXAMPLES


def _best_power(answers: Answers, right: Array) -> float:
    """The power under which the top sense's probability best predicts that it is right."""
    rows = answers.cell_rows
    ratios, known = answers.matrix.data / answers.largest()[rows], 1 - answers.unknown_or_zero

    def loss(power: float) -> float:
        top = known / np.bincount(rows, ratios**power, minlength=len(answers))
        likelihoods = np.maximum(np.where(right, top, 1 - top), 1e-3)
        return float(_PULL * np.log(power) ** 2 - np.log(likelihoods).sum())

    return float(min(_POWERS, key=loss))
