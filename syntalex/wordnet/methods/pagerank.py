"""Personalised PageRank over WordNet (Agirre and Soroa 2009), with edges from the glosses."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

import numpy as np
from msgspec import Meta
from scipy.sparse import block_array, csr_array, diags_array, vstack

from syntalex.core.arrays import Array, counts, members, row_dots
from syntalex.core.progress import progress
from syntalex.wordnet.database import WordNet
from syntalex.wordnet.methods.base import METHODS, Method, Reach
from syntalex.wordnet.tables import BREAK
from syntalex.wordnet.targets import Targets

_WALKS_AT_ONCE = 256
# A node passes its mass on only while each of its edges would carry this much.
_LEAST_MASS = 1e-5
# Against 1 for an edge to a synonym or a related synset.
_GLOSS_WEIGHT = 0.3


@METHODS.register("pagerank")
@dataclass(frozen=True)
class PageRank(Method):
    """How often a walk that keeps restarting at the context's words stands on each sense.

    Attributes:
        sentences: How many sentences on each side join the target's own.
        damping: The chance that the walk goes on.
    """

    sentences: Reach = 2
    damping: Annotated[float, Meta(gt=0, le=0.95)] = 0.85

    def scores(self, targets: Targets) -> Array:
        steps, strengths = _graph(targets.wordnet)
        offset = targets.wordnet.synset_count
        text, terms = targets.text, targets.wordnet.word_terms + offset
        sentences = counts(text.sentences, terms[text.words], (len(text.documents), len(strengths)))
        windows, row_windows = text.windows(self.sentences)
        contexts = (windows @ sentences).sign()[row_windows]
        own_terms = np.repeat(terms[targets.words], np.diff(contexts.indptr))
        contexts.data[contexts.indices == own_terms] = 0
        # In an undirected graph, strength(a) * walk(a -> b) = strength(b) * walk(b -> a). So
        # one walk from each sense serves all of its instances.
        contexts = csr_array(contexts / strengths)
        synsets = np.unique(targets.synsets[targets.ambiguous])
        cell_walks = np.where(targets.ambiguous, np.searchsorted(synsets, targets.synsets), -1)
        scores = np.zeros(len(targets))
        with progress("Walking WordNet", len(synsets)) as advance:
            for start in range(0, len(synsets), _WALKS_AT_ONCE):
                walks = self._walk(steps, synsets[start : start + _WALKS_AT_ONCE], offset)
                cells = np.flatnonzero(
                    (cell_walks >= start) & (cell_walks < start + _WALKS_AT_ONCE)
                )
                scores[cells] = row_dots(
                    contexts, targets.rows[cells], walks, cell_walks[cells] - start
                )
                advance(walks.shape[0])
        return np.asarray(scores * strengths[targets.synsets])

    def predominance(self, targets: Targets, scores: Array) -> Array:
        return targets.pooled(targets.shares(scores))

    def _walk(self, steps: csr_array, starts: Array, offset: int) -> csr_array:
        """The mass that walks leave on terms, by local pushes (Andersen, Chung and Lang 2006)."""
        least = np.diff(steps.indptr) * _LEAST_MASS
        mass = counts(np.arange(len(starts)), starts, (len(starts), steps.shape[1]))
        visits = []
        while mass.nnz:
            mass = mass @ steps
            mass.data *= self.damping
            visits.append(mass.copy())
            visits[-1].data[mass.indices < offset] = 0
            visits[-1].eliminate_zeros()
            mass.data[mass.data < least[mass.indices]] = 0
            mass.eliminate_zeros()
        stacked = vstack(visits, format="csr")
        turns = np.arange(stacked.shape[0])
        return counts(turns % len(starts), turns, (len(starts), len(turns))) @ stacked


@lru_cache(1)
def _graph(wordnet: WordNet) -> tuple[csr_array, Array]:
    """Transition probabilities and summed edge weights; synsets first, then terms."""
    shape = wordnet.synset_count, len(wordnet.terms)
    names = counts(wordnet.sense_synsets, wordnet.word_terms[wordnet.sense_words], shape).sign()
    owners, places = members(wordnet.gloss_bounds, np.arange(shape[0]))
    terms = wordnet.gloss_terms[places]
    mentions = counts(owners[terms != BREAK], terms[terms != BREAK], shape).sign()
    # A word that many glosses use says little about any of them.
    rarity = 1 - np.log1p(mentions.sum(axis=0)) / np.log1p(shape[0])
    to_terms = names.maximum(csr_array(mentions * (rarity * _GLOSS_WEIGHT)))
    related = (wordnet.relation() + wordnet.relation().T).sign()
    edges = block_array([[related, to_terms], [to_terms.T, None]], format="csr")
    strengths = edges.sum(axis=1)
    return csr_array(diags_array(1 / strengths) @ edges), strengths
