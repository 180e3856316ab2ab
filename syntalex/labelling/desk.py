"""One word in the labelling loop: what to read of it next, and what to offer."""

from collections.abc import Collection
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import compress, islice
from typing import NamedTuple

import numpy as np

from syntalex.core.arrays import Array
from syntalex.core.corpus import Instance
from syntalex.labelling.kit import Kit
from syntalex.labelling.ledger import AT_RANDOM, IN_A_GROUP, Decided
from syntalex.labelling.occurrences import SAMPLE, Pool
from syntalex.labelling.sheet import Sheet

# The first sheet is small, so that the labeller need not wait.
_FIRST_SIZE, _GROWTH = 40, 5
_SWEPT_AT_ONCE, _MOST_KEPT = 1000, 300
# One occurrence in so many is kept for random draws, which start once the senses have been met.
_RANDOM_EVERY, _LABELS_BEFORE_DRAWS = 5, 10
_BEST_FEW = 5


class Urgency(IntEnum):
    """How much a desk needs a new sheet."""

    NONE = 0
    #: More of the pool can be looked through.
    SWEEP = 1
    #: The sheet lacks labels, senses or part of its sample.
    STALE = 2
    #: It has nothing to offer, or soon will have nothing.
    EMPTY = 3


class Offer(NamedTuple):
    """An occurrence to label, why it was chosen, and the model's probabilities for it."""

    key: str
    instance: Instance
    chosen: str
    probabilities: dict[str, float]


class _Opinion(NamedTuple):
    """What the model makes of a sheet, given some decisions."""

    sheet: Sheet
    decided: Decided
    senses: list[str]
    probabilities: Array
    worth: Array
    doubts: Array

    @classmethod
    def of(cls, sheet: Sheet, decided: Decided) -> "_Opinion":
        senses, probabilities = sheet.guesses(decided)
        picker = sheet.picker(decided, probabilities)
        return cls(sheet, decided, senses, probabilities, picker.worth(), picker.doubts)

    @property
    def closed(self) -> set[str]:
        return set(compress(self.sheet.keys, np.isinf(self.worth)))


@dataclass
class Desk:
    """Its sheet has a random sample, all that was decided, and the best of what was swept.

    One thread calls `read`, while others may ask for offers.
    """

    word: str
    pool: Pool
    sheet: Sheet | None = None
    #: How many of the pool's occurrences have been looked at.
    swept: int = 0
    _size: int = 0
    _pooled: int = 0
    _labels_when_swept: int = 0
    _copies: set[str] = field(default_factory=set)
    _opinion: _Opinion | None = None
    _tested: tuple[Sheet, Decided, list[bool]] | None = None

    def urgency(self, decided: Decided, is_pool_whole: bool) -> Urgency:
        pool, sheet, opinion = self.pool.words.get(self.word, {}), self.sheet, self._opinion
        pooled = len(pool)
        if not sheet:
            return Urgency.EMPTY if pooled or decided.labels else Urgency.NONE
        is_short = opinion and np.isfinite(opinion.worth).sum() < _FIRST_SIZE / 2
        if is_short and set(pool) - self._closed(decided) - {*sheet.keys}:
            return Urgency.EMPTY
        if sheet.senses != decided.senses or not decided.settled <= sheet.instances.keys():
            return Urgency.STALE
        if self._size < min(SAMPLE, pooled) or (is_pool_whole and pooled != self._pooled):
            return Urgency.STALE
        # What was dull to an early model may be of use to a later one.
        has_learned = pooled > SAMPLE and len(decided.labels) > 2 * self._labels_when_swept + 20
        is_due = is_pool_whole and (self.swept < pooled or has_learned)
        return Urgency.SWEEP if is_due else Urgency.NONE

    def read(self, kit: Kit, decided: Decided, sweeps: bool) -> None:
        """Make a new sheet. If it `sweeps`, more are read, of which only the best are kept."""
        pool, order = self.pool.words.get(self.word, {}), self.pool.shuffled(self.word)
        if sweeps and self.swept >= len(order):
            self.swept, self._labels_when_swept = SAMPLE, len(decided.labels)
        size, closed = min(self._size * _GROWTH or _FIRST_SIZE, SAMPLE), self._closed(decided)
        sample = list(islice((key for key in order if key not in closed), size))
        more = order[self.swept : self.swept + _SWEPT_AT_ONCE] if sweeps else []
        keys = [*sample, *more, *(self.sheet.keys if self.sheet else ()), *decided.settled]
        if not keys:
            self.sheet = self._opinion = None
            return
        known = (self.sheet.instances if self.sheet else {}) | decided.skips | decided.labels
        sheet = Sheet.read(kit, {key: pool.get(key) or known[key] for key in keys}, decided.senses)
        opinion, needed = _Opinion.of(sheet, decided), {*sample, *decided.settled}
        best = (
            sheet.keys[row] for row in np.argsort(-opinion.worth) if opinion.worth[row] > -np.inf
        )
        self._copies |= opinion.closed - decided.settled
        self.sheet = sheet.only(
            [*needed, *islice((k for k in best if k not in needed), _MOST_KEPT)]
        )
        self.swept = self.swept + len(more) if sweeps else max(self.swept, min(size, len(order)))
        self._size, self._pooled = size, len(order)
        self.opinion(decided)

    def forget_copies(self) -> None:
        """For when a decision is taken back, which frees its near-copies."""
        self._copies, self._pooled = set(), -1

    def _closed(self, decided: Decided) -> set[str]:
        """As much of `closed` as is known without learning anew."""
        opinion = self._opinion
        on_sheet = opinion.closed if opinion and opinion.decided is decided else ()
        return {*decided.settled, *self._copies, *on_sheet}

    def opinion(self, decided: Decided) -> _Opinion | None:
        sheet, opinion = self.sheet, self._opinion
        if sheet and not (opinion and opinion.sheet is sheet and opinion.decided is decided):
            opinion = self._opinion = _Opinion.of(sheet, decided)
        return opinion

    def closed(self, decided: Decided) -> set[str]:
        """What was labelled or skipped, and the near-copies of that."""
        self.opinion(decided)
        return self._closed(decided)

    def promise(self, decided: Decided) -> float:
        """What its next few labels would be worth."""
        opinion = self.opinion(decided)
        best = np.sort(opinion.worth)[-_BEST_FEW:] if opinion else np.empty(0)
        return float(best[np.isfinite(best)].mean()) if np.isfinite(best).any() else -np.inf

    def offer(
        self, decided: Decided, taken: Collection[str], is_pool_whole: bool, at_random: bool
    ) -> Offer | None:
        """The next occurrence, other than those that are `taken` by other windows."""
        if not (opinion := self.opinion(decided)):
            return None
        keys, worth = opinion.sheet.keys, opinion.worth.copy()
        worth[opinion.sheet.rows_of(taken)] = -np.inf
        is_open = np.isfinite(worth)
        # Were these open to the picker, what it left for the draws would be the easy ones.
        is_reserved = np.array([int(key[-4:], 16) % _RANDOM_EVERY == 0 for key in keys])
        is_sample = is_pool_whole and self._pooled == len(self.pool.words.get(self.word, ()))
        singly = len(decided.labels) - len(decided.keys_chosen(IN_A_GROUP))
        drawn = len(decided.keys_chosen(AT_RANDOM))
        is_due = at_random or drawn * _RANDOM_EVERY <= singly - _LABELS_BEFORE_DRAWS
        draws, picks = np.flatnonzero(is_open & is_reserved), is_open & ~is_reserved
        if len(draws) and is_sample and (is_due or not picks.any()):
            return _offer(opinion, int(draws[0]), AT_RANDOM)
        if not is_open.any():
            return None
        row = int(np.where(picks if picks.any() else is_open, worth, -np.inf).argmax())
        return _offer(opinion, row, "doubt" if opinion.doubts[row] > 1 / 2 else "variety")

    def probabilities(self, decided: Decided, key: str) -> dict[str, float]:
        """The model's, or none for an occurrence that is not on the sheet."""
        opinion = self.opinion(decided)
        rows = opinion.sheet.rows_of([key]) if opinion else []
        return _offer(opinion, rows[0], "").probabilities if opinion and rows else {}

    def is_tested(self, decided: Decided) -> bool:
        return not (self.sheet and decided.keys_chosen(AT_RANDOM)) or (
            self._tested is not None
            and self._tested[0] is self.sheet
            and self._tested[1] is decided
        )

    def test(self, decided: Decided) -> None:
        if sheet := self.sheet:
            self._tested = sheet, decided, sheet.tested(decided)

    def results(self, decided: Decided) -> list[bool]:
        """What `test` last found for each random draw."""
        return self._tested[2] if self._tested and decided.keys_chosen(AT_RANDOM) else []


def _offer(opinion: _Opinion, row: int, chosen: str) -> Offer:
    key, shares = opinion.sheet.keys[row], opinion.probabilities[row].tolist()
    return Offer(
        key, opinion.sheet.instances[key], chosen, dict(zip(opinion.senses, shares, strict=True))
    )
