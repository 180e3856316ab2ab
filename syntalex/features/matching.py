"""How well a context matches a definition: by vectors, and by words."""

from collections.abc import Iterable, Sequence

import numpy as np

from syntalex.core.arrays import Array, unit_rows
from syntalex.core.corpus import Instance
from syntalex.features.contextual import Contextual
from syntalex.features.passage import SMALL_ENCODER, Passage
from syntalex.resources.encoders import PINNED_ENCODERS
from syntalex.resources.weights import learned_weights, precise_weights
from syntalex.words.spelling import plain
from syntalex.words.stopwords import stop_words
from syntalex.words.tokens import tokeniser

_STEM, _CHARACTERS_A_SIDE = 5, 600
# This much of the bare word is taken out of its context, or the definition that repeats it wins.
_WORD_DISCOUNT = 0.4


def passage_queries(passages: Array, bare: Array) -> Array:
    """Vectors whose products with a sentence encoder's definitions say how well they match."""
    passages = unit_rows(passages)
    share = _WORD_DISCOUNT * (passages * bare).sum(axis=1, keepdims=True)
    return np.asarray(passages - share * bare)


def target_likeness(targets: Array, wordings: Sequence[Array], adapter: str) -> Array:
    """Log odds, by the map that was learned from targets' vectors to their definitions'."""
    return np.asarray(mapped_targets(targets, adapter) @ definition_vectors(wordings, adapter).T)


def mapped_targets(targets: Array, adapter: str) -> Array:
    mapping = precise_weights(adapter, "map")
    mapped = unit_rows(targets[:, : len(mapping)] @ mapping)
    return np.asarray(learned_weights(adapter)["sharpness"] * mapped)


def definition_vectors(wordings: Sequence[Array], adapter: str) -> Array:
    """Examples can drown what a definition says, so its several wordings count alike."""
    centre = learned_weights(adapter)["definition_centre"]
    return np.asarray(np.mean([unit_rows(each - centre) for each in wordings], axis=0))


def definition_reader(feature: Contextual) -> Passage:
    """The encoder of the definitions to which the learned maps lead."""
    pin = PINNED_ENCODERS[SMALL_ENCODER]
    return Passage(encoder=SMALL_ENCODER, pin=pin, precision=feature.precision)


def word_overlap(
    instances: Iterable[Instance], definitions: Sequence[str], lemma: str, language: str
) -> Array:
    """How much of each definition's own wording each context has."""
    split, stops = tokeniser(language).split, stop_words(language) | {lemma.lower()}

    def stems(text: str) -> set[str]:
        return {t[:_STEM] for t in split(text.lower()) if t[0].isalnum() and t not in stops}

    defined = [stems(plain(text)) for text in definitions]
    columns = {stem: column for column, stem in enumerate(sorted(set().union(*defined)))}
    weights = np.array([[stem in own for own in defined] for stem in columns], float)
    weights = weights.reshape(len(columns), len(defined))
    # A word that several definitions share tells less.
    weights /= weights.sum(axis=1, keepdims=True)
    weights /= np.sqrt(weights.sum(axis=0) + 1)
    contexts = (f"{i.left[-_CHARACTERS_A_SIDE:]} {i.right[:_CHARACTERS_A_SIDE]}" for i in instances)
    shared = (sorted(columns[stem] for stem in stems(text) & columns.keys()) for text in contexts)
    return np.array([weights[rows].sum(axis=0) for rows in shared]).reshape(-1, len(defined))
