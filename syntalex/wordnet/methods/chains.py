"""Lexical chains (Galley and McKeown 2003): one sense for each word in a document."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import eye_array

from syntalex.core.arrays import Array, counts, row_dots, spread
from syntalex.wordnet.graph import Nodes
from syntalex.wordnet.methods.base import METHODS, Method
from syntalex.wordnet.targets import Targets

# An edge's weight within one sentence, three sentences, one paragraph, and the document.
_SYNONYM = (1, 1, 0.5, 0.5)
_PARENT_OR_CHILD = (1, 0.5, 0.3, 0.3)
_SIBLING = (1, 0.3, 0.2, 0)


@METHODS.register("chains")
@dataclass(frozen=True)
class Chains(Method):
    """The summed weight of a sense's edges to the senses of the document's other words."""

    def scores(self, targets: Targets) -> Array:
        nodes = Nodes(targets, targets.text.documents)
        same = eye_array(targets.wordnet.synset_count, format="csr")
        parents = targets.wordnet.relation("hypernym")
        kinds = [
            (same, same, _SYNONYM),
            (parents, same, _PARENT_OR_CHILD),
            (same, parents, _PARENT_OR_CHILD),
            (parents, parents, _SIBLING),
        ]
        distances = _Distances(targets, nodes)
        asked = np.zeros(len(nodes), bool)
        asked[nodes.cells] = True
        scores = np.zeros(len(nodes))
        for batch in nodes.batches():
            for outwards, inwards, weights in kinds:
                one, other, _ = nodes.meetings(batch[asked[batch]], outwards, batch, inwards)
                if weights is _SIBLING:
                    distinct = nodes.synsets[one] != nodes.synsets[other]
                    one, other = one[distinct], other[distinct]
                pairs = distances.pairs(nodes.items[one], nodes.items[other])
                np.add.at(scores, one, np.array(weights) @ pairs)
        return scores[nodes.cells]


class _Distances:
    def __init__(self, targets: Targets, nodes: Nodes) -> None:
        text, self._places = targets.text, nodes.places
        sentences = np.arange(len(text.documents))
        square = len(sentences), len(sentences)
        paragraph_of = counts(
            sentences, text.paragraphs, (len(sentences), text.paragraphs.max(initial=0) + 1)
        )
        rows, columns = spread(*text.near(sentences, 3))
        adjacent, together = (
            abs(rows - columns) <= 1,
            text.paragraphs[rows] == text.paragraphs[columns],
        )
        self._bands = [
            nodes.places @ counts(rows[band], columns[band], square)
            for band in (adjacent, ~adjacent, together)
        ]
        self._paragraphs = nodes.places @ paragraph_of
        self._totals = nodes.places.sum(axis=1)

    def pairs(self, one: Array, other: Array) -> Array:
        """For pairs of items, how many pairs of their occurrences lie at each of the distances."""
        one_apart, three_apart, near_in_paragraph = (
            row_dots(self._places, one, band, other) for band in self._bands
        )
        paragraph = row_dots(self._paragraphs, one, self._paragraphs, other) - near_in_paragraph
        beyond = self._totals[one] * self._totals[other] - one_apart - three_apart - paragraph
        return np.array([one_apart, three_apart, paragraph, beyond])
