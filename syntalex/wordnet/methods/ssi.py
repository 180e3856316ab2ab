"""Structural Semantic Interconnections (Navigli and Velardi 2005), on WordNet's own relations."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array, eye_array

from syntalex.core.answers import TIE_TOLERANCE
from syntalex.core.arrays import Array, group_maximum
from syntalex.wordnet.database import WordNet
from syntalex.wordnet.graph import Nodes
from syntalex.wordnet.methods.base import METHODS, Method
from syntalex.wordnet.targets import Targets

_STEPS_FROM_EACH_END = 2


@METHODS.register("ssi")
@dataclass(frozen=True)
class SSI(Method):
    """Settles the best-connected word of a sentence, drops its other senses, and repeats.

    A sense scores the mean of 1 / length over its paths to the other words' remaining senses.
    """

    def scores(self, targets: Targets) -> Array:
        return self.among(targets, np.ones(len(targets.wordnet.sense_synsets), bool))

    def among(self, targets: Targets, allowed: Array) -> Array:
        """Scores where only the allowed ones of WordNet's senses exist, in the context too."""
        nodes = Nodes(targets, np.arange(len(targets.text.documents)))
        reach = _reach(targets.wordnet)
        scores = np.zeros(len(nodes))
        for batch in nodes.batches():
            living = batch[allowed[nodes.senses[batch]]]
            one, other, nearness = nodes.meetings(living, reach, living, reach)
            if len(one):
                # Synonyms meet without a step; their path counts as one edge.
                lengths = np.maximum(2 * (_STEPS_FROM_EACH_END + 1) - nearness, 1)
                paths = _shortest(one - batch[0], other - batch[0], lengths, len(batch))
                scores[batch] = _settle(nodes, batch, *paths)
        return scores[nodes.cells]


@lru_cache(1)
def _reach(wordnet: WordNet) -> csr_array:
    """Half of a valid path: a step up or sideways, then a step up. Nearer synsets get more.

    Paths never descend on the way, which would join every sense to thousands of others.
    """
    up = wordnet.relation("hypernym", "holonym", "domain")
    sideways = wordnet.relation("derivation", "similar", "antonym", "attribute", "entailment")
    same = eye_array(wordnet.synset_count, format="csr")
    one_step = (same + up + sideways + sideways.T).sign()
    return same + one_step + (one_step + one_step @ up).sign()


def _shortest(one: Array, other: Array, lengths: Array, size: int) -> tuple[Array, Array, Array]:
    base = 2 * _STEPS_FROM_EACH_END + 1
    pairs, lengths = np.divmod(np.sort((one * size + other) * base + lengths.astype(int)), base)
    first = np.diff(pairs, prepend=-1) > 0
    return pairs[first] // size, pairs[first] % size, lengths[first]


def _settle(nodes: Nodes, batch: Array, one: Array, other: Array, lengths: Array) -> Array:
    """Each node's score when its word was settled. All sentences take each round together."""
    size = len(batch)
    items = nodes.items[batch] - nodes.items[batch[0]]
    groups = np.unique(nodes.groups[batch], return_inverse=True)[1]
    informs, final, strengths = nodes.informs(batch), np.zeros(size), 1 / lengths
    while len(one):
        paths = np.bincount(one, minlength=size)
        scores = np.bincount(one, strengths, size) / np.maximum(paths, 1)
        final[paths > 0] = scores[paths > 0]
        contending = scores * informs
        top = group_maximum(contending, groups, groups[-1] + 1)[groups]
        best = np.flatnonzero((paths > 0) & (contending >= top - TIE_TOLERANCE))
        settled = np.isin(items, items[best[np.diff(groups[best], prepend=-1) > 0]])
        dropped = settled & (scores < top - TIE_TOLERANCE)
        kept = ~settled[one] & ~dropped[other]
        # A sense whose last path led to a dropped sense has nothing left to show.
        final[one[~settled[one]]] = 0
        one, other, strengths = one[kept], other[kept], strengths[kept]
    return final
