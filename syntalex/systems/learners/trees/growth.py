"""Growing a tree. scikit-learn's has no gain ratio, which on words is worth up to four points."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from syntalex.core.arrays import Array, members

LEAF = -1
# Every node weighs every question, and both grow with the examples. So a large word's tree is
# offered only the questions that tell most about its senses.
_MANY_EXAMPLES = 5000
_MOST_QUESTIONS_THEN = 2000
_TOLERANCE = 1e-7


class Grown(NamedTuple):
    """A tree's nodes, each after its parent.

    Attributes:
        questions: What each node asks, or `LEAF`.
        children: Where no and yes lead.
        counts: Its examples of each sense.
    """

    questions: Array
    children: Array
    counts: Array


class _Tally(NamedTuple):
    """How many of a node's examples say yes, for each ``question * senses + sense`` that any does.

    The keys are sorted.
    """

    keys: Array
    counts: Array

    def less(self, part: "_Tally") -> "_Tally":
        counts = self.counts.copy()
        counts[self.keys.searchsorted(part.keys)] -= part.counts
        left = counts > 0
        return _Tally(self.keys[left], counts[left])


class Grower:
    """Splits examples by the question with the best gain over the root of its split's entropy.

    Plain gain spends the examples on common words that tell a little. C4.5's gain ratio, which
    divides by the whole entropy, prefers any pure pair of examples to a broad split. The root
    lies between them, and beats both in cross-validation.
    """

    def __init__(self, replies: csr_array, labels: Array, min_leaf: int) -> None:
        """`replies` has a row for each of the `labels`, and a cell for each yes."""
        self._labels, self._senses, self._min_leaf = labels, int(labels.max()) + 1, min_leaf
        sizes = np.arange(len(labels) + 1)
        self._n_log_n = sizes * np.log(sizes.clip(min=1))
        asked, merits = self._merits(self._tally(replies, sizes[:-1]), np.bincount(labels))
        # Small nodes are full of ties. In this order, what tells most about the whole word wins.
        ranked = np.argsort(-merits.round(6), kind="stable")
        most = _MOST_QUESTIONS_THEN if len(labels) > _MANY_EXAMPLES else None
        self._offered = asked[ranked[np.isfinite(merits[ranked])][:most]]
        self._replies = replies[:, self._offered]
        self._by_question = self._replies.tocsc()

    def grow(self, max_depth: int) -> Grown:
        questions: list[int] = []
        children, counts = [], []
        rows = np.arange(len(self._labels))
        waiting = [(rows, self._tally(self._replies, rows), 0, [LEAF, LEAF], 0)]
        while waiting:
            rows, tally, depth, links, reply = waiting.pop()
            links[reply] = len(questions)
            senses = np.bincount(self._labels[rows], minlength=self._senses)
            best = self._best(tally, senses) if depth < max_depth else LEAF
            questions.append(LEAF if best == LEAF else self._offered[best])
            children.append([LEAF, LEAF])
            counts.append(senses)
            if best == LEAF:
                continue
            says_yes = self._says_yes(best)[rows]
            parts = rows[~says_yes], rows[says_yes]
            # Most splits peel a few examples off. Only those are counted, and they go first, so
            # that few tallies wait.
            small = int(len(parts[1]) < len(parts[0]))
            peeled = self._tally(self._replies, parts[small])
            for side, its in ((1 - small, tally.less(peeled)), (small, peeled)):
                waiting.append((parts[side], its, depth + 1, children[-1], side))
        return Grown(np.array(questions), np.array(children), np.array(counts))

    def _says_yes(self, question: int) -> Array:
        start, end = self._by_question.indptr[question : question + 2]
        says_yes = np.zeros(len(self._labels), dtype=bool)
        says_yes[self._by_question.indices[start:end]] = True
        return says_yes

    def _tally(self, replies: csr_array, rows: Array) -> _Tally:
        owners, cells = members(replies.indptr, rows)
        keys = replies.indices[cells].astype(np.intp) * self._senses + self._labels[rows][owners]
        return _Tally(*np.unique(keys, return_counts=True))

    def _best(self, tally: _Tally, senses: Array) -> int:
        size = senses.sum()
        if senses.max() == size or size < 2 * self._min_leaf:
            return LEAF
        asked, merits = self._merits(tally, senses)
        top = merits.max(initial=0)
        return int(asked[(merits > top - _TOLERANCE).argmax()]) if top > _TOLERANCE else LEAF

    def _merits(self, tally: _Tally, senses: Array) -> tuple[Array, Array]:
        """The tally's questions and their merits: minus infinity if a side would be too small."""
        asked = tally.keys // self._senses
        is_first = np.ones(len(asked), dtype=bool)
        is_first[1:] = asked[1:] != asked[:-1]
        starts, size, n_log_n = np.flatnonzero(is_first), senses.sum(), self._n_log_n
        yes, totals = np.add.reduceat(tally.counts, starts), senses[tally.keys % self._senses]
        # The gain is the split's entropy less what is left of it within the senses.
        entropy = n_log_n[size] - n_log_n[yes] - n_log_n[size - yes]
        within = n_log_n[totals] - n_log_n[tally.counts] - n_log_n[totals - tally.counts]
        gains = entropy - np.add.reduceat(within, starts)
        allowed = np.minimum(yes, size - yes) >= self._min_leaf
        merits = np.divide(gains, np.sqrt(entropy), np.full(len(yes), -np.inf), where=allowed)
        return asked[starts], merits
