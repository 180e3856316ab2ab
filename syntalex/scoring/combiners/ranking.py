"""Rank-based combination (Brody, Navigli and Lapata 2006)."""

from collections.abc import Sequence

import numpy as np

from syntalex.core.answers import TIE_TOLERANCE, Answers
from syntalex.core.arrays import Array
from syntalex.scoring.combiners.base import COMBINERS, Combiner, pooled


@COMBINERS.register("rank")
class Rank(Combiner):
    """The sense with the least sum of places wins, and weights are the sums' reciprocals.

    A place is the number of distinct scores at least as high. The senses that a member gives no
    weight share its last place.
    """

    def combine(self, members: Sequence[Answers], weights: Sequence[float]) -> Answers:
        worst, gains = np.zeros(len(members[0])), []
        for member, weight in zip(members, weights, strict=True):
            places, last = _places(member), np.ones(len(member))
            np.maximum.at(last, member.cell_rows, places + 1)
            worst += weight * last
            gains.append(weight * (last[member.cell_rows] - places))
        gained = pooled(members, gains)
        return gained.reweighted(1 / (worst[gained.cell_rows] - gained.matrix.data))


def _places(answers: Answers) -> Array:
    rows = answers.cell_rows
    order = np.lexsort((-answers.matrix.data, rows))
    drops = np.cumsum(np.diff(answers.matrix.data[order], prepend=0) < -TIE_TOLERANCE)
    places = np.empty(len(order))
    places[order] = 1 + drops - drops[answers.matrix.indptr[rows]]
    return places
