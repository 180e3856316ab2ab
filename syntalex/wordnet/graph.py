"""The graph that chains and SSI share: every sense of every word in a stretch of text."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from syntalex.core.arrays import Array, counts, join, members
from syntalex.wordnet.targets import Targets

_NODES_AT_ONCE = 50_000


class Nodes:
    """An item is a word in a group of sentences, and a node is one sense of an item.

    A target that the text's own tags do not show, such as a phrase, is an item of its own that
    informs no other. So no instance's score depends on which others are asked about.

    Args:
        targets: The instances.
        groups: Each sentence's group, ascending. Groups without a target are left out.

    Attributes:
        items: Each node's item, ascending.
        groups: Each node's group, ascending.
        cells: The node of each of the targets' cells.
        places: How often each item (row) occurs in each sentence (column).
    """

    def __init__(self, targets: Targets, groups: Array) -> None:
        text, wordnet = targets.text, targets.wordnet
        size, past = len(wordnet.word_terms), len(groups)
        known = np.flatnonzero(targets.words >= 0)
        asked = text.target_sentences[known]
        tokens = np.flatnonzero(np.isin(groups[text.sentences], groups[asked]))
        sentences = np.concatenate([text.sentences[tokens], asked])
        keys = groups[sentences] * size + np.concatenate([text.words[tokens], targets.words[known]])
        shown = np.isin(keys, keys[: len(tokens)])
        keys = keys * (past + 1) + np.where(shown, past, sentences)
        keys, first, occurrences = np.unique(keys, return_index=True, return_inverse=True)
        counted = np.concatenate([np.arange(len(tokens)), first[~shown[first]]])
        self.places = counts(occurrences[counted], sentences[counted], (len(keys), past))

        item_groups, words = np.divmod(keys // (past + 1), size)
        self.items, self.senses = wordnet.senses_of(words)
        self.groups = item_groups[self.items]
        self.synsets = wordnet.sense_synsets[self.senses]
        self._informs = shown[first][self.items]
        self._terms = wordnet.word_terms[words][self.items]
        self._synset_count = wordnet.synset_count

        asked_items = occurrences[len(tokens) :]
        starts = np.searchsorted(self.items, np.arange(len(keys) + 1))
        self.cells = members(starts, asked_items)[1]

    def __len__(self) -> int:
        return len(self.items)

    def batches(self) -> Iterator[Array]:
        """The nodes, some whole groups at a time."""
        starts = np.unique(np.searchsorted(self.groups, self.groups[::_NODES_AT_ONCE]))
        return iter(np.split(np.arange(len(self)), starts[1:]))

    def informs(self, nodes: Array) -> Array:
        """Whether each node is evidence for others."""
        return np.asarray(self._informs[nodes])

    def meetings(
        self, askers: Array, outwards: csr_array, others: Array, inwards: csr_array
    ) -> tuple[Array, Array, Array]:
        """Where one node reaches a synset by `outwards` and another word's node by `inwards`.

        Returns the two nodes, which are of one group, and the sum of the matrices' values.
        """
        sides = []
        for nodes, reach in ((askers, outwards), (others[self._informs[others]], inwards)):
            owners, cells = members(reach.indptr, self.synsets[nodes])
            keys = self.groups[nodes][owners] * self._synset_count + reach.indices[cells]
            sides.append((nodes[owners], keys, reach.data[cells]))
        (one, one_keys, one_values), (other, other_keys, other_values) = sides
        left, right = join(one_keys, other_keys)
        apart = self._terms[one[left]] != self._terms[other[right]]
        left, right = left[apart], right[apart]
        return one[left], other[right], one_values[left] + other_values[right]
