"""Sums of static word vectors, through which a word that no example had still counts."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from syntalex.annotation.surroundings import Contexts
from syntalex.core.arrays import Array, unpack_strings
from syntalex.features.base import FEATURE_SETS, ContextFeatureSet, SentenceReader
from syntalex.features.parse import linked_tokens
from syntalex.features.topic import Power, WindowSize, nearness
from syntalex.resources.weights import learned_weights
from syntalex.words.inventory import Inventory

WORD_VECTORS = "words-646340ab"
ANY_NUMBER = "10"
_SHORTEST_PREFIX, _LONGEST_WORD = 4, 24
_OBJECTS = frozenset({"dobj", "nsubjpass", "attr", "oprd"})


class _Table:
    """Vectors by word. A word that it lacks gets that of its longest start, or else zeros."""

    def __init__(self, name: str) -> None:
        learned = learned_weights(name)
        self.vectors, self.rarities = learned["vectors"], learned["rarities"]
        self._rows = {word: row for row, word in enumerate(unpack_strings(learned["words"]))}

    def row(self, word: str) -> int:
        if word in self._rows:
            return self._rows[word]
        if word[:1].isdigit():
            return self._rows[ANY_NUMBER]
        for end in range(min(len(word), _LONGEST_WORD), _SHORTEST_PREFIX - 1, -1):
            if word[:end] in self._rows:
                return self._rows[word[:end]]
        return 0

    def sums(self, height: int, owners: Array, rows: Array, weights: Array) -> Array:
        """For each of the owners, which ascend, the weighted sum of its rows."""
        cells = weights, rows, owners.searchsorted(np.arange(height + 1))
        return np.asarray(csr_array(cells, (height, len(self.vectors))) @ self.vectors)


_table = cache(_Table)


@dataclass(frozen=True)
class _Embedded(ContextFeatureSet):
    """`table` names the learned weights that hold the vectors, which are of English words."""

    is_dense = True

    table: str = WORD_VECTORS

    def has_use(self, inventory: Inventory, language: str) -> bool:
        return language == "en"


@FEATURE_SETS.register("embedding")
@dataclass(frozen=True)
class Embedding(_Embedded):
    """The words around the target.

    Attributes:
        side: Which words. With ``both``, common words count for little.
        window: Tokens read on that side.
        decay: A word's weight is its distance to the power of minus this.
    """

    side: Literal["before", "after", "both"] = "both"
    window: WindowSize = 150
    decay: Power = 0.5

    def block(self, contexts: Contexts) -> Array:
        reaches = (self.window * (self.side != other) for other in ("after", "before"))
        owners, distances, tokens = contexts.surroundings(*reaches)
        table, weights = _table(self.table), nearness(distances, self.decay)
        rows = contexts.vocabulary.mapped(table.row, tokens).astype(np.intp)
        if self.side == "both":
            weights *= table.rarities[rows]
        return table.sums(len(contexts), owners, rows, weights)

    def explain(self, feature: str) -> str:
        place = "around" if self.side == "both" else self.side
        return f"the meaning of the words {place} the target"


@FEATURE_SETS.register("related-embedding")
@dataclass(frozen=True)
class RelatedEmbedding(SentenceReader, _Embedded):
    """The words that the parse links to the target.

    Attributes:
        objects: Whether to take only what a verb acts on.
    """

    objects: bool = False

    def block(self, contexts: Contexts) -> Array:
        cells = [
            (owner, sentence.lemmas[token])
            for owner, sentence in enumerate(context.sentence for context in contexts)
            for token in linked_tokens(sentence)
            if not self.objects
            or (sentence.relations[token] in _OBJECTS and sentence.heads[token] == sentence.target)
        ]
        table, owners = _table(self.table), np.array([owner for owner, _ in cells], np.intp)
        rows = np.array([table.row(lemma) for _, lemma in cells], np.intp)
        return table.sums(len(contexts), owners, rows, table.rarities[rows] ** 0.5)

    def explain(self, feature: str) -> str:
        return f"the meaning of {'its object' if self.objects else 'the words linked to it'}"
