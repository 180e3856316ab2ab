"""Unigrams and bigrams of the whole context, chosen as Duluth and SyntaLex choose them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from syntalex.annotation.context import Context
from syntalex.core.arrays import Array
from syntalex.features.base import FEATURE_SETS, Count, FeatureSet
from syntalex.features.blocks import SparseBlock
from syntalex.words.stopwords import stop_words

_SEPARATOR = re.compile("[ \0]")
_HASH_BASE = np.uint64(0x9E3779B97F4A7C15)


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
        # A space parts the words of a bigram, and a NUL the names of a block.
        tokens = [*left, context.target, *right]
        if _SEPARATOR.search("".join(tokens)):
            tokens = [_SEPARATOR.sub("_", token) for token in tokens]
        return [token for token in tokens if token[:1].isalnum() or token[-1:].isalnum()]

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
            counts = block.totals()
            first, second = (
                np.bincount(words, counts)[words] for words in _word_numbers(block.packed_names)
            )
            scores = log_likelihood(counts[kept], first[kept], second[kept], counts.sum())
            scales[kept[scores < self.min_score]] = 0
        return scales


def _word_numbers(packed_bigrams: Array) -> list[Array]:
    """Number the bigrams' first words, and their second words.

    Every fold asks again, so the words are hashed as bytes, and never become strings.
    """
    ends = np.flatnonzero((packed_bigrams == 0) | (packed_bigrams == ord(" "))) + 1
    starts = np.append(0, ends[:-1])
    places = np.arange(len(packed_bigrams)) - np.repeat(starts, ends - starts)
    powers = np.cumprod(np.full(places.max() + 1, _HASH_BASE))
    hashes = np.add.reduceat(packed_bigrams * powers[places], starts)
    return [np.unique(hashes[side::2], return_inverse=True)[1] for side in (0, 1)]


def log_likelihood(both: Array, first: Array, second: Array, total: float) -> Array:
    """Dunning's G² of 2x2 tables, given as the joint count and the two marginals."""
    observed = np.array([both, first - both, second - both, total - first - second + both])
    rows = np.array([first, first, total - first, total - first])
    columns = np.array([second, total - second, second, total - second])
    ratios = np.divide(observed * total, rows * columns, np.ones_like(rows), where=observed > 0)
    return np.asarray(2 * (observed * np.log(ratios)).sum(axis=0))
