"""What a combiner is, and the table of them."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

import numpy as np

from syntalex.core.answers import Answers
from syntalex.core.arrays import Array
from syntalex.core.errors import ConfigError
from syntalex.core.key import Key
from syntalex.core.registry import Registry
from syntalex.words.alignment import RowIndex, Rows, align

_MEMBERS_AT_ONCE = 16


class Combiner(ABC):
    name: ClassVar[str]

    @abstractmethod
    def combine(self, members: Sequence[Answers], weights: Sequence[float]) -> Answers:
        """Combine answers that have the same rows in the same order."""


COMBINERS: Registry[Combiner] = Registry(
    "combiner", "syntalex.evaluation.combiners", "syntalex.scoring.combiners"
)


def combine(
    members: Sequence[Answers], method: str = "sum", weights: Sequence[float] | None = None
) -> Answers:
    """Combine answers, which may cover different instances in different orders.

    Args:
        members: Each system's answers.
        method: ``sum``, ``vote`` or ``rank``.
        weights: A weight for each member; equal by default.
    """
    weights = [1.0] * len(members) if weights is None else list(weights)
    if not members or len(weights) != len(members):
        raise ConfigError(f"there are {len(members)} members and {len(weights)} weights")
    if not all(0 < weight < math.inf for weight in weights):
        raise ConfigError(f"weights must be positive numbers, not {weights}")
    if any(m.ids != members[0].ids or m.words != members[0].words for m in members):
        rows = _all_rows(members)
        members = [aligned(member, rows) for member in members]
    return with_unknown(COMBINERS.get(method)().combine(members, weights), members, weights)


def with_unknown(
    combined: Answers, members: Sequence[Answers], weights: Sequence[float]
) -> Answers:
    """The members that tell of unknown senses, and answer a row, share its figure."""
    votes = [
        w * m.answered * (m.unknown is not None) for m, w in zip(members, weights, strict=True)
    ]
    if not np.any(votes):
        return combined
    unknown = sum(vote * m.unknown_or_zero for m, vote in zip(members, votes, strict=True))
    return replace(combined, unknown=unknown / np.maximum(sum(votes), 1e-12))


def aligned(answers: Answers, rows: Rows) -> Answers:
    """The answers in the order of `rows`, such as a key's. Missing ones are unanswered."""
    return reordered(answers, rows, align(rows, answers))


def reordered(answers: Answers, rows: Rows, matches: Sequence[int]) -> Answers:
    """Like `aligned`, for a caller that already has what `align` gives."""
    found = np.array(matches, dtype=np.intp)
    present = np.flatnonzero(found >= 0)
    part, sources = answers.take(found[present]), [""] * len(found)
    for position, source in zip(present.tolist(), part.sources, strict=True):
        sources[position] = source
    cells = present[part.cell_rows], part.matrix.indices, part.matrix.data
    return Answers.from_cells(rows.ids, rows.words, answers.senses, *cells, sources)


def pooled(members: Sequence[Answers], values: Sequence[Array]) -> Answers:
    """Add up, cell by cell, a value for each stored weight of each member."""
    if len(members) > _MEMBERS_AT_ONCE:
        # The cells of hundreds of members would take many times the memory of their total.
        half = len(members) // 2
        members = [pooled(members[:half], values[:half]), pooled(members[half:], values[half:])]
        values = [member.matrix.data for member in members]
    senses = sorted({sense for member in members for sense in member.senses})
    sources = [
        next(filter(None, names), "") for names in zip(*(m.sources for m in members), strict=True)
    ]
    rows = np.concatenate([member.cell_rows for member in members])
    columns = np.concatenate([member.cell_columns(senses) for member in members])
    cells = rows, columns, np.concatenate(values)
    return Answers.from_cells(members[0].ids, members[0].words, senses, *cells, sources)


def _all_rows(members: Sequence[Answers]) -> Rows:
    rows: dict[tuple[str, str], None] = {}
    for member in members:
        index = RowIndex([word for word, _ in rows], [id_ for _, id_ in rows])
        pairs = zip(member.words, member.ids, strict=True)
        rows.update(dict.fromkeys(pair for pair in pairs if index.find(*pair) < 0))
    return Key([id_ for _, id_ in rows], [word for word, _ in rows], [()] * len(rows))
