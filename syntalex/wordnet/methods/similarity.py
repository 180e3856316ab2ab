"""Predominant senses from distributional neighbours (McCarthy et al. 2004)."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from syntalex.core.arrays import Array
from syntalex.wordnet.methods.base import METHODS, Method
from syntalex.wordnet.methods.overlap import ExtendedGlosses, shared_runs
from syntalex.wordnet.targets import Targets


@METHODS.register("similarity")
@dataclass(frozen=True)
class Similarity(Method):
    """Each neighbour shares its similarity among the word's senses, by extended gloss overlap.

    It reads no context, so all instances of a word get the same scores.
    """

    def scores(self, targets: Targets) -> Array:
        wordnet, types = targets.wordnet, targets.types
        neighbourhoods = []
        for name in types.names:
            neighbours = targets.thesaurus.get(name, {})
            words = np.array([wordnet.word_numbers.get(word, -1) for word in neighbours], np.intp)
            owners, senses = wordnet.senses_of(words)
            weights = np.array(list(neighbours.values()))
            neighbourhoods.append((owners, wordnet.sense_synsets[senses], weights))
        synsets = np.unique(np.concatenate([types.synsets, *(n[1] for n in neighbourhoods)]))
        glosses = ExtendedGlosses(wordnet, synsets)
        stretches, _, stretch_weights = shared_runs(glosses.terms, glosses.terms)
        right = glosses.parts @ stretches
        left = csr_array(right * stretch_weights)

        scores = np.zeros(len(types))
        bounds = np.searchsorted(types.rows, np.arange(len(types.ids) + 1))
        for row, (owners, theirs, weights) in enumerate(neighbourhoods):
            if len(owners):
                cells = slice(bounds[row], bounds[row + 1])
                ours = left[np.searchsorted(synsets, types.synsets[cells])]
                used = np.unique(ours.indices)
                overlaps = (
                    right[np.searchsorted(synsets, theirs)][:, used] @ ours[:, used].toarray().T
                )
                present, firsts = np.unique(owners, return_index=True)
                best = np.maximum.reduceat(overlaps, firsts)
                scores[cells] = weights[present] @ (
                    best / best.sum(axis=1, keepdims=True).clip(min=1)
                )
        return scores[targets.type_cells]

    def predominance(self, targets: Targets, scores: Array) -> Array:
        return targets.pooled(scores)
