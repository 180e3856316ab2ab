"""What the nodes that learn one model for all of WordNet's words share."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy.sparse import csr_array

from syntalex.core.answers import Answers
from syntalex.core.arrays import Array, counts, softmax
from syntalex.core.errors import ConfigError, DataError, ResourceError, counted, examples, log
from syntalex.features.base import BaseFeatureSet, EncoderFeatureSet
from syntalex.features.data import Data
from syntalex.systems.base import State
from syntalex.systems.wordnet_senses import WordNetSystem
from syntalex.wordnet.database import WordNet, load_wordnet
from syntalex.wordnet.targets import Targets


@dataclass(frozen=True, kw_only=True)
class AllWords(WordNetSystem):
    """Scores every WordNet sense of a word, seen or not. The senses must be WordNet 3.0 keys.

    Attributes:
        features: One encoder's feature set, such as ``contextual``.
        unseen_words: Whether to answer for words without examples, with the source ``gloss``.
    """

    supervised = True
    temperature: ClassVar[float] = 1.0

    features: tuple[BaseFeatureSet, ...]
    unseen_words: bool = True

    def __post_init__(self) -> None:
        if len(self.features) != 1 or not isinstance(self.features[0], EncoderFeatureSet):
            raise ConfigError(f'{self.name} needs one encoder: features = ["contextual"]')

    @property
    def answers_any_word(self) -> bool:  # type: ignore[override]
        return self.unseen_words

    @property
    def label(self) -> str:
        return f"{self.name}:{self.features[0].name}"

    @abstractmethod
    def learned(
        self, state: State, targets: Targets, gold: Array, contexts: Array, seed: int
    ) -> State:
        """The rest of the state, given whether each cell is right, and each instance's vector."""

    @abstractmethod
    def odds(
        self, state: State, targets: Targets, cells: Array, contexts: Array, owners: Array
    ) -> Array:
        """The log odds of some cells. `owners` has each one's row of `contexts`."""

    def fit(self, data: Data) -> State:
        targets = Targets(data.corpus, load_wordnet(), data.annotator)
        gold = targets.labels()
        labelled = np.bincount(targets.rows, gold, len(data)) > 0
        if strays := [targets.ids[row] for row in np.flatnonzero(~labelled).tolist()]:
            count = counted(len(strays), "instance")
            log.warning(f"Left out {count} whose senses are of another word: {examples(strays)}")
        if not (gold & targets.ambiguous).any():
            raise DataError("no labelled instance is of a word with several senses in WordNet")
        senses, seen = np.unique(targets.senses[gold], return_counts=True)
        state = {"senses": senses, "counts": seen, "numbering": targets.wordnet.numbering}
        contexts = self._vectors(data, np.arange(len(data)))
        return state | self.learned(state, targets, gold, contexts, data.seed)

    def answer(self, state: State, data: Data) -> Answers:
        targets = Targets(data.corpus, load_wordnet(), data.annotator)
        if state["numbering"] != targets.wordnet.numbering:
            raise ResourceError("the model was trained on another edition of WordNet; retrain it")
        rows, odds = targets.rows, np.zeros(len(targets))
        known = np.bincount(rows, times_seen(state, targets), len(data)) > 0
        answered = known[rows] | self.unseen_words
        if (cells := answered & targets.ambiguous).any():
            asked, owners = np.unique(rows[cells], return_inverse=True)
            # In double precision, the size of the batch does not show in the answers.
            contexts = self._vectors(data, asked).astype(float)
            odds[cells] = self.odds(state, targets, cells, contexts, owners)
        sources = ["model" if is_known else "gloss" for is_known in known.tolist()]
        return targets.answers(softmax(odds / self.temperature, rows) * answered, sources)

    def _vectors(self, data: Data, positions: Array) -> Array:
        [feature] = self.features
        assert isinstance(feature, EncoderFeatureSet)
        return feature.vectors(data.corpus[positions.tolist()], data.annotator)


def times_seen(state: State, targets: Targets) -> Array:
    """How often training had each cell's sense."""
    seen = np.zeros(len(targets.wordnet.sense_synsets))
    seen[state["senses"]] = state["counts"]
    return np.asarray(seen[targets.senses])


def sums_by_group(vectors: Array, rows: Array, groups: Array, size: int) -> Array:
    """For each group, the sum of the rows that belong to it."""
    return np.asarray(counts(groups, rows, (size, len(vectors))).astype(np.float32) @ vectors)


def relatives(wordnet: WordNet) -> csr_array:
    """Which synsets are so near in meaning that one's examples tell of the other."""
    relations = wordnet.relation("hypernym", "similar", "derivation")
    return (relations + relations.T).sign().tocsr()
