"""Extended gloss overlap (Banerjee and Pedersen 2003, after Lesk 1986)."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, eye_array

from syntalex.core.arrays import Array, counts, members, row_dots
from syntalex.wordnet.database import WordNet
from syntalex.wordnet.methods.base import METHODS, Method, Reach
from syntalex.wordnet.tables import BREAK
from syntalex.wordnet.targets import Targets

_LARGE_PRIME = 2654435761


@METHODS.register("overlap")
@dataclass(frozen=True)
class Overlap(Method):
    """Words that the context shares with the glosses of a sense and of its neighbours.

    Attributes:
        sentences: How many sentences on each side join the target's own.
    """

    sentences: Reach = 3

    def scores(self, targets: Targets) -> Array:
        wordnet, text, types = targets.wordnet, targets.text, targets.types
        glosses = ExtendedGlosses(wordnet, types.synsets)
        sentences = text.sentences, wordnet.word_terms[text.words], len(text.documents)
        in_sentences, in_glosses, weights = shared_runs(sentences, glosses.terms)
        windows, row_windows = text.windows(self.sentences)
        contexts = windows @ in_sentences
        contexts.data = weights[contexts.indices]
        senses = glosses.parts @ in_glosses
        # The target alone is no evidence, though a phrase that holds it is.
        own_terms = wordnet.word_terms[types.words][types.rows]
        senses.data[senses.indices == np.repeat(own_terms, np.diff(senses.indptr))] = 0
        # Most of a context is in no gloss of its word, which one look settles for all senses.
        contexts = contexts[row_windows]
        words = np.searchsorted(types.words, targets.words)
        _keep_likely(contexts, words, senses, types.rows)
        return row_dots(contexts, targets.rows, senses, targets.type_cells)


def _keep_likely(one: csr_array, groups: Array, other: csr_array, other_groups: Array) -> None:
    """Drop most cells of `one` whose column no row of its group has in `other` (a Bloom filter)."""
    size = 2 ** int(8 * other.nnz).bit_length()

    def slots(matrix: csr_array, row_groups: Array) -> Array:
        starts = np.repeat(row_groups * _LARGE_PRIME, np.diff(matrix.indptr))
        return np.asarray((starts + matrix.indices) & (size - 1))

    present = np.zeros(size, bool)
    present[slots(other, other_groups)] = True
    one.data *= present[slots(one, groups)]
    one.eliminate_zeros()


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


def shared_runs(left: Sequences, right: Sequences) -> tuple[csr_array, csr_array, Array]:
    """Which stretches of terms each sequence has, and weights that give a shared run of n terms n².

    Such a run holds n single terms and n(n - 1)/2 longer stretches, which therefore count 2.
    A single term's column is its number. A stretch is extended only while both sides have it.
    """
    owners = np.concatenate([left[0], right[0] + left[2]])
    terms = np.concatenate([left[1], right[1]]).astype(np.intp)
    ends = np.flatnonzero(terms != BREAK)
    stretches = terms[ends]
    kinds = singles = int(terms.max(initial=0)) + 1
    rows, columns, width = [], [], 0
    while kinds:
        split = np.searchsorted(ends, len(left[0]))
        sides = [np.bincount(side, minlength=kinds) > 0 for side in np.split(stretches, [split])]
        common = (sides[0] & sides[1])[stretches]
        ends, stretches = ends[common], stretches[common]
        rows.append(owners[ends])
        columns.append(width + stretches)
        width += kinds
        joined = np.flatnonzero((np.diff(ends) == 1) & (np.diff(rows[-1]) == 0))
        ends = ends[joined] + 1
        longer, stretches = np.unique(
            stretches[joined] * singles + terms[ends], return_inverse=True
        )
        kinds = len(longer)
    present = counts(np.concatenate(rows), np.concatenate(columns), (left[2] + right[2], width))
    present.data[:] = 1
    return present[: left[2]], present[left[2] :], np.where(np.arange(width) < singles, 1.0, 2.0)
