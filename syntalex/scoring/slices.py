"""The parts of a test that figures are given for: all of it, each part of speech, each word."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from syntalex.core.arrays import Array
from syntalex.core.corpus import Instance
from syntalex.core.key import Key
from syntalex.words.names import PARTS_OF_SPEECH, Word, pos_of_tag, word_of_key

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
            instance.word if instance else word or word_of_key(senses[0]) or "all"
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

    def totals(self, values: Array) -> Array:
        """The total in each slice of a value for each row, along the last axis."""
        return np.asarray((self._members @ values.T).T)

    def means(self, values: Array) -> Array:
        return np.asarray(self.totals(values) / self.sizes)

    def word_mean(self, means: Array) -> float:
        """The mean over words of what `means` gave."""
        return float(means[-len(self.words) :].mean())


def _parts_of_speech(words: list[str], key: Key, instances: Sequence[Instance | None]) -> list[str]:
    """What the word's name says, else the data, else most of the word's WordNet sense keys."""
    seen = Counter(zip(words, (word_of_key(s[0])[-1:] for s in key.senses), strict=True))
    usual = {word: suffix for (word, suffix), _ in reversed(seen.most_common()) if suffix}
    targets = {word: [i.target] for word, i in zip(words, instances, strict=True) if i}
    # With no text, a hyphen stands before a part of speech if it does so in every name.
    unseen = None if all(Word.named(word, None).lemma != word for word in set(words)) else ()
    named = {word: Word.named(word, targets.get(word, unseen)).pos for word in set(words)}
    tagged = (pos_of_tag(i.pos or "") if i else None for i in instances)
    letters = (named[w] or pos or usual.get(w, "") for w, pos in zip(words, tagged, strict=True))
    return [PARTS_OF_SPEECH.get(letter, _UNKNOWN) for letter in letters]
