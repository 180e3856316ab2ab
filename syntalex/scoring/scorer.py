"""Senseval scoring, equal to scorer2's."""

import os
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from operator import eq

import numpy as np

from syntalex.core.answers import Answers
from syntalex.core.arrays import Array
from syntalex.core.corpus import Instance
from syntalex.core.errors import ConfigError, DataError, counted, examples, log
from syntalex.core.files import PathLike
from syntalex.core.key import Key
from syntalex.core.sensemap import SenseMap
from syntalex.formats.reading import as_instances, read_key
from syntalex.scoring.combiners.base import aligned, reordered
from syntalex.words.alignment import align, as_field
from syntalex.words.joining import have_lookalikes, joined_labels

GRAINS = ("fine", "mixed", "coarse")


@dataclass(frozen=True, eq=False)
class Score:
    """A score, with what each instance added to it.

    Attributes:
        key: The instances that were scored.
        credits: What each one earned, from 0 to 1.
        attempts: How much weight each one was given, from 0 to 1.
    """

    key: Key = field(repr=False)
    credits: Array = field(repr=False)
    attempts: Array = field(repr=False)

    @property
    def correct(self) -> float:
        return float(self.credits.sum())

    @property
    def attempted(self) -> float:
        return float(self.attempts.sum())

    @property
    def total(self) -> int:
        return len(self.credits)

    @property
    def precision(self) -> float:
        """The score over what was attempted."""
        return self.correct / self.attempted if self.attempted else 0.0

    @property
    def recall(self) -> float:
        """The score over all instances: the accuracy."""
        return self.correct / self.total if self.total else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.correct / (self.attempted + self.total) if self.total else 0.0

    def as_dict(self) -> dict[str, float]:
        names = ("precision", "recall", "f1", "correct", "attempted", "total")
        return {name: getattr(self, name) for name in names}

    def __repr__(self) -> str:
        return (
            f"precision {self.precision:.1%}, recall {self.recall:.1%}, F1 {self.f1:.1%} "
            f"({self.correct:,.2f} correct of {self.attempted:,.2f} attempted, "
            f"{self.total:,} in all)"
        )


def score(
    answers: Answers,
    key: Key | Iterable[Instance] | PathLike,
    sense_map: SenseMap | None = None,
    grain: str = "fine",
    minimal: bool = False,
) -> Score:
    """Score answers. A model's answer is its top sense; a file's is the weights that it gives.

    Args:
        answers: The answers.
        key: A key, its file, or labelled instances.
        sense_map: The sense hierarchy, which the mixed and coarse grains need.
        grain: ``fine``, ``mixed`` or ``coarse``.
        minimal: Score only the instances that have one gold sense.
    """
    if not isinstance(answers, Answers):
        raise DataError(
            "expected what `model.answer` or `read_answers` gives, not a list of senses"
        )
    scorer = Scorer(spelled_like(as_key(key), [answers]), sense_map, grain)
    given = scorer.aligned(answers if answers.hedged else answers.top())
    attempts = np.bincount(given.cell_rows, given.matrix.data, len(given))
    kept = [row for row, gold in enumerate(scorer.golds) if not minimal or len(gold) == 1]
    return Score(scorer.key.take(kept), scorer.weighted_credits(given)[kept], attempts[kept])


class Scorer:
    """A key at one grain.

    Attributes:
        key: The instances to be answered.
        rename: Gives the name under which a sense is compared.
        golds: Each instance's gold senses, under those names.
    """

    def __init__(self, key: Key, sense_map: SenseMap | None = None, grain: str = "fine") -> None:
        self.key, self.sense_map, self.grain = key, sense_map, grain
        self.rename = cache(sense_renamer(sense_map, grain))
        numbers = {senses: number for number, senses in enumerate(dict.fromkeys(key.senses))}
        distinct = [tuple(dict.fromkeys(map(self.rename, senses))) for senses in numbers]
        self.golds = [distinct[numbers[senses]] for senses in key.senses]
        self._numbers = np.array([numbers[senses] for senses in key.senses], dtype=np.intp)
        credit = sense_map.mixed_credit if grain == "mixed" and sense_map else eq

        @cache
        def share(number: int, sense: str) -> float:
            return min(1.0, sum(credit(self.rename(sense), gold) for gold in distinct[number]))

        self._share = share

    def aligned(self, answers: Answers) -> Answers:
        """The answers in the key's order."""
        matches = align(self.key, answers)
        if max(matches, default=-1) < 0:
            raise DataError(
                f"no answer matches the key: the answers are for {_first_rows(answers)}, "
                f"and the key is for {_first_rows(self.key)}"
            )
        return reordered(answers, self.key, matches)

    def cell_credits(self, rows: Array, columns: Array, senses: Sequence[str]) -> Array:
        """What a whole weight on each of these cells earns."""
        width = max(len(senses), 1)
        cases, case_of = np.unique(self._numbers[rows] * width + columns, return_inverse=True)
        shares = [self._share(case // width, senses[case % width]) for case in cases.tolist()]
        return np.array(shares, dtype=float)[case_of]

    def weighted_credits(self, answers: Answers) -> Array:
        """The weight that each row puts on its gold senses."""
        rows, matrix = answers.cell_rows, answers.matrix
        earned = matrix.data * self.cell_credits(rows, matrix.indices, answers.senses)
        return np.minimum(np.bincount(rows, earned, len(answers)), 1.0)

    def credits(self, answers: Answers) -> Array:
        """What each row's top sense earns: 1 or 0, or a fraction at the mixed grain."""
        columns, credits = answers.best_columns(), np.zeros(len(answers))
        rows = np.flatnonzero(columns >= 0)
        credits[rows] = self.cell_credits(rows, columns[rows], answers.senses)
        return credits


def spelled_like(key: Key, systems: Collection[Answers]) -> Key:
    """The key with its labels spelled as the systems spell them. WordNet's keys stay as they
    are, since scorer2 compares them exactly.
    """
    if not have_lookalikes(*set(key.senses), *(answers.senses for answers in systems)):
        return key
    answered: dict[str, set[str]] = {}
    for answers in systems:
        for word, row in zip(key.words, aligned(answers, key).probabilities(), strict=True):
            answered.setdefault(word, set()).update(s for s in row if "%" not in s)
    return replace(key, senses=joined_labels(key.words, key.senses, answered))


def unused_ids(answers: Answers, matches: Iterable[int]) -> list[str]:
    """The ids of the answers that `align` did not match."""
    used = set(matches)
    return [id_ for row, id_ in enumerate(answers.ids) if row not in used]


def note_unused(answers: Answers, key: Key) -> None:
    """Tell of the answers that scoring passes over."""
    if unused := unused_ids(answers, align(key, answers)):
        count = counted(len(unused), "answer")
        ids = examples(dict.fromkeys(unused))
        log.warning(f"Did not score {count}, repeated or not in the key: {ids}")


def as_key(key: Key | Iterable[Instance] | PathLike) -> Key:
    if isinstance(key, str | os.PathLike):
        return read_key(key)
    key = key if isinstance(key, Key) else Key.of(as_instances(key, all_rows=True))
    if not key:
        raise DataError("there are no gold senses to score against; give the data's key")
    return key


def sense_renamer(sense_map: SenseMap | None, grain: str) -> Callable[[str], str]:
    """A function that gives the name under which a sense is compared at this grain."""
    if grain not in GRAINS:
        raise ConfigError(f"the grain must be one of {', '.join(GRAINS)}, not {grain!r}")
    if grain != "fine" and sense_map is None:
        raise ConfigError(f"{grain} scoring needs a sense map")
    if grain == "coarse" and sense_map:
        return lambda sense: sense_map.coarse(as_field(sense))
    return as_field


def _first_rows(rows: Answers | Key) -> str:
    pairs = zip(rows.words, rows.ids, strict=True)
    return examples((f"{word} {id_}".strip() for word, id_ in pairs), most=2) or "nothing"
