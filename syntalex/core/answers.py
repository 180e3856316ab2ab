"""Answers: what every model, WordNet method and outside tool produces."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from syntalex.core.arrays import Array, group_maximum, shares
from syntalex.core.corpus import Instance

# Sums taken in another order differ in their last bits; those are still ties.
TIE_TOLERANCE = 1e-12
#: The chance of a sense that its word lacks, for an instance with nothing odd about it.
USUAL_UNKNOWN = 0.035
#: The label of an instance that has none of its word's senses.
NO_SENSE = "none-of-these"


@dataclass(frozen=True, eq=False)
class Answers:
    """A sparse instance-by-sense matrix of weights.

    A row sums to at most 1, and an empty row is unanswered.

    Attributes:
        ids: Each row's instance id.
        words: Each row's word; empty where the answer file had no word column.
        senses: The columns' names, sorted.
        matrix: The weights, of shape ``(len(ids), len(senses))``.
        sources: What answered each row: ``model``, the name of a back-off, or nothing.
        hedged: Whether the weights are themselves the answer, as in an answer file. Otherwise
            they are probabilities, and the answer is the top sense.
        unknown: For each row, the chance that none of its word's senses is right, if that is
            known. The weights suppose that one is.
    """

    ids: Sequence[str]
    words: Sequence[str]
    senses: Sequence[str]
    matrix: csr_array
    sources: Sequence[str]
    hedged: bool = False
    unknown: Array | None = None

    @classmethod
    def from_rows(
        cls,
        ids: Sequence[str],
        words: Sequence[str],
        rows: Sequence[Mapping[str, float]],
        source: str = "model",
    ) -> Answers:
        """Build answers from one ``{sense: weight}`` mapping per instance."""
        senses = sorted({sense for row in rows for sense in row})
        column = {sense: index for index, sense in enumerate(senses)}
        numbers = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
        columns = np.array([column[sense] for row in rows for sense in row], dtype=np.intp)
        weights = np.array([weight for row in rows for weight in row.values()], dtype=float)
        return cls.from_cells(ids, words, senses, numbers, columns, weights, source)

    @classmethod
    def from_tables(
        cls,
        instances: Sequence[Instance],
        tables: Iterable[tuple[Array, Sequence[str], Array]],
        source: str = "model",
    ) -> Answers:
        """Build answers from ``(positions, senses, dense weights)``, one triple per word."""
        tables = list(tables)
        senses = sorted({sense for _, names, _ in tables for sense in names})
        column = {sense: index for index, sense in enumerate(senses)}
        cells = (
            (np.repeat(at, len(names)), np.tile([column[n] for n in names], len(at)), table.ravel())
            for at, names, table in tables
        )
        return cls._from_pieces(instances, senses, cells, source)

    @classmethod
    def from_cells(
        cls,
        ids: Sequence[str],
        words: Sequence[str],
        senses: Sequence[str],
        rows: Array,
        columns: Array,
        weights: Array,
        source: str | Sequence[str] = "model",
    ) -> Answers:
        """Build answers from coordinates. Repeated cells add up, and zeros are left out."""
        kept = weights > 0
        matrix = csr_array(
            (weights[kept], (rows[kept], columns[kept])), shape=(len(ids), len(senses))
        )
        sources = [source] * len(ids) if isinstance(source, str) else source
        answered = np.diff(matrix.indptr).tolist()
        named = [name if count else "" for name, count in zip(sources, answered, strict=True)]
        return cls(ids, words, senses, matrix, named)

    @classmethod
    def gather(
        cls, instances: Sequence[Instance], parts: Iterable[tuple[Array, Answers]]
    ) -> Answers:
        """Put answers to parts of a corpus, each with its positions, back in corpus order."""
        parts = list(parts)
        senses = sorted({sense for _, part in parts for sense in part.senses})
        sources = [""] * len(instances)
        for positions, part in parts:
            for position, source in zip(positions.tolist(), part.sources, strict=True):
                sources[position] = source or sources[position]
        cells = ((at[p.cell_rows], p.cell_columns(senses), p.matrix.data) for at, p in parts)
        gathered = cls._from_pieces(instances, senses, cells, sources)
        if all(part.unknown is None for _, part in parts):
            return gathered
        unknown = np.zeros(len(instances))
        for positions, part in parts:
            unknown[positions[part.answered]] = part.unknown_or_zero[part.answered]
        return replace(gathered, unknown=unknown)

    @classmethod
    def _from_pieces(
        cls,
        instances: Sequence[Instance],
        senses: Sequence[str],
        pieces: Iterable[tuple[Array, Array, Array]],
        source: str | Sequence[str],
    ) -> Answers:
        nothing = np.empty(0, np.intp), np.empty(0, np.intp), np.empty(0)
        rows, columns, weights = map(np.concatenate, zip(nothing, *pieces, strict=True))
        ids, words = [i.id for i in instances], [i.word for i in instances]
        return cls.from_cells(ids, words, senses, rows, columns, weights, source)

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return f"<Answers to {int(self.answered.sum()):,} of {len(self):,} instances>"

    @property
    def answered(self) -> Array:
        """For each row, whether it has an answer."""
        return np.asarray(np.diff(self.matrix.indptr) > 0)

    @property
    def cell_rows(self) -> Array:
        """The row of each stored weight."""
        return np.repeat(np.arange(len(self)), np.diff(self.matrix.indptr))

    def cell_columns(self, senses: Sequence[str]) -> Array:
        """The column of each stored weight among `senses`, which include ours."""
        column = {sense: index for index, sense in enumerate(senses)}
        moved = np.array([column[sense] for sense in self.senses], dtype=np.intp)
        return np.asarray(moved[self.matrix.indices])

    @property
    def unknown_or_zero(self) -> Array:
        return np.zeros(len(self)) if self.unknown is None else self.unknown

    def confidence(self) -> Array:
        """The chance that each row's top sense is right, or 0 where it is unanswered."""
        return np.asarray(self.largest() * (1 - self.unknown_or_zero))

    def largest(self) -> Array:
        """Each row's largest weight."""
        return group_maximum(self.matrix.data, self.cell_rows, len(self)).clip(min=0)

    def best_columns(self) -> Array:
        """Each row's top column, or -1. Of tied senses, the one that sorts first wins."""
        rows = self.cell_rows
        tied = self.matrix.data >= self.largest()[rows] - TIE_TOLERANCE
        first = np.full(len(self), len(self.senses))
        np.minimum.at(first, rows[tied], self.matrix.indices[tied])
        return np.where(self.answered, first, -1)

    def best(self) -> list[str | None]:
        """Each row's top sense, or None. Of tied senses, the one that sorts first wins."""
        return [self.senses[c] if c >= 0 else None for c in self.best_columns().tolist()]

    def top(self) -> Answers:
        """The same answers with each row's whole weight on its top sense."""
        columns = self.best_columns()
        rows = np.flatnonzero(columns >= 0)
        return Answers.from_cells(
            self.ids, self.words, self.senses, rows, columns[rows], np.ones(len(rows)), self.sources
        )

    def probabilities(self) -> list[dict[str, float]]:
        """Each row as ``{sense: weight}``, the heaviest first."""
        order = np.lexsort((self.matrix.indices, -self.matrix.data, self.cell_rows))
        names = [self.senses[column] for column in self.matrix.indices[order].tolist()]
        weights = self.matrix.data[order].tolist()
        bounds = self.matrix.indptr.tolist()
        return [
            dict(zip(names[start:end], weights[start:end], strict=True))
            for start, end in pairwise(bounds)
        ]

    def take(self, rows: Array) -> Answers:
        """The given rows, in the given order."""
        positions = rows.tolist()
        ids, words, sources = (
            [c[r] for r in positions] for c in (self.ids, self.words, self.sources)
        )
        unknown = None if self.unknown is None else self.unknown[rows]
        return Answers(ids, words, self.senses, self.matrix[rows], sources, self.hedged, unknown)

    def reweighted(self, weights: Array) -> Answers:
        """The same cells with new weights, scaled so that each answered row sums to 1."""
        rows = self.cell_rows
        cells = rows, self.matrix.indices, shares(weights, rows)
        changed = Answers.from_cells(self.ids, self.words, self.senses, *cells, self.sources)
        return replace(changed, unknown=self.unknown)

    def with_no_sense_as_unknown(self) -> Answers:
        """The same answers, with what was given to `NO_SENSE` moved into `unknown`."""
        if NO_SENSE not in self.senses:
            return self
        weights, is_none = self.matrix.data, self.matrix.indices == self.senses.index(NO_SENSE)
        chances = np.bincount(self.cell_rows, weights * is_none, len(self))
        unknown = 1 - (1 - chances) * (1 - self.unknown_or_zero)
        # A word that has no other label keeps that answer, and is not left unanswered.
        is_alone = np.diff(self.matrix.indptr)[self.cell_rows] == 1
        return replace(self.reweighted(weights * (is_alone | ~is_none)), unknown=unknown)

    def confident(self, threshold: float) -> Answers:
        """Leave unanswered the rows whose `confidence` is under `threshold`."""
        rows = self.cell_rows
        weights = self.matrix.data * (self.confidence() >= threshold)[rows]
        cells = rows, self.matrix.indices, weights
        kept = Answers.from_cells(self.ids, self.words, self.senses, *cells, self.sources)
        return replace(kept, hedged=self.hedged, unknown=self.unknown)
