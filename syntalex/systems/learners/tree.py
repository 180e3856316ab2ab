"""A decision tree, pruned as C4.5 prunes (Quinlan 1993)."""

import warnings
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from msgspec import Meta
from scipy.sparse import csr_array

from syntalex.core.arrays import Array
from syntalex.features.encoding import Matrix, Record
from syntalex.systems.learners.base import LEARNERS, Learner, one_sense_a_row

LEAF = -1
# C4.5 prunes a subtree unless it saves more than this many expected errors.
_LEAST_SAVING = 0.1
_MANY_EXAMPLES = 5000
_MOST_COLUMNS_THEN = 2000


@LEARNERS.register("tree")
@dataclass(frozen=True)
class Tree(Learner):
    """Splits by information gain, then replaces subtrees whose pessimistic error is no lower.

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
        from sklearn.tree import DecisionTreeClassifier

        grower = DecisionTreeClassifier(
            criterion="entropy",
            min_samples_leaf=self.min_leaf,
            max_depth=self.max_depth,
            random_state=seed,
        )
        rows, labels = one_sense_a_row(x, gold)
        # It warns when most senses are rare, or a column is constant, which is normal here.
        with warnings.catch_warnings(action="ignore"):
            columns = _candidate_columns(rows, labels)
            grown = grower.fit(rows[:, columns], labels).tree_
        counts = np.rint(grown.value[:, 0] * grown.n_node_samples[:, None])
        return _flattened(grown, columns, counts, self._splits_kept(grown, counts))

    def probabilities(self, record: Record, x: Matrix) -> Array:
        return np.asarray(record["shares"][leaves(record, x)], dtype=float)

    def _splits_kept(self, grown: Any, counts: Array) -> Array:
        from scipy.special import betaincinv

        sizes, right = counts.sum(axis=1), counts.max(axis=1)
        # The upper confidence limit of each node's error rate, were it a leaf.
        errors = sizes * betaincinv(sizes - right + 1, right, 1 - self.confidence)
        kept, lows, highs = grown.children_left != LEAF, grown.children_left, grown.children_right
        for node in np.flatnonzero(kept)[::-1].tolist():
            below = errors[lows[node]] + errors[highs[node]]
            kept[node] = below + _LEAST_SAVING < errors[node]
            if kept[node]:
                errors[node] = below
        return np.asarray(kept)


def _candidate_columns(rows: csr_array, labels: Array) -> Array:
    """Every node looks at every column, and both grow with the examples. So a large word's tree
    is offered only the columns that tell most about its senses.
    """
    if len(labels) <= _MANY_EXAMPLES or rows.shape[1] <= _MOST_COLUMNS_THEN:
        return np.arange(rows.shape[1])
    from sklearn.feature_selection import f_classif

    scores = np.nan_to_num(f_classif(rows, labels)[0])
    return np.sort(np.argsort(-scores, kind="stable")[:_MOST_COLUMNS_THEN])


def _flattened(grown: Any, columns: Array, counts: Array, splits: Array) -> Record:
    children = np.column_stack([grown.children_left, grown.children_right])
    reached, shares = np.arange(len(counts)) == 0, counts / counts[0].sum()
    for node in np.flatnonzero(splits).tolist():
        if reached[node]:
            below = children[node]
            reached[below] = True
            # One example's worth of the parent's shares leaves no sense at zero, and breaks ties.
            shares[below] = (counts[below] + shares[node]) / (
                counts[below].sum(axis=1)[:, None] + 1
            )
    renumbered = np.cumsum(reached) - 1
    return {
        "column": np.where(splits, columns[np.maximum(grown.feature, 0)], LEAF)[reached].astype(
            np.int32
        ),
        "threshold": grown.threshold[reached].astype(np.float32),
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
