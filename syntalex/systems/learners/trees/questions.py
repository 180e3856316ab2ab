"""A matrix's columns as yes-or-no questions."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from syntalex.core.arrays import Array, spread

_MOST_THRESHOLDS = 16
# Each threshold repeats the cells beyond it, so a large matrix gets fewer.
_CELLS_AFFORDED = 8_000_000


class Questions(NamedTuple):
    """Each asks whether a column's value lies beyond a threshold, as seen from zero. So an empty
    cell always says no, and the replies are as sparse as the matrix.

    Attributes:
        columns: Each question's column.
        thresholds: Its threshold, which is negative where it asks for lower values.
        replies: Of shape (rows, questions), with a cell for each yes.
    """

    columns: Array
    thresholds: Array
    replies: csr_array

    @classmethod
    def about(cls, matrix: csr_array) -> "Questions":
        """One for a column of presence. A graded one gets thresholds at quantiles of its values."""
        if (matrix.data == 1).all():
            return cls(np.arange(matrix.shape[1]), np.full(matrix.shape[1], 0.5), matrix)
        cells = matrix.tocoo()
        cells.eliminate_zeros()
        # A side is a column's values of one sign, here sorted outwards from zero.
        sides, sizes = 2 * cells.col.astype(np.intp) + (cells.data < 0), np.abs(cells.data)
        order = np.lexsort((sizes, sides))
        sides, sizes = sides[order], sizes[order].astype(float)
        starts, ends = sides.searchsorted(sides), sides.searchsorted(sides, "right")
        places = np.arange(len(sides))
        inner = np.where(places == starts, 0, np.roll(sizes, 1))
        steps = np.flatnonzero(sizes > inner)
        most = np.clip(_CELLS_AFFORDED // max(len(sides), 1), 2, _MOST_THRESHOLDS)
        quantiles = (steps - starts[steps]) * most // (ends - starts)[steps]
        cuts = steps[np.unique(sides[steps] * most + quantiles, return_index=True)[1]]
        asked, beyond = spread(cuts, ends[cuts])
        replies = csr_array(
            (np.ones(len(asked), bool), (cells.row[order][beyond], asked)),
            shape=(matrix.shape[0], len(cuts)),
        )
        signs = 1 - 2 * (sides[cuts] % 2)
        return cls(sides[cuts] // 2, signs * (inner[cuts] + sizes[cuts]) / 2, replies)
