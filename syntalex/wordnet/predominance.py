"""Which sense of each word dominates a corpus, by one method or by an ensemble."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from syntalex.core.arrays import Array
from syntalex.wordnet.choices import Choices, word_choices
from syntalex.wordnet.database import WordNet
from syntalex.wordnet.ensemble import choices_made, combined
from syntalex.wordnet.methods.base import Method
from syntalex.wordnet.methods.ssi import SSI
from syntalex.wordnet.targets import Targets

ARBITER = "arbiter"


class Predominance:
    """Adds up each method's evidence, one part of a corpus at a time.

    Attributes:
        occurrences: How often each of WordNet's words has been added.
    """

    def __init__(self, wordnet: WordNet, members: Mapping[str, Method], seed: int = 0) -> None:
        self._wordnet, self._members, self._seed = wordnet, members, seed
        self._totals = {name: np.zeros(len(wordnet.sense_synsets)) for name in members}
        self.occurrences = np.zeros(len(wordnet.word_terms), int)

    def add(self, targets: Targets) -> dict[str, Array]:
        """Count these instances in, and return each method's scores for them."""
        scores = {name: method.scores(targets) for name, method in self._members.items()}
        for name, method in self._members.items():
            self._totals[name][targets.types.senses] += method.predominance(targets, scores[name])
        np.add.at(self.occurrences, targets.words[targets.words >= 0], 1)
        return scores

    def words(self) -> Choices:
        """The words seen so far. Rankings score its cells."""
        return word_choices(self._wordnet, np.flatnonzero(self.occurrences))

    def ranking(self, names: Sequence[str], combiner: str = "sum") -> Array:
        """The named methods' rankings, combined by ``sum``, ``vote`` or ``rank``."""
        words = self.words()
        return combined(words, self._evidence(names, words), combiner, self._seed)

    def arbitrated(self, names: Sequence[str], corpus: Iterable[Targets]) -> Array:
        """SSI reads the corpus again, with each word left only the senses that a member picked."""
        words, judge = self.words(), SSI()
        proposed = np.any(choices_made(words, self._evidence(names, words), self._seed), axis=0)
        # Where no member knows anything, every sense stays in play.
        proposed |= np.bincount(words.rows, proposed)[words.rows] == 0
        allowed = np.ones(len(self._wordnet.sense_synsets), bool)
        allowed[words.senses] = proposed
        judged = np.zeros(len(allowed))
        for part in corpus:
            judged[part.types.senses] += judge.predominance(part, judge.among(part, allowed))
        return words.shares(words.untied(judged[words.senses], self._seed) * proposed)

    def informed(self) -> Array:
        """For each row of `words`, whether any method found any evidence."""
        words = self.words()
        return np.bincount(words.rows, sum(self._totals.values(), np.zeros(1))[words.senses]) > 0

    def _evidence(self, names: Sequence[str], words: Choices) -> dict[str, Array]:
        return {name: self._totals[name][words.senses] for name in names}
