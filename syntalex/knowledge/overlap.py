"""Extended gloss overlap (Banerjee and Pedersen 2003, after Lesk 1986)."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, eye_array

from syntalex.core.answers import Array
from syntalex.knowledge.arrays import counts, members, row_dots
from syntalex.knowledge.method import METHODS, Method, Reach
from syntalex.knowledge.tables import BREAK
from syntalex.knowledge.targets import Targets
from syntalex.knowledge.wordnet import WordNet


@METHODS.register("overlap")
@dataclass(frozen=True)
class Overlap(Method):
    """Words that the context shares with the glosses of a sense and of its neighbours.

    Attributes:
        sentences: How many sentences on each side join the target's own.
    """

    sentences: Reach = 3

    def scores(self, targets: Targets) -> Array:
        glosses = ExtendedGlosses(targets.wordnet, targets.types.synsets)
        contexts, shared = shared_runs(
            (*targets.context(self.sentences), len(targets.ids)), glosses.terms
        )
        return row_dots(contexts, targets.rows, glosses.parts @ shared, targets.type_cells)


# Sequences of terms, end to end: each term's sequence, the terms, and how many sequences.
Sequences = tuple[Array, Array, int]


class ExtendedGlosses:
    """The glosses of some synsets and of their hypernyms, hyponyms, holonyms and meronyms.

    Attributes:
        terms: Every gloss that is needed.
        parts: Which of those glosses (column) extend which of the synsets (row).
    """

    def __init__(self, wordnet: WordNet, synsets: Array) -> None:
        upwards = wordnet.relation("hypernym", "holonym", "similar")
        related = (eye_array(wordnet.synset_count, format="csr") + upwards + upwards.T)[synsets]
        needed = np.unique(related.indices)
        owners, places = members(wordnet.gloss_bounds, needed)
        self.terms: Sequences = owners, wordnet.gloss_terms[places], len(needed)
        self.parts: csr_array = related[:, needed].sign()


def shared_runs(left: Sequences, right: Sequences) -> tuple[csr_array, csr_array]:
    """Matrices whose rows' dot product gives n² for each run of n terms that two sequences share.

    Such a run holds n single terms and n(n - 1)/2 longer stretches, which therefore count 2.
    A stretch is extended only while both sides have it.
    """
    owners = np.concatenate([left[0], right[0] + left[2]])
    terms = np.concatenate([left[1], right[1]]).astype(np.intp)
    following = np.append(np.where(owners[1:] == owners[:-1], terms[1:], BREAK), BREAK)
    ends = np.flatnonzero(terms != BREAK)
    stretches, base = terms[ends], terms.max(initial=0) + 1
    rows, columns, weights = [owners[:0]], [terms[:0]], [np.empty(0)]
    while len(ends):
        kinds, stretches = np.unique(stretches, return_inverse=True)
        on_left = ends < len(left[0])
        sides = [np.bincount(stretches[side], minlength=len(kinds)) for side in (on_left, ~on_left)]
        common = (sides[0] > 0) & (sides[1] > 0)
        ends, stretches = ends[common[stretches]], stretches[common[stretches]]
        rows.append(owners[ends])
        columns.append(sum(map(len, weights)) + np.cumsum(common)[stretches] - 1)
        weights.append(np.full(common.sum(), 1.0 if len(weights) == 1 else 2.0))
        going_on = following[ends] != BREAK
        stretches = stretches[going_on] * base + following[ends[going_on]]
        ends = ends[going_on] + 1
    weight = np.concatenate(weights)
    shape = left[2] + right[2], len(weight)
    present = counts(np.concatenate(rows), np.concatenate(columns), shape).sign()
    return csr_array(present[: left[2]] * weight), present[left[2] :]
