"""Senseval scoring, equal to scorer2's."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import numpy as np

from syntalex.core.answers import Answers, Array
from syntalex.core.corpus import Instance
from syntalex.core.errors import ConfigError, DataError, examples
from syntalex.core.key import Key, align, as_field
from syntalex.core.sensemap import SenseMap
from syntalex.evaluation.combiners.base import aligned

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
    key: Key | Iterable[Instance],
    sense_map: SenseMap | None = None,
    grain: str = "fine",
    minimal: bool = False,
) -> Score:
    """Score answers. A model's answer is its top sense; a file's is the weights that it gives.

    Args:
        answers: The answers.
        key: A key, or labelled instances.
        sense_map: The sense hierarchy, which the mixed and coarse grains need.
        grain: ``fine``, ``mixed`` or ``coarse``.
        minimal: Score only the instances that have one gold sense.
    """
    key = as_key(key)
    if max(align(key, answers), default=-1) < 0:
        raise DataError(
            f"no answer matches the key: the answers are for {_first_rows(answers)}, "
            f"and the key is for {_first_rows(key)}"
        )
    rename = sense_renamer(sense_map, grain)
    given = aligned(answers if answers.hedged else answers.top(), key)
    names = [rename(sense) for sense in given.senses]
    golds = [{rename(sense) for sense in senses} for senses in key.senses]
    cells = zip(given.cell_rows.tolist(), given.matrix.indices.tolist(), strict=True)
    if grain == "mixed" and sense_map:
        credit = sense_map.mixed_credit
        shares = [min(1, sum(credit(names[c], gold) for gold in golds[r])) for r, c in cells]
    else:
        shares = [names[column] in golds[row] for row, column in cells]
    earned = np.bincount(given.cell_rows, given.matrix.data * shares, minlength=len(key))
    attempts = np.bincount(given.cell_rows, given.matrix.data, minlength=len(key))
    kept = [row for row, gold in enumerate(golds) if not minimal or len(gold) == 1]
    return Score(key.take(kept), np.minimum(earned[kept], 1), attempts[kept])


def as_key(key: Key | Iterable[Instance]) -> Key:
    key = key if isinstance(key, Key) else Key.of(key)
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
