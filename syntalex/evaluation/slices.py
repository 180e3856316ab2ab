"""The parts of a test that figures are given for: all of it, each part of speech, each word."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.sparse import csr_array

from syntalex.core.answers import Array
from syntalex.core.corpus import Instance, split_word
from syntalex.core.key import Key

_SENSE_KEY = re.compile(r"(.+)%([1-5]):")
_SUFFIX_OF_DIGIT = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_PARTS = {"n": "noun", "v": "verb", "a": "adjective", "j": "adjective", "r": "adverb"}
_UNKNOWN = "other"


class Slices:
    """Groups of a key's rows. Slice 0 is the whole.

    Attributes:
        parts: The slice of each part of speech; none if no word has one.
        words: The slice of each word.
        sizes: The number of rows in each slice.
    """

    def __init__(self, key: Key, instances: Sequence[Instance | None]) -> None:
        words = [
            instance.word if instance else word or _word_of(senses)
            for word, senses, instance in zip(key.words, key.senses, instances, strict=True)
        ]
        parts = _parts_of_speech(words, key, instances)
        self.parts = {part: 1 + number for number, part in enumerate(sorted(set(parts)))}
        first = 1 + len(self.parts)
        self.words = {word: first + number for number, word in enumerate(sorted(set(words)))}
        slices = [0] * len(key) + [self.parts[p] for p in parts] + [self.words[w] for w in words]
        rows = np.tile(np.arange(len(key)), 3)
        self._members = csr_array((np.ones(len(rows)), (slices, rows)))
        self.sizes = np.diff(self._members.indptr)
        if list(self.parts) == [_UNKNOWN]:
            self.parts = {}

    def rows(self, slice_: int) -> list[int]:
        start, end = self._members.indptr[slice_ : slice_ + 2]
        return list(self._members.indices[start:end].tolist())

    def means(self, values: Array) -> Array:
        """The mean in each slice of a value for each row."""
        return np.asarray(self._members @ values / self.sizes)

    def word_mean(self, means: Array) -> float:
        """The mean over words of what `means` gave."""
        return float(means[-len(self.words) :].mean())


@cache
def _lemma_and_suffix(sense: str) -> tuple[str, str]:
    match = _SENSE_KEY.match(sense)
    return (match[1], _SUFFIX_OF_DIGIT[match[2]]) if match else ("", "")


def _word_of(senses: Sequence[str]) -> str:
    """The word of a key line that names none, as its WordNet sense key tells it."""
    lemma, suffix = _lemma_and_suffix(senses[0])
    return f"{lemma}.{suffix}" if lemma else "all"


def _parts_of_speech(words: list[str], key: Key, instances: Sequence[Instance | None]) -> list[str]:
    """What the word's name says, else the data, else most of the word's WordNet sense keys."""
    seen = Counter(zip(words, (_lemma_and_suffix(s[0])[1] for s in key.senses), strict=True))
    usual = {word: suffix for (word, suffix), _ in reversed(seen.most_common()) if suffix}
    named = {word: split_word(word)[1] for word in set(words)}
    return [
        _PARTS.get(named[word] or (instance and instance.pos) or usual.get(word, ""), _UNKNOWN)
        for word, instance in zip(words, instances, strict=True)
    ]
