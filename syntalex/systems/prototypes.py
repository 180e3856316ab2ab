"""The all-words node for the encoders that come with learned weights."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from syntalex.core.arrays import Array, dense_row_dots, unit_rows
from syntalex.core.corpus import Corpus, Document, Instance
from syntalex.core.errors import ConfigError
from syntalex.features.contextual import Contextual
from syntalex.features.encoding import key_places
from syntalex.features.matching import definition_reader, definition_vectors, mapped_targets
from syntalex.systems.all_words import AllWords, mean_directions, times_seen
from syntalex.systems.base import SYSTEMS, State
from syntalex.wordnet.database import WordNet
from syntalex.wordnet.targets import Targets
from syntalex.words.finding import occurrences
from syntalex.words.glossary import before_quotes, quoted_sentences


class _Weights(NamedTuple):
    """What each thing counts in a sense's log odds. A cosine counts from its usual value."""

    definition: float = 0.5
    labelled: float = 3.2
    usual_labelled: float = 0.23
    quoted: float = 6.5
    usual_quoted: float = 0.45
    rank: float = 0.4
    #: For the labels past those that WordNet has counted, which speak of the user's own field.
    own_labels: float = 0.5
    #: For a sense that WordNet never counted. The adapters lean to the others.
    unseen: float = 1.9


_WEIGHTS = _Weights()
_LEVELS = 127


@SYSTEMS.register("prototypes")
@dataclass(frozen=True, kw_only=True)
class Prototypes(AllWords):
    """Scores a sense by its definition, its labelled examples, those in its gloss, and its rank.

    The state has a vector and a bias for each synset of the words that were seen. The others'
    are made when they are met.
    """

    @property
    def _feature(self) -> Contextual:
        [feature] = self.features
        if not (isinstance(feature, Contextual) and feature.adapter and not feature.neighbours):
            raise ConfigError(
                "prototypes needs an encoder with its adapter, and without neighbours; "
                'kind = "glosses" takes any'
            )
        return feature

    def settled(self, corpus: Corpus, language: str) -> Self:
        node = super().settled(corpus, language)
        definition_reader(node._feature).settled(corpus, language)
        return node

    def fetch_encoders(self, language: str) -> None:
        self.settled(Corpus([]), language)

    def learned(
        self, state: State, targets: Targets, gold: Array, contexts: Array, seed: int
    ) -> State:
        synsets = np.unique(targets.synsets[targets.ambiguous | gold])
        vectors = self._described(synsets, targets)
        contexts /= np.sqrt(np.einsum("ij,ij->i", contexts, contexts)).clip(min=1e-9)[:, None]
        owners = synsets.searchsorted(targets.synsets[gold])
        means = mean_directions(contexts, targets.rows[gold], owners, len(synsets))
        vectors[:, -means.shape[1] - 1 :] += _WEIGHTS.labelled * _with_bias(
            means, _WEIGHTS.usual_labelled
        )
        # Bytes halve the file, and change no score by much.
        scales = np.abs(vectors[:, :-1]).max(axis=1, keepdims=True) / _LEVELS
        packed = np.rint(vectors[:, :-1] / scales).astype(np.int8)
        return {"synsets": synsets, "vectors": packed, "scales": scales, "biases": vectors[:, -1]}

    def odds(
        self, state: State, targets: Targets, cells: Array, contexts: Array, owners: Array
    ) -> Array:
        synsets, places = np.unique(targets.synsets[cells], return_inverse=True)
        rows, is_kept = key_places(state["synsets"], synsets)
        vectors = np.column_stack(
            [state["vectors"][rows] * state["scales"][rows], state["biases"][rows]]
        )
        if not is_kept.all():
            vectors[~is_kept] = self._described(synsets[~is_kept], targets)
        mapped = mapped_targets(contexts, self._feature.adapter)
        asked = np.column_stack([mapped, unit_rows(contexts), np.ones(len(contexts))])
        wordnet, senses = targets.wordnet, targets.senses[cells]
        counted, ranks = wordnet.sense_counts[senses], wordnet.frequency_order()[senses]
        priors = _WEIGHTS.unseen * (counted == 0) - _WEIGHTS.rank * np.log(ranks.astype(float))
        priors += _WEIGHTS.own_labels * np.log1p(
            (times_seen(state, targets)[cells] - counted).clip(min=0)
        )
        return np.asarray(priors + dense_row_dots(asked, owners, vectors, places))

    def _described(self, synsets: Array, targets: Targets) -> Array:
        """What WordNet alone gives each synset: weights for a mapped vector, a plain one, and 1."""
        feature, annotator = self._feature, targets.annotator
        texts = list(map(targets.wordnet.definition, synsets.tolist()))
        read = definition_reader(feature).text_vectors(
            [*texts, *map(before_quotes, texts)], annotator
        )
        defined = definition_vectors(np.split(read, 2), feature.adapter)
        quotes = [list(quoted_uses(targets.wordnet, synset)) for synset in synsets.tolist()]
        uses = unit_rows(feature.vectors([use for own in quotes for use in own], annotator))
        owners = np.repeat(np.arange(len(synsets)), list(map(len, quotes)))
        means = mean_directions(uses, np.arange(len(uses)), owners, len(synsets))
        parts = (
            _WEIGHTS.definition * defined,
            _WEIGHTS.quoted * _with_bias(means, _WEIGHTS.usual_quoted),
        )
        return np.hstack(parts, dtype=np.float32)


def _with_bias(means: Array, usual: float) -> Array:
    """Weights and a bias, which give a unit vector's cosine less the usual; or 0 with no mean."""
    return np.column_stack([means, np.float32(-usual) * means.any(axis=1)])


def quoted_uses(wordnet: WordNet, synset: int) -> Iterator[Instance]:
    """The examples in a gloss, each with one of the synset's words as its target."""
    lemmas = wordnet.synonyms[synset].split(", ")
    for text in quoted_sentences(wordnet.glosses[synset], shortest=2):
        # Building a finder is slow, and most of the synonyms can be ruled out at a glance.
        likely = sorted(lemmas, key=lambda lemma: lemma[:-1] not in text)
        if spans := next(filter(None, (occurrences(lemma, text, "en") for lemma in likely)), None):
            yield Instance(Document(text), *spans[0], "", "")
