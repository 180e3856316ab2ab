"""From blocks to the matrix that a learner sees."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, hstack

from syntalex.core.arrays import Array, pack_strings, unpack_strings
from syntalex.features.base import BaseFeatureSet, SparseFeatureSet
from syntalex.features.blocks import Block, SparseBlock

#: What was learned about one word, as named arrays.
Record = Mapping[str, Array]

_TINY = 1e-12
# The mean of a few examples is no centre, so this many zero vectors join them.
_CENTRE_PULL = 10


@dataclass(frozen=True, slots=True)
class Matrix:
    """A row for each instance: the sparse feature sets' columns, then the dense ones'."""

    sparse: csr_array
    dense: Array

    def __len__(self) -> int:
        return len(self.dense)

    @property
    def width(self) -> int:
        return int(self.sparse.shape[1] + self.dense.shape[1])

    def dot(self, weights: Array) -> Array:
        """The product with an array that has a row for each column."""
        split = self.sparse.shape[1]
        product = self.sparse @ weights[:split]
        return np.asarray(product + self.dense @ weights[split:] if self.dense.size else product)

    def transposed_dot(self, weights: Array) -> Array:
        """The transpose's product with an array that has a row for each instance."""
        return np.concatenate([self.sparse.T @ weights, self.dense.T @ weights])

    def __getitem__(self, rows: Array) -> Matrix:
        return Matrix(self.sparse[rows], self.dense[rows])

    def stacked(self) -> csr_array:
        """All the columns as one sparse matrix."""
        if not self.dense.size:
            return self.sparse
        return hstack([self.sparse, csr_array(self.dense)], format="csr")


def fit_encoding(
    features: Sequence[BaseFeatureSet], blocks: Sequence[Block], language: str
) -> dict[str, Array]:
    """Learn which columns to keep and how to scale them, from one word's training rows."""
    record = {}
    for number, (feature, block) in enumerate(zip(features, blocks, strict=True)):
        if not isinstance(block, SparseBlock):
            record[f"centre{number}"] = block.sum(axis=0) / (len(block) + _CENTRE_PULL)
            continue
        assert isinstance(feature, SparseFeatureSet)
        scales = feature.fit(block, language) * (block.frequencies() > 0)
        kept = np.flatnonzero(scales)
        kept = kept[np.argsort(block.keys[kept])]
        record[f"keys{number}"] = block.keys[kept]
        record[f"names{number}"] = pack_strings(map(block.names.__getitem__, kept.tolist()))
        if (scales[kept] != 1).any():
            record[f"scales{number}"] = scales[kept].astype(np.float32)
    return record


def encode(
    features: Sequence[BaseFeatureSet], record: Record, blocks: Sequence[Block], scaled: bool
) -> Matrix:
    """Apply a fitted encoding. If `scaled`, each set's part of a row gets the set's weight as its
    length; otherwise features keep their own values, which are mostly 0 or 1.
    """
    height, width = len(blocks[0]), 0
    rows, columns = [np.empty(0, np.intp)], [np.empty(0, np.intp)]
    values, dense = [np.empty(0, np.float32)], [np.empty((height, 0), np.float32)]
    for number, (feature, block) in enumerate(zip(features, blocks, strict=True)):
        if not isinstance(block, SparseBlock):
            # A row of zeros had nothing to read, and says nothing.
            centred = (block - record[f"centre{number}"]) * block.any(axis=1, keepdims=True)
            lengths = np.linalg.norm(centred, axis=1, keepdims=True)
            dense.append(centred * (feature.weight / np.maximum(lengths, _TINY)))
            continue
        keys = record[f"keys{number}"]
        if not len(keys):
            continue
        places, is_there = key_places(keys, block.keys)
        known = is_there[block.columns]
        row, column = block.rows[known], places[block.columns[known]]
        value = np.ones(len(row), np.float32) if block.counted else block.values[known]
        if scaled:
            if (scales := record.get(f"scales{number}")) is not None:
                value = value * scales[column]
            lengths = np.sqrt(np.bincount(row, value * value))
            value = value * (feature.weight / np.maximum(lengths, _TINY))[row]
        rows.append(row)
        columns.append(column + width)
        values.append(value)
        width += len(keys)
    all_rows, all_columns = np.concatenate(rows), np.concatenate(columns)
    # Sorted columns fix the order of every sum, whatever else the block holds.
    order = np.argsort(all_rows * width + all_columns)
    bounds = all_rows[order].searchsorted(np.arange(height + 1))
    arrays = (
        np.concatenate(values, dtype=np.float32)[order],
        all_columns[order].astype(np.int32),
        bounds.astype(np.int32),
    )
    return Matrix(csr_array(arrays, shape=(height, width)), np.concatenate(dense, axis=1))


def key_places(keys: Array, wanted: Array) -> tuple[Array, Array]:
    """Where each wanted key stands among sorted ones, and whether it is there at all."""
    places = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
    return places, keys[places] == wanted if len(keys) else np.zeros(len(wanted), bool)


def column_names(
    features: Sequence[BaseFeatureSet], record: Record
) -> list[tuple[BaseFeatureSet, str]]:
    """The feature set and the name of each column that `encode` gives."""
    named: list[tuple[BaseFeatureSet, str]] = []
    numbered: list[tuple[BaseFeatureSet, str]] = []
    for number, feature in enumerate(features):
        if (centre := record.get(f"centre{number}")) is not None:
            numbered += [(feature, str(index)) for index in range(len(centre))]
        else:
            named += [(feature, name) for name in unpack_strings(record[f"names{number}"])]
    return named + numbered
