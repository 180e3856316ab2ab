"""All the tokens around a word's targets, as arrays, for the features that read far."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from syntalex.annotation.context import Context
from syntalex.core.arrays import Array, members
from syntalex.words.tokens import Chunk, Tokeniser


class Vocabulary(dict[Chunk, int]):
    """Numbers chunks of text, and their tokens in lower case, so that each is worked on once."""

    def __init__(self, tokeniser: Tokeniser) -> None:
        self.spellings: list[str] = []
        self._tokeniser = tokeniser
        self._numbers: dict[str, int] = {}
        self._tokens, self._bounds = array("q"), array("q", [0])
        self._values: dict[Callable[[str], int], array[int]] = defaultdict(lambda: array("Q"))

    def __missing__(self, chunk: Chunk) -> int:
        for token in map(str.lower, self._tokeniser.tokens((chunk,))):
            if token not in self._numbers:
                self._numbers[token] = len(self.spellings)
                self.spellings.append(token)
            self._tokens.append(self._numbers[token])
        self._bounds.append(len(self._tokens))
        self[chunk] = number = len(self)
        return number

    def split(self, texts: Sequence[Sequence[Chunk]]) -> tuple[Array, Array]:
        """Every token of the texts, as ``(text, token)``."""
        sizes = list(map(len, texts))
        chunks = np.fromiter(map(self.__getitem__, chain(*texts)), np.intp, sum(sizes))
        owners, places = members(np.frombuffer(self._bounds, np.int64), chunks)
        tokens = np.frombuffer(self._tokens, np.int64)[places]
        return np.repeat(np.arange(len(texts)), sizes)[owners], tokens

    def mapped(self, function: Callable[[str], int], tokens: Array) -> Array:
        """What a function gives for each token's spelling."""
        known = self._values[function]
        known.extend(map(function, self.spellings[len(known) :]))
        return np.asarray(np.frombuffer(known, np.uint64)[tokens])


class Surroundings(NamedTuple):
    """One cell for each token, in the order of the texts.

    Attributes:
        rows: Each cell's context.
        distances: How far it stands from the target, from 1.
        tokens: Its number in the vocabulary.
    """

    rows: Array
    distances: Array
    tokens: Array


class Contexts(list[Context]):
    """A word's contexts."""

    def __init__(self, contexts: Sequence[Context], vocabulary: Vocabulary) -> None:
        super().__init__(contexts)
        self.vocabulary = vocabulary
        self._known: dict[tuple[int, int], Surroundings] = {}

    def surroundings(self, before: int, after: int) -> Surroundings:
        """Up to so many tokens on each side of each target."""
        if (before, after) not in self._known:
            texts = [side for context in self for side in context.chunks(before, after)]
            sides, tokens = self.vocabulary.split(texts)
            rows, targets = sides >> 1, sides.searchsorted(np.arange(1, len(texts), 2))
            offsets = np.arange(len(sides)) - targets[rows] + (sides & 1)
            kept = (offsets >= -before) & (offsets <= after)
            self._known[before, after] = Surroundings(rows[kept], abs(offsets[kept]), tokens[kept])
        return self._known[before, after]
