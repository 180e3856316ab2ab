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
from syntalex.systems.all_words import AllWords, relatives, sums_by_group, times_seen
from syntalex.systems.base import SYSTEMS, State
from syntalex.wordnet.database import WordNet
from syntalex.wordnet.targets import Targets
from syntalex.words.finding import occurrences
from syntalex.words.glossary import before_quotes, quoted_sentences


class _Weights(NamedTuple):
    """What each thing counts in a sense's log odds. A cosine counts from its usual value."""

    definition: float = 0.47
    examples: float = 2.45
    usual_examples: float = 0.35
    quoted: float = 4.4
    usual_quoted: float = 0.47
    relatives: float = 2.7
    usual_relatives: float = 0.31
    rank: float = 0.32
    #: For the labels past those that WordNet has counted, which speak of the user's own field.
    own_labels: float = 0.5
    #: For a sense that WordNet never counted. The adapters lean to the others.
    unseen: float = 0.75


_WEIGHTS = _Weights()
_LEVELS = 127
# Among a sense's examples, one that its gloss quotes counts as so many labels.
_LABELS_A_QUOTE = 2.0
# A definition's weights are stored so many times larger, or bytes would round them away.
_STRETCH = 20.0


@SYSTEMS.register("prototypes")
@dataclass(frozen=True, kw_only=True)
class Prototypes(AllWords):
    """Scores a sense by its definition, its examples and those of its relatives, and its rank.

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
        contexts /= np.sqrt(np.einsum("ij,ij->i", contexts, contexts)).clip(min=1e-9)[:, None]
        owners = synsets.searchsorted(targets.synsets[gold])
        taught = sums_by_group(contexts, targets.rows[gold], owners, len(synsets))
        vectors = self._described(synsets, targets, taught)
        related = _of_relatives(targets.wordnet, synsets, unit_rows(taught))
        vectors[:, -related.shape[1] - 1 :] += _WEIGHTS.relatives * _cosine(
            related, _WEIGHTS.usual_relatives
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
        asked = np.column_stack([mapped / _STRETCH, unit_rows(contexts), np.ones(len(contexts))])
        wordnet, senses = targets.wordnet, targets.senses[cells]
        counted, ranks = wordnet.sense_counts[senses], wordnet.frequency_order()[senses]
        priors = _WEIGHTS.unseen * (counted == 0) - _WEIGHTS.rank * np.log(ranks.astype(float))
        priors += _WEIGHTS.own_labels * np.log1p(
            (times_seen(state, targets)[cells] - counted).clip(min=0)
        )
        return np.asarray(priors + dense_row_dots(asked, owners, vectors, places))

    def _described(self, synsets: Array, targets: Targets, taught: Array | int = 0) -> Array:
        """Each synset's weights for a mapped vector, a plain one, and 1.

        `taught` has the sums of their labelled examples.
        """
        feature, annotator = self._feature, targets.annotator
        texts = list(map(targets.wordnet.definition, synsets.tolist()))
        read = definition_reader(feature).text_vectors(
            [*texts, *map(before_quotes, texts)], annotator
        )
        defined = definition_vectors(np.split(read, 2), feature.adapter)
        quotes = [list(quoted_uses(targets.wordnet, synset)) for synset in synsets.tolist()]
        uses = unit_rows(feature.vectors([use for own in quotes for use in own], annotator))
        owners = np.repeat(np.arange(len(synsets)), list(map(len, quotes)))
        quoted = sums_by_group(uses, np.arange(len(uses)), owners, len(synsets))
        plain = _WEIGHTS.quoted * _cosine(quoted, _WEIGHTS.usual_quoted)
        examples = taught + _LABELS_A_QUOTE * quoted
        plain += _WEIGHTS.examples * _cosine(examples, _WEIGHTS.usual_examples)
        return np.hstack([_STRETCH * _WEIGHTS.definition * defined, plain], dtype=np.float32)


def _of_relatives(wordnet: WordNet, synsets: Array, vectors: Array) -> Array:
    """For each synset, the vectors of those that a random walk reaches in a step or two."""
    links = relatives(wordnet)
    steps = links.multiply(1 / links.sum(axis=1).clip(min=1)[:, None]).tocsr().astype(np.float32)
    reached = steps[synsets] + steps[synsets] @ steps
    return np.asarray(reached[:, synsets] @ vectors)


def _cosine(vectors: Array, usual: float) -> Array:
    """Weights and a bias, which give a unit vector's cosine less the usual; or 0 for zeros."""
    return np.column_stack([unit_rows(vectors), np.float32(-usual) * vectors.any(axis=1)])


def quoted_uses(wordnet: WordNet, synset: int) -> Iterator[Instance]:
    """The examples in a gloss, each with one of the synset's words as its target."""
    lemmas = wordnet.synonyms[synset].split(", ")
    for text in quoted_sentences(wordnet.glosses[synset], shortest=2):
        # Building a finder is slow, and most of the synonyms can be ruled out at a glance.
        likely = sorted(lemmas, key=lambda lemma: lemma[:-1] not in text)
        if spans := next(filter(None, (occurrences(lemma, text, "en") for lemma in likely)), None):
            yield Instance(Document(text), *spans[0], "", "")
