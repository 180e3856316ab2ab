"""The senses that each instance, or each word, may have. Methods score these cells."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from syntalex.core.answers import TIE_TOLERANCE, USUAL_UNKNOWN, Answers
from syntalex.core.arrays import Array, group_maximum, noise, shares
from syntalex.wordnet.database import WordNet

# Far above the tolerance at which `Answers` sees a tie, and far below any real difference.
_TIE_BREAK = 1e-7


class Choices:
    """One cell for each sense of each row's word.

    Attributes:
        words: Each row's word in WordNet, or -1 where it has none and so no cells.
        rows: Each cell's row, ascending.
        senses: Each cell's sense.
        synsets: Each cell's synset.
    """

    def __init__(
        self, wordnet: WordNet, ids: Sequence[str], names: Sequence[str], words: Array
    ) -> None:
        self.wordnet, self.ids, self.names, self.words = wordnet, ids, names, words
        self.rows, self.senses = wordnet.senses_of(words)
        self.synsets = wordnet.sense_synsets[self.senses]

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def types(self) -> Choices:
        """The same senses with one row for each word."""
        return word_choices(self.wordnet, np.unique(self.words[self.words >= 0]))

    @cached_property
    def type_cells(self) -> Array:
        """Each cell's place among the cells of `types`."""
        return np.searchsorted(self.types.senses, self.senses)

    @cached_property
    def ambiguous(self) -> Array:
        """Whether each cell has a rival."""
        return np.asarray(np.bincount(self.rows)[self.rows] > 1)

    def pooled(self, scores: Array) -> Array:
        """Scores for `types`: each word's rows added up."""
        return np.bincount(self.type_cells, scores, minlength=len(self.types))

    def shares(self, scores: Array) -> Array:
        return shares(scores, self.rows)

    def winners(self, scores: Array) -> Array:
        """Whether each cell has its row's top score, and that is above zero."""
        scores = self.shares(scores)
        top = group_maximum(scores, self.rows, len(self.ids))[self.rows]
        return np.asarray((scores > 0) & (scores >= top - TIE_TOLERANCE))

    def untied(self, scores: Array, seed: int) -> Array:
        """Shares in which chance has broken the ties, since the order of keys must not."""
        return self.shares(self.shares(scores) + _TIE_BREAK * noise(self.senses, seed))

    def answers(self, scores: Array, source: str | Sequence[str] = "model") -> Answers:
        keys, columns = self._columns
        weights = self.shares(scores)
        given = Answers.from_cells(self.ids, self.names, keys, self.rows, columns, weights, source)
        return replace(given, unknown=USUAL_UNKNOWN * given.answered)

    def scores(self, answers: Answers) -> Array:
        """The weight that answers to these rows put on each cell."""
        return weights_at(answers, self.rows, *self._columns)

    @cached_property
    def _columns(self) -> tuple[list[str], Array]:
        keys = [self.wordnet.keys[sense] for sense in self.types.senses.tolist()]
        names, columns = np.unique(np.array(keys, object), return_inverse=True)
        return names.tolist(), columns[self.type_cells]


def word_choices(wordnet: WordNet, words: Array) -> Choices:
    names = [wordnet.words[word] for word in words.tolist()]
    return Choices(wordnet, names, names, words)


def weights_at(answers: Answers, rows: Array, senses: Sequence[str], columns: Array) -> Array:
    """The weight in each of the rows on the sense ``senses[column]``."""
    place = {sense: column for column, sense in enumerate(answers.senses)}
    moved = np.array([place.get(sense, -1) for sense in senses], np.intp)[columns]
    weights = np.zeros(len(rows))
    if (known := moved >= 0).any():
        weights[known] = answers.matrix[rows[known], moved[known]]
    return weights
