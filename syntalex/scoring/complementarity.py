"""What systems get right together and apart (Mohammad and Pedersen 2004).

Each figure is an array with a value for each slice of the test.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce
from itertools import combinations
from operator import add
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from syntalex.core.answers import Answers
from syntalex.core.arrays import Array
from syntalex.scoring.scorer import Scorer
from syntalex.scoring.slices import Slices


class Ensembles(NamedTuple):
    """The shares that all members get right, that their sum gets right, and that any does."""

    baseline_ensemble: Array
    summed_ensemble: Array
    optimal_ensemble: Array


class Complementarity:
    """The ensembles that can be made of some systems.

    Attributes:
        credits: What each member earned on each instance.
        whole: The ensembles of all the members.
        pairs: Those of each pair, by the members' numbers.
        without: Those of the others, for each member.
        alone: For each member, the share that no other gets right.
    """

    def __init__(
        self, scorer: Scorer, slices: Slices, members: Sequence[Answers], weights: Sequence[float]
    ) -> None:
        """The members, two or more, are in the key's order."""
        self._scorer, self._slices = scorer, slices
        # With the same columns for all, each of hundreds of sums is one sparse addition.
        senses = sorted({sense for member in members for sense in member.senses})
        self._template = replace(members[0], senses=senses)
        self._matrices = [
            csr_array(
                (m.matrix.data * (weight / sum(weights)), m.cell_columns(senses), m.matrix.indptr),
                shape=(len(m), len(senses)),
            )
            for m, weight in zip(members, weights, strict=True)
        ]
        self.credits = np.array([scorer.credits(member) for member in members])
        numbers = range(len(members))
        self.whole = self._ensembles(numbers)
        self.pairs = {pair: self._ensembles(pair) for pair in combinations(numbers, 2)}
        self.without = [self._ensembles(n for n in numbers if n != out) for out in numbers]
        self.alone = [self.whole.optimal_ensemble - rest.optimal_ensemble for rest in self.without]

    def _ensembles(self, numbers: Iterable[int]) -> Ensembles:
        chosen = list(numbers)
        total = reduce(add, (self._matrices[number] for number in chosen))
        summed = self._scorer.credits(replace(self._template, matrix=total))
        credits = self.credits[chosen]
        return Ensembles(*map(self._slices.means, (credits.min(0), summed, credits.max(0))))
