"""What a stack of some answers would get on new instances, and which few members it needs."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from syntalex.core.answers import Answers
from syntalex.core.arrays import Array, group_maximum
from syntalex.scoring.scorer import Scorer
from syntalex.scoring.stacking import (
    TERMS,
    Candidates,
    Examples,
    columns_of,
    scores_of,
    summing,
)

#: Members are added until they have this share of the whole stack's gain over the best member,
NEARLY_ALL = 0.9
#: or there are this many.
MOST_CHOSEN = 8
# Nor is a member added for less accuracy than this.
_NEGLIGIBLE = 0.002


class StackTrial(NamedTuple):
    """What each instance earned, from choices and weights that were made without it.

    Attributes:
        whole: Under the stack of all the members.
        chosen: The few members that all the instances together choose, the most accurate first.
        steps: Under as many members as each prefix of `chosen` has. Each fold picks its own, and
            for the last step, their number too.
        votes: For each member, how many folds had it among their few.
    """

    whole: Array
    chosen: list[int]
    steps: list[Array]
    votes: Array


def try_stacks(
    members: Sequence[Answers], scorer: Scorer, weights: Sequence[float], folds: Array
) -> StackTrial:
    """Cross-validate the stack of all the members, and the search for a few.

    Args:
        members: Answers in the key's order.
        scorer: The key.
        weights: The members' weights in the sum that a stack starts from.
        folds: Each instance's fold. There are two or more.
    """
    search = _Search(members, scorer, weights, folds)
    chosen = search.run(None)[1]
    whole, steps = np.zeros(len(folds)), np.zeros((len(chosen), len(folds)))
    votes = np.zeros(len(members), dtype=int)
    for fold in np.unique(folds).tolist():
        held = folds == fold
        credits, few, stages = search.run(fold)
        whole[held] = credits[held]
        votes[few] += 1
        for step in range(len(chosen)):
            is_last = step == len(chosen) - 1
            steps[step, held] = stages[-1 if is_last else min(step, len(few) - 1)][held]
    return StackTrial(whole, chosen, list(steps), votes)


class _Search:
    def __init__(
        self, members: Sequence[Answers], scorer: Scorer, weights: Sequence[float], folds: Array
    ) -> None:
        self._examples = Candidates.of(members).examples(scorer)
        self._credits = np.array([scorer.credits(member) for member in members])
        self._weights, self._folds = np.array(weights), folds
        self._everyone = tuple(range(len(members)))
        # Folds mostly choose the same members, and so share the work that needs no key.
        self._among = cache(self._examples.among)

    def run(self, fold: int | None) -> tuple[Array, list[int], list[Array]]:
        """Learning from the other folds: the whole stack's credits, the few, and their credits."""
        seen = self._folds != fold
        whole = self._stacked(self._everyone, seen)
        accuracies = self._credits[:, seen].mean(axis=1)
        few, best = [int(accuracies.argmax())], accuracies.max()
        stages, reached = [self._credits[few[0]]], whole[seen].mean()
        enough = min(best + NEARLY_ALL * (reached - best), reached - _NEGLIGIBLE)
        for member in islice(self._additions(few[0], seen), MOST_CHOSEN - 1):
            if stages[-1][seen].mean() >= enough:
                break
            few.append(member)
            stages.append(self._stacked(tuple(sorted(few)), seen))
        return whole, few, stages

    def _stacked(self, members: tuple[int, ...], seen: Array) -> Array:
        """What every instance earns under a stack that learned from those seen."""
        examples = self._examples if members == self._everyone else self._among(members)
        weights = examples.fit(summing(self._weights[list(members)]), seen[examples.rows])
        return _earned(examples, weights, len(seen))

    def _additions(self, first: int, seen: Array) -> Iterator[int]:
        """The other members, each the one that most lowers a least-squares stack's error.

        That needs no fit for each of hundreds of members, and is as wary of a redundant one.
        """
        examples, rows = self._examples, self._examples.rows
        products = examples.curvature - examples.curvature_of(~seen[rows]) + examples.damping
        even = 1 / np.bincount(rows)[rows]
        centred = examples.credits - np.bincount(rows, examples.credits)[rows] * even
        slopes = examples.terms.T @ (centred * even * seen[rows]).astype(np.float32)
        slopes, left, member = slopes.astype(float), list(self._everyone), first
        while len(left) > 1:
            left.remove(member)
            own = columns_of([member])
            explained = np.linalg.solve(products[np.ix_(own, own)], products[own]).T
            slopes, products = (
                slopes - explained @ slopes[own],
                products - explained @ products[own],
            )
            others = columns_of(left).reshape(-1, TERMS)
            blocks = products[others[:, :, None], others[:, None, :]]
            steps = np.linalg.solve(blocks, slopes[others][:, :, None])[:, :, 0]
            member = left[int((steps * slopes[others]).sum(axis=1).argmax())]
            yield member


def _earned(examples: Examples, weights: Array, size: int) -> Array:
    """What each instance's top candidate earns. Of tied ones, the first wins, as in `Answers`."""
    scores, rows = scores_of(examples.terms, weights), examples.rows
    tops = np.flatnonzero(scores >= group_maximum(scores, rows, size)[rows])
    tops = tops[np.diff(rows[tops], prepend=-1) > 0]
    return np.bincount(rows[tops], examples.credits[tops], size)
