"""The all-words node that learns its own map to the glosses, and so suits any encoder."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from syntalex.core.arrays import Array, counts, dense_row_dots, unit_rows
from syntalex.systems.all_words import AllWords, relatives, sums_by_group, times_seen
from syntalex.systems.base import SYSTEMS, State
from syntalex.wordnet.database import count_odds
from syntalex.wordnet.gloss_map import Examples, fit_map
from syntalex.wordnet.methods.gloss import gloss_vectors
from syntalex.wordnet.targets import Targets

# A sense's score adds this multiple of the cosine with its prototype to the match with its gloss.
_PROTOTYPE_WEIGHT = 5.0
_RELATIVES_WEIGHT = 0.5
_CATEGORIES, _CATEGORY_WEIGHT = 45, 0.3
# Senses seen more often than this are drawn less often, so that they do not shape the map alone.
_COMMON_COUNT, _THINNING = 10, 0.25


@SYSTEMS.register("glosses")
@dataclass(frozen=True, kw_only=True)
class BiEncoder(AllWords):
    """Scores a sense by its gloss, its prototype and its frequency.

    A prototype is the mean vector of a synset's examples, blended with those of its relatives
    as in LMMS (Loureiro and Jorge 2019).
    """

    reads_gloss_vectors = True
    temperature = 1.4

    def learned(
        self, state: State, targets: Targets, gold: Array, contexts: Array, seed: int
    ) -> State:
        state = {**state, "centre": contexts.mean(axis=0, dtype=float).astype(np.float32)}
        contexts -= state["centre"]
        spread = np.sqrt(np.einsum("ij,ij->j", contexts, contexts) / len(contexts))
        state["spread"] = spread.clip(min=1e-6)
        _standardise(contexts, state["spread"])
        state["synsets"], owners = np.unique(targets.synsets[gold], return_inverse=True)
        sums = sums_by_group(contexts, targets.rows[gold], owners, len(state["synsets"]))
        state["prototypes"] = unit_rows(sums).astype(np.float16)
        usable = targets.ambiguous & (np.bincount(targets.rows, gold) > 0)[targets.rows]
        state["map"] = fit_map(_examples(state, targets, contexts, gold, usable), seed)
        return state

    def odds(
        self, state: State, targets: Targets, cells: Array, contexts: Array, owners: Array
    ) -> Array:
        contexts -= state["centre"]
        _standardise(contexts, state["spread"])
        glosses, places = _glosses(targets, cells)
        senses = _centred(glosses, state).astype(float) @ state["map"].T
        senses += _PROTOTYPE_WEIGHT * _prototypes(state, targets, np.unique(targets.synsets[cells]))
        priors = targets.wordnet.log_frequencies(targets.senses, times_seen(state, targets))
        return np.asarray(priors[cells] + dense_row_dots(contexts, owners, senses, places))


def _examples(
    state: State, targets: Targets, contexts: Array, gold: Array, usable: Array
) -> Examples:
    """What the map learns from. It also fixes the centre of the glosses."""
    glosses, cell_glosses = _glosses(targets, usable)
    state["gloss_centre"] = glosses[:, :-_CATEGORIES].mean(axis=0)
    seen, gold, rows = times_seen(state, targets)[usable], gold[usable], targets.rows[usable]
    commonness = np.zeros(len(contexts))
    np.maximum.at(commonness, rows[gold], seen[gold])
    thinned = (_COMMON_COUNT / commonness.clip(min=_COMMON_COUNT)) ** _THINNING
    return Examples(
        contexts,
        _centred(glosses, state),
        np.searchsorted(rows, np.arange(len(contexts) + 1)),
        cell_glosses,
        # An instance must not count as evidence for its own sense.
        count_odds(seen - gold),
        gold,
        thinned * (commonness > 0),
    )


def _standardise(centred: Array, spread: Array) -> None:
    """Scale in place, since a corpus's vectors are the largest thing in memory."""
    centred /= spread
    centred /= np.sqrt(np.einsum("ij,ij->i", centred, centred)).clip(min=1e-9)[:, None]


def _glosses(targets: Targets, cells: Array) -> tuple[Array, Array]:
    """The vector and lexicographer's category of the cells' synsets, and each cell's row."""
    synsets, first, places = np.unique(
        targets.synsets[cells], return_index=True, return_inverse=True
    )
    keys = [targets.wordnet.keys[sense] for sense in targets.senses[cells][first].tolist()]
    categories = np.eye(_CATEGORIES, dtype=np.float32)[[int(key.split(":")[-4]) for key in keys]]
    vectors = gloss_vectors(targets.wordnet, synsets, targets.annotator)
    return np.hstack([vectors, _CATEGORY_WEIGHT * categories]), places


def _centred(glosses: Array, state: State) -> Array:
    glosses[:, :-_CATEGORIES] = unit_rows(glosses[:, :-_CATEGORIES] - state["gloss_centre"])
    return glosses


def _prototypes(state: State, targets: Targets, synsets: Array) -> Array:
    """A unit vector for each synset, or zeros where neither it nor a relative was seen."""
    wordnet = targets.wordnet
    itself = counts(np.arange(len(synsets)), synsets, (len(synsets), wordnet.synset_count))

    def mean_of(chosen: csr_array) -> Array:
        chosen = chosen[:, state["synsets"]]
        needed = np.unique(chosen.indices)
        return unit_rows(chosen[:, needed] @ state["prototypes"][needed].astype(float))

    return unit_rows(mean_of(itself) + _RELATIVES_WEIGHT * mean_of(relatives(wordnet)[synsets]))
