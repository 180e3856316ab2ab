"""One feature set's values for one word's instances."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np
from xxhash import xxh3_64_intdigest

from syntalex.core.arrays import Array, members, pack_strings, unpack_strings


@dataclass(frozen=True, slots=True)
class SparseBlock:
    """Rows of named values, in compressed sparse row form.

    Attributes:
        bounds: Where each row starts in `columns` and `values`, and where the last one ends.
        columns: The column of each value.
        values: The values.
        counted: Whether the values are counts, of which learners see only the presence.
        keys: A 64-bit hash of each column's name, by which a model finds its columns.
        packed_names: The columns' names.
    """

    bounds: Array
    columns: Array
    values: Array
    counted: bool
    keys: Array
    packed_names: Array

    @classmethod
    def build(cls, rows: Iterable[Iterable[str] | dict[str, float]]) -> SparseBlock:
        """Build a block from each row's names, or from each row's values by name."""
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        columns: list[int] = []
        values: list[float] = []
        bounds = [0]
        for row in rows:
            columns += map(numbers.__getitem__, row)
            if isinstance(row, dict):
                values += [1.0] * (bounds[-1] - len(values))
                values += row.values()
            bounds.append(len(columns))
        keys, packed = np.fromiter(map(name_key, numbers), np.uint64), pack_names(numbers)
        starts, indices = np.array(bounds), np.array(columns, dtype=np.int32)
        if values:
            values += [1.0] * (len(columns) - len(values))
            return cls(starts, indices, np.array(values, dtype=np.float32), False, keys, packed)
        width = max(len(keys), 1)
        row_offsets = np.arange(len(starts)) * width
        cells, counts = np.unique(
            np.repeat(row_offsets[:-1], starts[1:] - starts[:-1]) + indices, return_counts=True
        )
        starts, indices = np.searchsorted(cells, row_offsets), (cells % width).astype(np.int32)
        return cls(starts, indices, counts.astype(np.float32), True, keys, packed)

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @property
    def size(self) -> int:
        return len(self.values)

    @property
    def names(self) -> list[str]:
        return unpack_strings(self.packed_names)

    @property
    def rows(self) -> Array:
        """The row of each value."""
        return np.repeat(np.arange(len(self)), self.bounds[1:] - self.bounds[:-1])

    def totals(self) -> Array:
        """Each column's sum."""
        return np.bincount(self.columns, self.values, minlength=len(self.keys))

    def frequencies(self) -> Array:
        """The number of rows that have each column."""
        return np.bincount(self.columns, minlength=len(self.keys))

    def __getitem__(self, rows: Array | Sequence[int]) -> SparseBlock:
        """Some rows, with all the columns."""
        owners, cells = members(self.bounds, np.asarray(rows, np.intp))
        bounds = np.searchsorted(owners, np.arange(len(rows) + 1))
        return replace(self, bounds=bounds, columns=self.columns[cells], values=self.values[cells])


def name_key(name: str) -> int:
    return xxh3_64_intdigest(name.encode())


def pack_names(names: Collection[str]) -> Array:
    """A name may hold the character that parts packed strings."""
    packed = pack_strings(names)
    if np.count_nonzero(packed == 0) == len(names):
        return packed
    return pack_strings(name.replace("\0", " ") for name in names)


#: Named sparse columns, or a dense float32 array with a row for each instance.
Block = SparseBlock | Array
