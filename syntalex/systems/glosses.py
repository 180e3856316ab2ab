"""The node that learns from all words at once, and so can pick senses that it never saw."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from syntalex.core.answers import Answers
from syntalex.core.arrays import Array, counts, dense_row_dots, softmax, unit_rows
from syntalex.core.errors import ConfigError, DataError, ResourceError, counted, examples, log
from syntalex.features.base import BaseFeatureSet, DenseFeatureSet
from syntalex.features.data import Data
from syntalex.systems.base import SYSTEMS, State
from syntalex.systems.wordnet_senses import WordNetSystem
from syntalex.wordnet.database import count_odds, load_wordnet
from syntalex.wordnet.gloss_map import Examples, fit_map
from syntalex.wordnet.methods.gloss import gloss_vectors
from syntalex.wordnet.targets import Targets

# A sense's score adds this multiple of the cosine with its prototype to the match with its gloss.
_PROTOTYPE_WEIGHT = 5.0
_RELATIVES_WEIGHT = 0.5
_CATEGORIES, _CATEGORY_WEIGHT = 45, 0.3
# Senses seen more often than this are drawn less often, so that they do not shape the map alone.
_COMMON_COUNT, _THINNING = 10, 0.25
_TEMPERATURE = 1.4


@SYSTEMS.register("glosses")
@dataclass(frozen=True, kw_only=True)
class BiEncoder(WordNetSystem):
    """Scores every WordNet sense of a word by its gloss, its prototype and its frequency.

    A prototype is the mean vector of a synset's examples, blended with those of its relatives
    as in LMMS (Loureiro and Jorge 2019). The senses must be WordNet 3.0 keys.

    Attributes:
        features: One dense feature set, such as ``contextual``.
        unseen_words: Whether to answer for words without examples, with the source ``gloss``.
    """

    supervised = reads_gloss_vectors = True

    features: tuple[BaseFeatureSet, ...]
    unseen_words: bool = True

    def __post_init__(self) -> None:
        if len(self.features) != 1 or not isinstance(self.features[0], DenseFeatureSet):
            raise ConfigError('glosses needs one dense feature set: features = ["contextual"]')

    @property
    def answers_any_word(self) -> bool:  # type: ignore[override]
        return self.unseen_words

    @property
    def label(self) -> str:
        return f"glosses:{self.features[0].name}"

    def fit(self, data: Data) -> State:
        targets = Targets(data.corpus, load_wordnet(), data.annotator)
        gold, rows = targets.labels(), targets.rows
        labelled = np.bincount(rows, gold, len(data)) > 0
        if strays := [targets.ids[row] for row in np.flatnonzero(~labelled).tolist()]:
            count = counted(len(strays), "instance")
            log.warning(f"Left out {count} whose senses are of another word: {examples(strays)}")
        usable = targets.ambiguous & labelled[rows]
        if not usable.any():
            raise DataError("no labelled instance is of a word with several senses in WordNet")
        contexts = self._vectors(data, np.arange(len(data)))
        state = {"centre": contexts.mean(axis=0, dtype=float).astype(np.float32)}
        contexts -= state["centre"]
        spread = np.sqrt(np.einsum("ij,ij->j", contexts, contexts) / len(contexts))
        state["spread"] = spread.clip(min=1e-6)
        _standardise(contexts, state["spread"])

        seen = np.bincount(targets.senses[gold], minlength=len(targets.wordnet.sense_synsets))
        state["senses"], state["counts"] = np.flatnonzero(seen), seen[seen > 0]
        state["synsets"], owners = np.unique(targets.synsets[gold], return_inverse=True)
        belongs = counts(owners, rows[gold], (len(state["synsets"]), len(data)))
        state["prototypes"] = unit_rows(belongs.astype(np.float32) @ contexts).astype(np.float16)

        state["map"] = fit_map(_examples(state, targets, contexts, gold, usable), data.seed)
        return {**state, "numbering": targets.wordnet.numbering}

    def answer(self, state: State, data: Data) -> Answers:
        targets = Targets(data.corpus, load_wordnet(), data.annotator)
        if state["numbering"] != targets.wordnet.numbering:
            raise ResourceError("the model was trained on another edition of WordNet; retrain it")
        rows, seen = targets.rows, _times_seen(state, targets)
        known = np.bincount(rows, seen, len(data)) > 0
        answered = known[rows] | self.unseen_words
        scores = targets.wordnet.log_frequencies(targets.senses, seen)
        if (cells := answered & targets.ambiguous).any():
            asked, cell_contexts = np.unique(rows[cells], return_inverse=True)
            # In double precision, the size of the batch does not show in the answers.
            contexts = self._vectors(data, asked).astype(float) - state["centre"]
            _standardise(contexts, state["spread"])
            glosses, places = _glosses(targets, cells)
            prototypes = _prototypes(state, targets, np.unique(targets.synsets[cells]))
            senses = _centred(glosses, state).astype(float) @ state["map"].T
            senses += _PROTOTYPE_WEIGHT * prototypes
            scores[cells] += dense_row_dots(contexts, cell_contexts, senses, places)
        sources = ["model" if is_known else "gloss" for is_known in known.tolist()]
        return targets.answers(softmax(scores / _TEMPERATURE, rows) * answered, sources)

    def _vectors(self, data: Data, positions: Array) -> Array:
        [feature] = self.features
        assert isinstance(feature, DenseFeatureSet)
        return feature.vectors(data.corpus[positions.tolist()], data.annotator)


def _examples(
    state: State, targets: Targets, contexts: Array, gold: Array, usable: Array
) -> Examples:
    """What the map learns from. It also fixes the centre of the glosses."""
    glosses, cell_glosses = _glosses(targets, usable)
    state["gloss_centre"] = glosses[:, :-_CATEGORIES].mean(axis=0)
    seen, gold, rows = _times_seen(state, targets)[usable], gold[usable], targets.rows[usable]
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


def _times_seen(state: State, targets: Targets) -> Array:
    seen = np.zeros(len(targets.wordnet.sense_synsets))
    seen[state["senses"]] = state["counts"]
    return np.asarray(seen[targets.senses])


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
    relations = wordnet.relation("hypernym", "similar", "derivation")
    itself = counts(np.arange(len(synsets)), synsets, (len(synsets), wordnet.synset_count))

    def mean_of(chosen: csr_array) -> Array:
        chosen = chosen[:, state["synsets"]]
        needed = np.unique(chosen.indices)
        return unit_rows(chosen[:, needed] @ state["prototypes"][needed].astype(float))

    relatives = (relations + relations.T)[synsets].sign()
    return unit_rows(mean_of(itself) + _RELATIVES_WEIGHT * mean_of(relatives))
