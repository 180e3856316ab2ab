"""Which occurrence would teach a model most."""

from collections.abc import Sequence

import numpy as np

from syntalex.core.arrays import Array, row_leads, unit_rows
from syntalex.core.corpus import Instance
from syntalex.scoring.copies import copies
from syntalex.scoring.groups import joined

# What it counts to stand for occurrences that are unlike any that were seen, against doubt.
_VARIETY_WEIGHT = 8.0
# What the labeller could not use, they will seldom want its like of.
_SKIP_WEIGHT = 1.0
# So few stay in the processor's cache.
_ROWS_AT_ONCE = 128


def families_of(instances: Sequence[Instance]) -> Array:
    """A number for each instance, which its near-copies share."""
    texts, starts = [i.document.text for i in instances], [i.start for i in instances]
    # Two mentions in one text are as alike as copies, yet may differ in sense.
    links = [(a, b) for a, b in copies(instances) if texts[a] != texts[b] or starts[a] == starts[b]]
    return joined(links, np.arange(len(instances)))


def doubts_of(probabilities: Array) -> Array:
    """How close each row's two likeliest senses are, from 0 to 1."""
    return np.asarray((1 - row_leads(probabilities)) * (probabilities.shape[1] > 1))


class Picker:
    """Weighs one word's occurrences by the model's doubt, and by how many unfamiliar ones each
    stands for. A sense that no label has yet is such a cluster.

    Args:
        places: What `places_of` gave.
        families: What `families_of` gave.
        doubts: What `doubts_of` gave.
    """

    def __init__(self, places: Array, families: Array, doubts: Array) -> None:
        directions = unit_rows(places).astype(np.float32)
        # Without the copy, NumPy computes one triangle and is slow to mirror it.
        self._likeness = directions @ directions.T.copy()
        self._families, self.doubts = families, doubts
        self.is_open = np.ones(len(places), bool)
        self._covered = np.zeros(len(places), np.float32)
        self._shunned = np.zeros(len(places), np.float32)

    def settle(self, rows: Sequence[int], is_skipped: bool = False) -> None:
        """Take some rows and their near-copies out of the choice."""
        self.is_open &= ~np.isin(self._families, self._families[list(rows)])
        nearest = self._likeness[list(rows)].max(axis=0, initial=0)
        self._covered = np.maximum(self._covered, nearest)
        if is_skipped:
            self._shunned = np.maximum(self._shunned, nearest)

    def variety(self) -> Array:
        gains = np.empty_like(self._covered)
        for start in range(0, len(gains), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            nearer = np.maximum(self._likeness[rows] - self._covered, 0)
            # In cubes, a few that are very close outweigh many that are somewhat close.
            gains[rows] = np.einsum("ij,ij->i", nearer * nearer, nearer)
        return np.asarray(_VARIETY_WEIGHT * np.cbrt(gains / max(len(gains), 1)))

    def worth(self) -> Array:
        """A score for each row, and minus infinity for those that are settled."""
        worth = self.doubts + self.variety() - _SKIP_WEIGHT * self._shunned**2
        return np.where(self.is_open, worth, -np.inf)
