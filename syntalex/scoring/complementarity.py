"""What systems get right together and apart (Mohammad and Pedersen 2004).

Each figure is an array whose last axis has a value for each slice of the test.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from syntalex.core.answers import TIE_TOLERANCE, Answers
from syntalex.core.arrays import Array
from syntalex.scoring.combiners.base import pooled
from syntalex.scoring.scorer import Scorer
from syntalex.scoring.slices import Slices

# Blocks of this many credits stay in the processor's cache.
_CREDITS_AT_ONCE = 100_000
_NO_CELL = np.iinfo(np.int32).max


class Ensembles(NamedTuple):
    """The shares that all members get right, that their sum gets right, and that any does."""

    baseline_ensemble: Array
    summed_ensemble: Array
    optimal_ensemble: Array


class PairBlock(NamedTuple):
    """The pairs of one member with some later ones, a row for each.

    Attributes:
        summed: What each pair's sum earned on each instance.
    """

    first: int
    others: slice
    summed: Array
    ensembles: Ensembles


class Complementarity:
    """The ensembles that can be made of some systems.

    Attributes:
        credits: What each member earned on each instance.
        summed: What their sum earned.
        summed_without: What the sum of the others earned, for each member.
        whole: The ensembles of all the members.
        without: Those of the others, a row for each member.
        alone: For each member, the share that no other gets right.
    """

    def __init__(
        self, scorer: Scorer, slices: Slices, members: Sequence[Answers], weights: Sequence[float]
    ) -> None:
        """The members, two or more, are in the key's order."""
        self._slices, self._sums = slices, _Sums(scorer, members, weights)
        self.credits = credits = self._sums.own_credits()
        self.summed, self.summed_without = self._sums.all_and_all_but_one()
        least, next_least, next_most, most = np.sort(credits, axis=0)[[0, 1, -2, -1]]
        self.whole = Ensembles(*map(slices.means, (least, self.summed, most)))
        self.without = Ensembles(
            slices.means(np.asarray(np.where(credits == least, next_least, least))),
            slices.means(self.summed_without),
            slices.means(np.asarray(np.where(credits == most, next_most, most))),
        )
        self.alone = self.whole.optimal_ensemble - self.without.optimal_ensemble

    def pairs(self) -> Iterator[PairBlock]:
        """Every pair, in the order of `itertools.combinations`."""
        credits, slices = self.credits, self._slices
        totals, step = slices.totals(credits), max(_CREDITS_AT_ONCE // credits.shape[1], 1)
        for first in range(len(credits) - 1):
            for start in range(first + 1, len(credits), step):
                others = slice(start, start + step)
                summed = self._sums.pairs(first, others)
                both = slices.totals(np.minimum(credits[first], credits[others]))
                either = totals[first] + totals[others] - both
                figures = both / slices.sizes, slices.means(summed), either / slices.sizes
                yield PairBlock(first, others, summed, Ensembles(*figures))


def agreement(one: Array, other: Array, both: Array) -> Array:
    """Cohen's kappa on right and wrong, from two accuracies and the share that both get right.

    Two systems that are always right, or always wrong, get 1.
    """
    by_chance = one * (1 - other) + other * (1 - one)
    return np.asarray(1 - (one + other - 2 * both) / np.where(by_chance > 1e-12, by_chance, 1))


def families(agreements: Array, least: float) -> tuple[list[int], list[list[int]]]:
    """Cluster a square matrix by average linkage.

    Returns:
        An order in which alike systems are neighbours, and the groups of two or more that join
        at a mean agreement of `least` or over.
    """
    if len(agreements) == 2:
        return [0, 1], [[0, 1]] if agreements[0, 1] >= least else []
    from scipy.cluster.hierarchy import fcluster, leaves_list, linkage

    distances = (1 - agreements[np.triu_indices(len(agreements), 1)]).clip(min=0)
    tree = linkage(distances, "average", optimal_ordering=True)
    order, labels = leaves_list(tree).tolist(), fcluster(tree, 1 - least, "distance")
    groups: dict[int, list[int]] = {}
    for number in order:
        groups.setdefault(labels[number], []).append(number)
    return order, [group for group in groups.values() if len(group) > 1]


class _Runs(NamedTuple):
    """Cells that are sorted by row, in a run for each row that has any."""

    cells: Array
    rows: Array
    starts: Array
    lengths: Array

    @classmethod
    def of(cls, cells: Array, rows: Array) -> "_Runs":
        return cls(cells, *np.unique(rows, return_index=True, return_counts=True))

    def top(self, weights: Array) -> tuple[Array, Array]:
        """Each run's heaviest cell, the first of any that tie, and its weight."""
        most = np.maximum.reduceat(weights, self.starts)
        tied = weights >= np.repeat(most - TIE_TOLERANCE, self.lengths)
        return np.minimum.reduceat(np.where(tied, self.cells, _NO_CELL), self.starts), most


class _Sums:
    """What `combine` would earn with some of the members, for tens of thousands of choices.

    Each row and sense that any member weighs is a numbered cell, in the order that breaks ties.
    One more cell, which earns nothing, stands for no answer.
    """

    def __init__(self, scorer: Scorer, members: Sequence[Answers], weights: Sequence[float]):
        # With ones, a weight of zero that a caller has stored gets its cell too.
        total = pooled(members, [np.broadcast_to(1.0, member.matrix.nnz) for member in members])
        senses, self._size = total.senses, len(total)
        width = max(len(senses), 1)
        known = np.sort(total.cell_rows * width + total.matrix.indices)
        places = (m.cell_rows * width + m.cell_columns(senses) for m in members)
        rows, columns = np.divmod(known, width)
        self._all = _Runs.of(np.arange(len(known)), rows)
        self._earns = np.append(scorer.cell_credits(rows, columns, senses), 0.0)
        self._cells = [np.searchsorted(known, own).astype(np.int32) for own in places]
        self._weights = [
            m.matrix.data * (weight / sum(weights))
            for m, weight in zip(members, weights, strict=True)
        ]
        self._top_cells = np.full((len(members), self._size), len(known))
        self._top_weights = np.zeros((len(members), self._size))
        #: For each member, its rows that weigh several senses.
        self._spread: list[tuple[_Runs, Array]] = []
        for number, (cells, own) in enumerate(zip(self._cells, self._weights, strict=True)):
            runs = _Runs.of(cells, rows[cells])
            self._top_cells[number, runs.rows], self._top_weights[number, runs.rows] = runs.top(own)
            several = np.repeat(runs.lengths > 1, runs.lengths)
            self._spread.append((_Runs.of(cells[several], rows[cells[several]]), own[several]))

    def own_credits(self) -> Array:
        return np.asarray(self._earns[self._top_cells])

    def all_and_all_but_one(self) -> tuple[Array, Array]:
        total, voices = np.zeros((2, len(self._all.cells)))
        for cells, weights in zip(self._cells, self._weights, strict=True):
            total[cells] += weights
            voices[cells] += 1
        without = np.empty(self._top_weights.shape)
        for number, (cells, weights) in enumerate(zip(self._cells, self._weights, strict=True)):
            rest = total.copy()
            rest[cells] = np.where(voices[cells] > 1, total[cells] - weights, -np.inf)
            without[number] = self._credits(rest)
        return self._credits(total), without

    def _credits(self, weights: Array) -> Array:
        cells, most = self._all.top(weights)
        credits = np.zeros(self._size)
        credits[self._all.rows] = self._earns[cells] * (most > -np.inf)
        return credits

    def pairs(self, first: int, others: slice) -> Array:
        """A pair's top sense is the first member's own, or one that the other weighs."""
        added = np.zeros(len(self._earns))
        added[self._cells[first]] = self._weights[first]
        cells = self._top_cells[others].copy()
        weights = self._top_weights[others] + added[cells]
        for number, (runs, own) in enumerate(self._spread[others]):
            if len(own):
                top = runs.top(own + added[runs.cells])
                cells[number, runs.rows], weights[number, runs.rows] = top
        own_cells, lead = self._top_cells[first], weights - self._top_weights[first]
        wins = (lead > TIE_TOLERANCE) | ((lead >= -TIE_TOLERANCE) & (cells < own_cells))
        return np.asarray(self._earns[own_cells + wins * (cells - own_cells)])
