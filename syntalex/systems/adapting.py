"""Smoothing a word's answers over its unlabelled text, so that like contexts get like senses."""

import numpy as np

from syntalex.core.arrays import Array, row_leads, row_softmax
from syntalex.features.encoding import Matrix
from syntalex.systems.learners.ridge import Ridge

#: What is left of the log odds that adapting starts from.
KEPT = 0.5
_ROUNDS = 3
_OWN_WEIGHT, _OTHERS_WEIGHT, _FINAL_WEIGHT = 0.8, 5.0, 2.75
# This much of each sense's share is taken off, or the commonest would swallow the rest. Without
# vectors, the other rows say little more than those shares.
_SHARE_DISCOUNT, _SPARSE_SHARE_DISCOUNT = 0.25, 0.6
# An abbreviation has few rows, and one whose top sense hardly leads is fitted more loosely.
_DOUBT_WEIGHT, _LEAST_LEAD = 2.0, 0.02


def adapted(
    ridge: Ridge, x: Matrix, odds: Array, gold: Array, is_abbreviation: bool
) -> tuple[Array, Array]:
    """The weights and the bias to add to `KEPT` times the odds. An unlabelled row has no gold."""
    # In one collection, an abbreviation does mostly keep one sense.
    share = 0 if is_abbreviation else _SHARE_DISCOUNT if x.dense.size else _SPARSE_SHARE_DISCOUNT
    kernel, is_labelled = ridge.kernel(x), gold.any(axis=1)
    targets = row_softmax(_OWN_WEIGHT * odds)
    inverse = None if is_abbreviation else np.linalg.inv(kernel)
    for _ in range(_ROUNDS):
        targets[is_labelled] = gold[is_labelled] / gold[is_labelled].sum(axis=1, keepdims=True)
        if is_abbreviation or inverse is None:
            inverse = np.linalg.inv(kernel + _DOUBT_WEIGHT * np.diag(_doubts(targets)))
        duals, discount = inverse @ targets, share * targets.mean(axis=0)
        # What the other rows say of each row. Its own answer would only confirm itself.
        others = targets - duals / inverse.diagonal()[:, None]
        targets = row_softmax(_OWN_WEIGHT * odds + _OTHERS_WEIGHT * (others - discount))
    weights = x.transposed_dot(duals.astype(np.float32))
    return _FINAL_WEIGHT * weights, _FINAL_WEIGHT * (duals.sum(axis=0) - discount)


def _doubts(shares: Array) -> Array:
    return np.asarray(1 / (row_leads(shares) ** 2 + _LEAST_LEAD) - 1 / (1 + _LEAST_LEAD))
