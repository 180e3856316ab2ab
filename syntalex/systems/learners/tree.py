"""A decision tree, pruned as C4.5 prunes (Quinlan 1993)."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from syntalex.core.arrays import Array
from syntalex.features.encoding import Matrix, Record
from syntalex.systems.learners.base import LEARNERS, Learner, one_sense_a_row
from syntalex.systems.learners.trees.growth import LEAF, Grower, Grown
from syntalex.systems.learners.trees.questions import Questions

# C4.5 prunes a subtree unless it saves more than this many expected errors.
_LEAST_SAVING = 0.1


@LEARNERS.register("tree")
@dataclass(frozen=True)
class Tree(Learner):
    """Splits by a tempered gain ratio, then replaces subtrees whose pessimistic error is no lower.

    Its record holds, for each node in depth-first order, the `column` tested (-1 at a leaf), the
    `threshold`, the `children` (at or under it, and over it), the `counts` of training examples
    by sense and the `shares` that it answers with.

    Attributes:
        confidence: C4.5's confidence factor. Lower prunes more.
        min_leaf: The least number of examples in a leaf.
        max_depth: The depth at which growth stops, which keeps time linear in the examples.
    """

    seconds_per_million = 4.0

    confidence: Annotated[float, Meta(gt=0, le=0.5)] = 0.25
    min_leaf: Annotated[int, Meta(ge=1, le=1_000_000)] = 2
    max_depth: Annotated[int, Meta(ge=1, le=1_000_000)] = 150

    def fit(self, x: Matrix, gold: Array, seed: int) -> Record:
        rows, labels = one_sense_a_row(x, gold)
        questions = Questions.about(rows)
        grown = Grower(questions.replies, labels, self.min_leaf).grow(self.max_depth)
        return _flattened(grown, questions, self._splits_kept(grown))

    def probabilities(self, record: Record, x: Matrix) -> Array:
        return np.asarray(record["shares"][leaves(record, x)], dtype=float)

    def _splits_kept(self, grown: Grown) -> Array:
        from scipy.special import betaincinv

        sizes, right = grown.counts.sum(axis=1), grown.counts.max(axis=1)
        # The upper confidence limit of each node's error rate, were it a leaf.
        errors = sizes * betaincinv(sizes - right + 1, right, 1 - self.confidence)
        kept = grown.questions != LEAF
        for node in np.flatnonzero(kept)[::-1].tolist():
            below = errors[grown.children[node]].sum()
            kept[node] = below + _LEAST_SAVING < errors[node]
            if kept[node]:
                errors[node] = below
        return np.asarray(kept)


def _flattened(grown: Grown, questions: Questions, splits: Array) -> Record:
    counts = grown.counts
    reached, shares = np.arange(len(counts)) == 0, counts / counts[0].sum()
    for node in np.flatnonzero(splits).tolist():
        if reached[node]:
            below = grown.children[node]
            reached[below] = True
            # One example's worth of the parent's shares leaves no sense at zero, and breaks ties.
            shares[below] = (counts[below] + shares[node]) / (
                counts[below].sum(axis=1)[:, None] + 1
            )
    # A leaf's number, -1, finds what is appended.
    asked = np.where(splits, grown.questions, LEAF)
    thresholds = np.append(questions.thresholds, 0)[asked]
    # Yes to a negative threshold is a value under it.
    children = np.where(thresholds[:, None] < 0, grown.children[:, ::-1], grown.children)
    renumbered = np.cumsum(reached) - 1
    return {
        "column": np.append(questions.columns, LEAF)[asked][reached].astype(np.int32),
        "threshold": thresholds[reached].astype(np.float32),
        "children": np.where(splits[:, None], renumbered[children], LEAF)[reached].astype(np.int32),
        "counts": counts[reached].astype(np.int32),
        "shares": shares[reached],
    }


def leaves(record: Record, x: Matrix) -> Array:
    """The leaf that each row reaches."""
    stacked = x.stacked()
    starts = np.arange(len(x)) * x.width
    # Cells are sorted, so one search finds many rows' values. The last cell is a stop.
    cells = np.append(
        np.repeat(starts, np.diff(stacked.indptr)) + stacked.indices, len(x) * x.width
    )
    values = np.append(stacked.data, 0)
    nodes, moving = np.zeros(len(x), dtype=np.intp), np.arange(len(x))
    for _ in record["column"]:
        moving = moving[record["column"][nodes[moving]] != LEAF]
        if not len(moving):
            break
        here = nodes[moving]
        wanted = starts[moving] + record["column"][here]
        found = cells.searchsorted(wanted)
        over = values[found] * (cells[found] == wanted) > record["threshold"][here]
        nodes[moving] = record["children"][here, over.astype(np.intp)]
    return nodes
