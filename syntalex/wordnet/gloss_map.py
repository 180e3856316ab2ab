"""Learning one linear map, for all words, from a context's vector to its sense's gloss vector.

It is a bi-encoder (Blevins and Zettlemoyer 2020) whose two encoders stay frozen.
"""

from dataclasses import dataclass

import numpy as np

from syntalex.core.arrays import Array, counts, members, shares, softmax
from syntalex.core.parallel import one_thread
from syntalex.core.progress import progress

_EPOCHS = 3
_BATCH = 512
_RATE = 0.03
# Adam's memories of the gradient and of its square.
_MOMENTUM, _VARIANCE_MOMENTUM = 0.9, 0.99


@dataclass(frozen=True)
class Examples:
    """Instances with their candidate senses.

    Attributes:
        contexts: A vector for each instance.
        glosses: A vector for each synset.
        bounds: Instance i has the cells ``bounds[i]:bounds[i + 1]``.
        cell_glosses: Each cell's row of `glosses`.
        offsets: What each cell scores already, so that the map learns only the rest.
        gold: Whether each cell is right.
        chances: Each instance's chance of being drawn in an epoch.
    """

    contexts: Array
    glosses: Array
    bounds: Array
    cell_glosses: Array
    offsets: Array
    gold: Array
    chances: Array


def fit_map(examples: Examples, seed: int) -> Array:
    """The matrix W under which softmax(context · W · gloss + offset) best picks the gold senses."""
    random = np.random.default_rng(seed)
    chances = examples.chances
    drawn = [np.flatnonzero(random.random(len(chances)) < chances) for _ in range(_EPOCHS)]
    queue = np.concatenate([random.permutation(rows) for rows in drawn])
    weights = np.zeros((examples.contexts.shape[1], examples.glosses.shape[1]), np.float32)
    mean, variance = np.zeros_like(weights), np.zeros_like(weights)
    with one_thread(), progress("Matching contexts to glosses", len(queue)) as advance:
        for step, start in enumerate(range(0, len(queue), _BATCH), 1):
            batch = queue[start : start + _BATCH]
            gradient = _gradient(examples, batch, weights)
            mean += (1 - _MOMENTUM) * (gradient - mean)
            variance += (1 - _VARIANCE_MOMENTUM) * (gradient**2 - variance)
            spread = np.sqrt(variance / (1 - _VARIANCE_MOMENTUM**step)) + 1e-8
            weights -= _RATE * (1 - start / len(queue)) * mean / spread
            advance(len(batch))
    return weights


def _gradient(examples: Examples, batch: Array, weights: Array) -> Array:
    rows, cells = members(examples.bounds, batch)
    contexts, glosses = examples.contexts[batch], examples.glosses[examples.cell_glosses[cells]]
    scores = np.einsum("ij,ij->i", (contexts @ weights)[rows], glosses) + examples.offsets[cells]
    given = softmax(scores, rows)
    # Any of several gold senses will do.
    wanted = shares((given + 1e-30) * examples.gold[cells], rows)
    errors = (given - wanted).astype(np.float32)
    by_row = counts(rows, np.arange(len(rows)), (len(batch), len(rows)), errors)
    return np.asarray(contexts.T @ (by_row @ glosses))
