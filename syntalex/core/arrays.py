"""Array operations that serve a whole corpus without a loop over instances."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Array = NDArray[Any]

_CELLS_AT_ONCE = 50_000
_VECTORS_AT_ONCE = 1_000


def spread(starts: Array, ends: Array) -> tuple[Array, Array]:
    """Every number in the ranges ``starts[i]:ends[i]``, as ``(i, number)``."""
    lengths = ends - starts
    owners = np.repeat(np.arange(len(starts)), lengths)
    return owners, np.arange(len(owners)) + (ends - np.cumsum(lengths))[owners]


def members(bounds: Array, groups: Array) -> tuple[Array, Array]:
    """`spread` over the chosen groups of a table in which group g is ``bounds[g]:bounds[g+1]``."""
    return spread(bounds[groups], bounds[groups + 1])


def join(left: Array, right: Array) -> tuple[Array, Array]:
    """All pairs of positions ``(i, j)`` with ``left[i] == right[j]``."""
    order = np.argsort(right, kind="stable")
    keys = right[order]
    owners, places = spread(np.searchsorted(keys, left), np.searchsorted(keys, left, "right"))
    return owners, order[places]


def counts(
    rows: Array, columns: Array, shape: tuple[int, int], weights: Array | None = None
) -> csr_array:
    """A sparse matrix in which repeated coordinates add up."""
    return csr_array((np.ones(len(rows)) if weights is None else weights, (rows, columns)), shape)


def row_dots(short: csr_array, short_rows: Array, long: csr_array, long_rows: Array) -> Array:
    """The dot product of each pair of rows, in time that grows with the rows of `short`."""
    long.sum_duplicates()
    dots = np.zeros(len(short_rows))
    for start in range(0, len(dots), _CELLS_AT_ONCE):
        part = slice(start, start + _CELLS_AT_ONCE)
        pairs, cells = members(short.indptr, short_rows[part])
        if len(cells):
            products = short.data[cells] * long[long_rows[part][pairs], short.indices[cells]]
            dots[part] = np.bincount(pairs, products, minlength=len(dots[part]))
    return dots


def shares(scores: Array, groups: Array) -> Array:
    """Scores scaled to sum to 1 in each group; a group of zeros stays zero."""
    return np.asarray(scores / np.maximum(np.bincount(groups, scores), 1e-300)[groups])


def group_maximum(values: Array, groups: Array, size: int) -> Array:
    top = np.full(size, -np.inf)
    np.maximum.at(top, groups, values)
    return top


def row_softmax(scores: Array) -> Array:
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=1, keepdims=True))


def row_leads(shares: Array) -> Array:
    """How far each row's greatest share is ahead of the next, or of zero if it is alone."""
    ranked = np.sort(np.pad(shares, ((0, 0), (2, 0))), axis=1)
    return np.asarray(ranked[:, -1] - ranked[:, -2])


def softmax(scores: Array, groups: Array) -> Array:
    top = group_maximum(scores, groups, groups.max(initial=-1) + 1)
    return shares(np.exp(scores - top[groups]), groups)


def noise(values: Array, seed: int) -> Array:
    """A number from 0 to 1 for each integer, fixed by it and the seed (SplitMix64)."""
    mixed = values.astype(np.uint64) + np.uint64((seed + 1) * 0x9E3779B97F4A7C15 % 2**64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ (mixed >> np.uint64(shift))) * np.uint64(factor)
    return np.asarray((mixed >> np.uint64(11)) / 2.0**53)


def unit_rows(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-9))


def dense_row_dots(one: Array, one_rows: Array, other: Array, other_rows: Array) -> Array:
    """The dot product of each pair of rows."""
    dots = np.zeros(len(one_rows))
    for start in range(0, len(dots), _VECTORS_AT_ONCE):
        part = slice(start, start + _VECTORS_AT_ONCE)
        dots[part] = np.einsum("ij,ij->i", one[one_rows[part]], other[other_rows[part]])
    return dots


def pack_strings(strings: Iterable[str]) -> Array:
    """Strings as one array of bytes, a fraction of their size as objects."""
    return np.frombuffer("\0".join([*strings, ""]).encode(), dtype=np.uint8)


def unpack_strings(packed: Array) -> list[str]:
    return packed.tobytes().decode().split("\0")[:-1]
