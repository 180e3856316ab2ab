"""How well a context matches a definition: by vectors, and by words."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from syntalex.core.arrays import Array, unit_rows
from syntalex.core.corpus import Instance
from syntalex.resources.weights import learned_weights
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
    """Log odds, by the map that was learned from targets' vectors to their definitions'.

    Examples can drown what a definition says, so its several wordings count alike.
    """
    learned, mapping = learned_weights(adapter), _map(adapter)
    mapped = unit_rows(targets[:, : len(mapping)] @ mapping)
    wanted = np.mean([unit_rows(each - learned["definition_centre"]) for each in wordings], axis=0)
    return np.asarray(learned["sharpness"] * mapped @ wanted.T)


@cache
def _map(adapter: str) -> Array:
    """In double precision, the size of the batch does not show in the answers."""
    return learned_weights(adapter)["map"].astype(float)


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
