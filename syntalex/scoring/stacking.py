"""Stacking (Wolpert 1992): learning how to combine answers, from answers whose senses are known.

Each sense that a member names is a candidate. Its score is a weighted sum of what the members gave
it, and a softmax over the instance's candidates follows. The weights belong to the members, and to
no word or sense, so a few examples of many words are enough.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy.sparse import csc_array, csr_array

from syntalex.core.answers import Answers
from syntalex.core.arrays import Array, counts, shares, softmax
from syntalex.core.parallel import one_thread
from syntalex.scoring.combiners.base import pooled
from syntalex.scoring.scorer import Scorer

#: A member has a weight for its probabilities, and one for how far their logarithms bend from them.
TERMS = 2
# The logarithm levels off here, so that a member cannot veto a sense.
_FLOOR = 1e-3
# With nothing to learn from, the scores are the members' mean times this.
_SHARPNESS = 5.0
# How strongly the weights are drawn to the plain sum's, for each member: more can overfit more.
_PULL = 0.2
# In units where the loss curves by about 1, a slope under this is far inside the weights' noise.
_TOLERANCE = 0.03
_VALUES_AT_ONCE = 1_000_000


def fit_stack(members: Sequence[Answers], scorer: Scorer, weights: Sequence[float]) -> Array:
    """Learn a stack's weights, of shape (members, `TERMS`).

    Args:
        members: Answers in the key's order, to instances that the members were not trained on.
        scorer: The key.
        weights: The members' weights in the sum that the stack starts from. Some may be 0.
    """
    with one_solver_thread():
        return Candidates.of(members).examples(scorer).fit(summing(weights))


def one_solver_thread() -> AbstractContextManager[object]:
    """More threads would only slow these small products."""
    import scipy.optimize  # noqa: F401  (It loads a BLAS of its own, which the limit must see.)

    return one_thread()


def stack(members: Sequence[Answers], weights: Array) -> Answers:
    """Combine answers that have the same rows, by what `fit_stack` learned."""
    candidates = Candidates.of(members)
    named = candidates.answers
    return named.reweighted(softmax(scores_of(candidates.terms, weights), named.cell_rows))


def scores_of(terms: csc_array, weights: Array) -> Array:
    """Each candidate's score. Rounding keeps single precision's noise from breaking a tie."""
    return np.asarray(terms @ weights.ravel().astype(np.float32), dtype=float).round(5)


def summing(weights: Sequence[float] | Array) -> Array:
    """The stack that ranks senses as the weighted sum does."""
    return np.outer(np.asarray(weights) / np.sum(weights), [_SHARPNESS, 0.0])


@dataclass(frozen=True, eq=False)
class Candidates:
    """The senses that any member names.

    Attributes:
        answers: It has a cell for each.
        terms: What the members say of each, of shape (cells, members * `TERMS`).
    """

    answers: Answers
    terms: csc_array

    @classmethod
    def of(cls, members: Sequence[Answers]) -> Candidates:
        named = pooled(members, [np.broadcast_to(1.0, member.matrix.nnz) for member in members])
        width = len(named.senses)
        keys = named.cell_rows * width + named.matrix.indices
        cells, values = [], []
        for member in members:
            own = keys.searchsorted(member.cell_rows * width + member.cell_columns(named.senses))
            given = member.matrix.data
            bends = np.log1p(given / _FLOOR) / np.log1p(1 / _FLOOR) - given
            # An answer without weights has no bend, which halves the work on most tools' files.
            bent = bends > 1e-9
            cells += [own.astype(np.int32), own[bent].astype(np.int32)]
            values += [given.astype(np.float32), bends[bent].astype(np.float32)]
        bounds = np.cumsum([0, *map(len, cells)], dtype=np.int32)
        arrays = np.concatenate(values), np.concatenate(cells), bounds
        return cls(named, csc_array(arrays, shape=(len(keys), len(cells))))

    def examples(self, scorer: Scorer) -> Examples:
        """The candidates with what each would earn."""
        rows, columns = self.answers.cell_rows, self.answers.matrix.indices
        return Examples(self.terms, rows, scorer.cell_credits(rows, columns, self.answers.senses))


@dataclass(frozen=True, eq=False)
class Examples:
    """Candidates to learn from, in order of their instances.

    Attributes:
        terms: What the members say of each.
        rows: Each one's instance.
        credits: What each would earn.
    """

    terms: csc_array
    rows: Array
    credits: Array

    def among(self, members: Sequence[int]) -> Examples:
        """The examples that some of the members would have on their own."""
        terms = self.terms[:, columns_of(members)]
        cells = np.flatnonzero(np.bincount(terms.indices, minlength=len(self.rows)))
        return Examples(csr_array(terms)[cells].tocsc(), self.rows[cells], self.credits[cells])

    @property
    def pull(self) -> float:
        return float(_PULL * self.terms.shape[1] / TERMS)

    @property
    def damping(self) -> Array:
        """What the pull adds to a curvature, with enough more to drown single precision's noise."""
        return np.diag(self.pull + 1e-4 * self.curvature.diagonal())

    @cached_property
    def targets(self) -> Array:
        """Each candidate's share of its instance's credit."""
        return shares(self.credits, self.rows)

    @cached_property
    def curvature(self) -> Array:
        """The terms' covariance within an instance, summed over the instances."""
        return self.curvature_of(np.ones(len(self.rows), dtype=bool))

    def curvature_of(self, cells: Array) -> Array:
        """`curvature` for the instances whose cells are marked."""
        used = np.flatnonzero(np.diff(self.terms.indptr))
        terms, rows = csr_array(self.terms[cells][:, used]), self.rows[cells]
        total = np.zeros((len(used), len(used)))
        step = _VALUES_AT_ONCE // max(len(used), 1)
        for start, end in pairwise([*rows.searchsorted(rows[::step]), len(rows)]):
            _, owners, sizes = np.unique(rows[start:end], return_inverse=True, return_counts=True)
            even = (1 / sizes[owners]).astype(np.float32)
            dense = terms[start:end].toarray()
            means = counts(owners, np.arange(len(owners)), (len(sizes), len(owners)), even) @ dense
            dense -= means[owners]
            dense *= np.sqrt(even)[:, None]
            total += dense.T @ dense
        whole = np.zeros((self.terms.shape[1],) * 2)
        whole[np.ix_(used, used)] = total
        return whole

    def fit(self, start: Array, cells: Array | None = None) -> Array:
        """The likeliest weights, drawn towards `start`.

        Args:
            start: The weights that are believed before any example.
            cells: Marks the instances to learn from; all by default.
        """
        from scipy.optimize import minimize

        targets = self.targets if cells is None else self.targets * cells
        if not targets.any():
            return start
        # An instance that no candidate fits says nothing about which to prefer.
        starts = np.flatnonzero(np.diff(self.rows, prepend=-1))
        sizes, taught = np.diff(starts, append=len(self.rows)), np.add.reduceat(targets, starts)
        terms, transposed, axes = self.terms, self.terms.T, self._axes

        def loss(steps: Array) -> tuple[float, Array]:
            away = axes @ steps
            scores = (terms @ (start.ravel() + away).astype(np.float32)).astype(float)
            scores -= np.repeat(np.maximum.reduceat(scores, starts), sizes)
            powers = np.exp(scores)
            totals = np.add.reduceat(powers, starts)
            errors = powers * np.repeat(taught / totals, sizes) - targets
            slope = transposed @ errors.astype(np.float32) + self.pull * away
            value = taught @ np.log(totals) - targets @ scores + self.pull / 2 * away @ away
            return value, slope @ axes

        options = {"gtol": _TOLERANCE, "ftol": 0, "maxiter": 200}
        found = minimize(loss, np.zeros(start.size), jac=True, method="L-BFGS-B", options=options)
        return np.asarray(start + (axes @ found.x).reshape(start.shape))

    @cached_property
    def _axes(self) -> Array:
        """Directions in which the loss is about round. Members are so alike that a search along
        their own weights would zigzag.
        """
        return np.linalg.inv(np.linalg.cholesky(self.curvature + self.damping)).T


def columns_of(members: Sequence[int]) -> Array:
    """Where some members' terms stand."""
    return (TERMS * np.array(members, dtype=np.intp)[:, None] + np.arange(TERMS)).ravel()
