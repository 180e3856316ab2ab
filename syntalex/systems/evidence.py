"""What a word's definitions say about its instances, before any label is seen."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from syntalex.core.arrays import Array, row_softmax
from syntalex.features.base import BaseFeatureSet
from syntalex.features.contextual import MULTILINGUAL_ENCODER, Contextual
from syntalex.features.data import Data
from syntalex.features.matching import (
    definition_reader,
    passage_queries,
    target_likeness,
    word_overlap,
)
from syntalex.features.passage import BASE_ENCODER, SMALL_ENCODER, Passage
from syntalex.words.glossary import before_quotes


class _Weights(NamedTuple):
    """What each kind of evidence counts in a sense's log odds."""

    target: float
    passage: float
    wording: float
    order: float


# A word with a part of speech has a dictionary's fine senses, which show in the target itself.
_DICTIONARY_WORD = _Weights(target=0.8, passage=3.0, wording=0.85, order=0.5)
_TERM = _Weights(target=0.3, passage=11.0, wording=2.2, order=0.8)
# An abbreviation's own vector says little, and a list of expansions has no order.
_ABBREVIATION = _Weights(target=0.0, passage=12.0, wording=1.6, order=0.0)
_WORDNET_WORD = _Weights(target=1.0, passage=0.0, wording=0.7, order=0.55)
_WORDING_ALONE = 2.0

# How well the right definition usually matches; and for each sentence encoder, that and its scale.
_USUAL_TARGET = 9.7
_PASSAGE_SCALES = {
    SMALL_ENCODER: (0.25, 1.0),
    BASE_ENCODER: (0.52, 5.0),
    MULTILINGUAL_ENCODER: (0.25, 0.5),
}

#: The last two kinds of evidence. Those before them come from vectors.
WORDING, ORDER = -2, -1

_TRUST_PULL, _TRUST_STEPS = 10.0, 6


class Entry(NamedTuple):
    """A word's senses, each with its definition, which may be empty, and its log frequency."""

    lemma: str
    senses: list[str]
    definitions: list[str]
    frequencies: Array
    weights: _Weights
    is_abbreviation: bool

    @property
    def texts(self) -> list[str]:
        """What is encoded: the definitions, the same without examples, and the bare word."""
        short = map(before_quotes, self.definitions)
        return [text or self.lemma for text in (*self.definitions, *short, "")]


@dataclass(frozen=True)
class Matcher:
    """The evidence that some feature sets can give. Its kinds are each set's, wording and order."""

    features: Sequence[BaseFeatureSet]

    @cached_property
    def readers(self) -> dict[Contextual, Contextual]:
        """The sets whose vectors can meet a definition's, each with what encodes that."""
        return {
            feature: feature if isinstance(feature, Passage) else definition_reader(feature)
            for feature in self.features
            if isinstance(feature, Passage) or (isinstance(feature, Contextual) and feature.adapter)
        }

    @property
    def kinds(self) -> int:
        return len(self.readers) + 2

    def prepare(self, entries: Mapping[str, Entry], data: Data) -> None:
        """Encode, in batches, all that `evidence` will need for these words."""
        for feature, reader in self.readers.items():
            words = [w for w, entry in entries.items() if feature in self._used(entry, data, w)]
            data.prepare([feature], words, alone=True)
            reader.text_vectors([t for word in words for t in entries[word].texts], data.annotator)

    def _used(self, entry: Entry, data: Data, word: str) -> list[Contextual]:
        return [
            feature
            for feature in (self.readers if any(entry.definitions) else ())
            if (entry.weights.passage if isinstance(feature, Passage) else entry.weights.target)
            and feature.for_word(word, data.inventory)
        ]

    def evidence(self, entry: Entry, data: Data, word: str) -> Array:
        """What each kind adds to the log odds of each of a prepared word's instances and senses.

        The vectors' part is 0 where a sense matches as well as a right one usually does.
        """
        rows, used, weights = data.corpus.words[word], self._used(entry, data, word), entry.weights
        parts = np.zeros((self.kinds, len(rows), len(entry.senses)))
        passages = sum(isinstance(feature, Passage) for feature in used)
        for part, (feature, reader) in zip(parts, self.readers.items(), strict=False):
            if feature not in used:
                continue
            [block], vectors = (
                data.blocks([feature], word),
                reader.text_vectors(entry.texts, data.annotator),
            )
            assert isinstance(block, np.ndarray)
            wordings = np.split(vectors[:-1], 2)
            if isinstance(feature, Passage):
                usual, scale = _PASSAGE_SCALES.get(feature.encoder, _PASSAGE_SCALES[SMALL_ENCODER])
                likeness = passage_queries(block.astype(float), vectors[-1]) @ wordings[0].T
                part[:] = weights.passage / passages * scale * (likeness - usual)
            else:
                likeness = target_likeness(block, wordings, feature.adapter)
                part[:] = weights.target * (likeness - _USUAL_TARGET)
        if (defined := np.array(list(map(bool, entry.definitions)))).any():
            texts, language = entry.definitions, data.annotator.language
            overlap = word_overlap(data.corpus[rows], texts, entry.lemma, language)
            parts[WORDING] = weights.wording * (1 if used else _WORDING_ALONE) * overlap
            # A sense with no definition is neither helped nor harmed.
            parts[..., ~defined] = parts[..., defined].mean(axis=2, keepdims=True)
        parts[ORDER] = weights.order * entry.frequencies
        return parts

    def trust(self, labelled: Iterable[tuple[Array, Array]]) -> Array:
        """What to multiply each kind by, given words' evidence with their gold senses.

        It starts from 1, and goes to 0 for definitions that the labels contradict.
        """
        labelled, trust = list(labelled), np.ones(self.kinds)
        for _ in range(_TRUST_STEPS):
            slope, curvature = _TRUST_PULL * (trust - 1), _TRUST_PULL * np.eye(self.kinds)
            for evidence, gold in labelled:
                given = row_softmax(np.tensordot(trust, evidence, 1))
                wanted = (given + 1e-12) * gold
                slope += np.tensordot(evidence, given - wanted / wanted.sum(axis=1)[:, None])
                spread = evidence - (evidence * given).sum(axis=2, keepdims=True)
                curvature += np.tensordot(spread * given, spread, ((1, 2), (1, 2)))
            # Newton's step overshoots where the definitions are sure and wrong.
            trust -= np.linalg.solve(curvature, slope).clip(-0.4, 0.4)
        return np.asarray(trust.clip(min=0), np.float32)


def entry_of(word: str, labelled: Iterable[str], data: Data) -> Entry:
    """A word's defined and labelled senses, sorted."""
    own, defined = data.inventory.word(word), data.inventory.definitions.get(word, {})
    lemma = own.lemma.replace("_", " ")
    ranks = {sense: -np.log(rank) for rank, sense in enumerate(defined, 1)}
    if data.inventory.is_wordnet:
        from syntalex.wordnet.database import load_wordnet

        wordnet, weights = load_wordnet(), _WORDNET_WORD
        _, found = wordnet.senses_of(np.array([wordnet.find_named(word)]))
        synsets, keys = wordnet.sense_synsets[found].tolist(), [wordnet.keys[s] for s in found]
        defined = dict(zip(keys, map(wordnet.definition, synsets), strict=True))
        ranks = dict(zip(keys, wordnet.log_frequencies(found), strict=True))
    elif data.inventory.is_abbreviation(word):
        weights = _ABBREVIATION
    else:
        weights = _DICTIONARY_WORD if own.pos else _TERM
    senses, last = sorted({*defined, *labelled}), min(ranks.values(), default=0.0)
    frequencies = np.array([ranks.get(sense, last) for sense in senses])
    return Entry(
        lemma,
        senses,
        [defined.get(s, "") for s in senses],
        frequencies,
        weights,
        weights is _ABBREVIATION,
    )
