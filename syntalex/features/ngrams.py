"""Unigrams and bigrams of the whole context, chosen as Duluth and SyntaLex choose them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from syntalex.annotation.context import Context
from syntalex.annotation.stopwords import stop_words
from syntalex.core.answers import Array
from syntalex.features.base import FEATURE_SETS, Count, FeatureSet
from syntalex.features.blocks import SparseBlock


@dataclass(frozen=True)
class _Ngrams(FeatureSet):
    """Words of the context, the target among them.

    Attributes:
        window: Tokens read on each side of the target; 0 for the whole context.
        stop: Whether to drop features made of stop words alone.
    """

    fit_settings = (*FeatureSet.fit_settings, "stop", "min_score")

    window: Count = 0
    stop: bool = True

    def words(self, context: Context) -> list[str]:
        left, right = context.left[-self.window :], context.right[: self.window or None]
        tokens = [*left, context.target.replace(" ", "_"), *right]
        return [token for token in tokens if token[0].isalnum() or token[-1].isalnum()]

    def fit(self, block: SparseBlock, language: str) -> Array:
        scales = super().fit(block, language)
        if self.stop:
            stops, names = stop_words(language), block.names
            for column in np.flatnonzero(scales).tolist():
                if stops.issuperset(names[column].split(" ")):
                    scales[column] = 0
        return scales

    def explain(self, feature: str) -> str:
        return f'"{feature}" is in the context'


@FEATURE_SETS.register("unigram")
@dataclass(frozen=True)
class Unigrams(_Ngrams):
    """Words seen five times or more."""

    min_count: Count = 5

    def features(self, context: Context) -> Iterable[str]:
        return self.words(context)


@FEATURE_SETS.register("bigram")
@dataclass(frozen=True)
class Bigrams(_Ngrams):
    """Pairs of neighbouring words that go together more often than by chance.

    Attributes:
        min_score: The least log-likelihood ratio G². The default is p = 0.01.
    """

    min_count: Count = 2
    min_score: float = 6.635

    def features(self, context: Context) -> Iterable[str]:
        return map(" ".join, pairwise(self.words(context)))

    def fit(self, block: SparseBlock, language: str) -> Array:
        scales = super().fit(block, language)
        kept = np.flatnonzero(scales)
        if self.min_score > 0 and len(kept):
            counts, pairs = block.totals(), [name.partition(" ") for name in block.names]
            first, second = (_marginal([pair[side] for pair in pairs], counts) for side in (0, 2))
            scores = log_likelihood(counts[kept], first[kept], second[kept], counts.sum())
            scales[kept[scores < self.min_score]] = 0
        return scales


def _marginal(words: list[str], counts: Array) -> Array:
    """For each bigram, the count of all bigrams that have its word in the same place."""
    numbers = {word: number for number, word in enumerate(words)}
    numbered = np.fromiter(map(numbers.__getitem__, words), np.intp, len(words))
    return np.asarray(np.bincount(numbered, counts)[numbered])


def log_likelihood(both: Array, first: Array, second: Array, total: float) -> Array:
    """Dunning's G² of 2x2 tables, given as the joint count and the two marginals."""
    observed = np.array([both, first - both, second - both, total - first - second + both])
    rows = np.array([first, first, total - first, total - first])
    columns = np.array([second, total - second, second, total - second])
    ratios = np.divide(observed * total, rows * columns, np.ones_like(rows), where=observed > 0)
    return np.asarray(2 * (observed * np.log(ratios)).sum(axis=0))
