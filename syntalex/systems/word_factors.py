"""Word factors, and the predictor that tells from them which system will suit a word."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

import numpy as np
from msgspec import Meta

from syntalex.core.arrays import Array
from syntalex.core.corpus import Corpus
from syntalex.features.base import Positive

#: Fewer ambiguous words than this cannot show what the factors mean.
LEAST_WORDS = 10
_PENALTIES = np.geomspace(0.1, 1e4, 11)

FactorName = Literal["grain", "posex", "negex", "dominance"]
Share = Annotated[float, Meta(ge=0, le=1)]


class Factors(NamedTuple):
    """What a word's training data is like (Saarikoski et al. 2007).

    Attributes:
        grain: The number of senses.
        posex: The mean number of examples of a sense.
        negex: The mean number of examples of the other senses.
        dominance: The commonest sense's share.
    """

    grain: Positive
    posex: Positive
    negex: Positive
    dominance: Positive

    @classmethod
    def of(cls, corpus: Corpus, word: str) -> "Factors":
        counts = corpus.sense_counts(word)
        examples, grain = counts.total(), len(counts)
        posex = examples / grain
        return cls(grain, posex, examples - posex, max(counts.values()) / examples)


class Profile(NamedTuple):
    """How some systems did on one ambiguous word, and on how many instances."""

    word: str
    factors: Factors
    tested: Positive
    accuracies: tuple[Share, ...]


def predicted_leads(
    profiles: Sequence[Profile], words: Sequence[Factors], names: Sequence[FactorName]
) -> Array:
    """How far each system should be ahead of the systems' mean, for each of the `words`.

    It is a ridge regression on the factors' logarithms. Leaving out one word at a time picks its
    penalty, so that where the factors tell nothing it predicts the system that is best overall.
    """
    from sklearn.linear_model import RidgeCV
    from sklearn.preprocessing import StandardScaler

    known, asked = (
        np.log([[getattr(factors, name) for name in names] for factors in group])
        for group in ([profile.factors for profile in profiles], words)
    )
    accuracies = np.array([profile.accuracies for profile in profiles])
    leads = accuracies - accuracies.mean(axis=1, keepdims=True)
    # An accuracy over more instances is surer, yet one very common word must not decide alone.
    weights = np.sqrt([profile.tested for profile in profiles])
    scaler = StandardScaler().fit(known)
    ridge = RidgeCV(_PENALTIES).fit(scaler.transform(known), leads, weights / weights.mean())
    return np.asarray(ridge.predict(scaler.transform(asked))).reshape(len(words), -1)
