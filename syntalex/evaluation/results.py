"""The instances that systems are judged on, and how one system did on them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from xxhash import xxh3_64_hexdigest

from syntalex.core.answers import Answers
from syntalex.core.arrays import Array
from syntalex.core.corpus import Instance
from syntalex.core.errors import counted
from syntalex.core.version import __version__
from syntalex.reports.sections import Cell, Difference, Interval, PValue
from syntalex.scoring.calibration import calibration_error, has_distributions
from syntalex.scoring.scorer import Scorer
from syntalex.scoring.significance import Contrast, accuracy_interval, family, paired_tests
from syntalex.scoring.slices import Slices

CONTRAST_COLUMNS = ("Difference", "95% interval", "p")


class GoldStandard:
    """A key with its texts, where they are known. Repeated runs list an instance again.

    Attributes:
        scorer: The key, at its grain.
        instances: Each row's instance, or None.
        slices: The parts that figures are given for.
        seed: The seed of the intervals and tests.
        sizes: The number of different instances in each slice.
    """

    def __init__(
        self,
        scorer: Scorer,
        instances: Sequence[Instance | None],
        seed: int = 0,
        positions: Array | None = None,
    ) -> None:
        """Rows with the same number in `positions` are one instance."""
        self.scorer, self.instances, self.seed = scorer, instances, seed
        self.slices = Slices(scorer.key, instances)
        numbers = np.arange(len(scorer.key)) if positions is None else positions
        _, self._units, self._times = np.unique(numbers, return_inverse=True, return_counts=True)
        shares = self.slices.means(1 / self._times[self._units])
        self.sizes: list[int] = np.rint(shares * self.slices.sizes).astype(int).tolist()

    def __str__(self) -> str:
        grain = "" if self.scorer.grain == "fine" else f", {self.scorer.grain} grain"
        words = counted(len(self.slices.words), "word")
        return f"{counted(self.sizes[0], 'instance')} of {words}{grain}"

    def signature(self, **settings: object) -> str:
        """What a run depended on, in one line."""
        sense_map, grain = self.scorer.sense_map, self.scorer.grain
        if sense_map and grain != "fine":
            grain += f"#{fingerprint(sorted(sense_map.ancestors.items()))}"
        named = {"syntalex": __version__, **settings, "seed": self.seed, "grain": grain}
        return "|".join(f"{name}:{value}" for name, value in named.items() if value is not None)

    def result(self, name: str, answers: Answers, weight: float = 1.0) -> Result:
        """Judge answers that are in the key's order."""
        credits = self.scorer.credits(answers)
        return Result(self, name, answers, weight, credits, self.slices.means(credits))

    def contrasts(self, pairs: Iterable[tuple[Result, Result]]) -> list[Contrast]:
        """How far the first of each pair is ahead, corrected for their number."""
        return family(self.paired_tests((a.credits - b.credits)[None]) for a, b in pairs)

    def paired_tests(self, gaps: Array) -> Array:
        """Test rows of differences in credit. An instance counts once, however often run."""
        if self.sizes[0] < len(self._units):
            scale = self.sizes[0] / len(self._units)
            gaps = np.array([np.bincount(self._units, row) * scale for row in gaps])
        return paired_tests(gaps, self.seed)

    def senses(self) -> dict[str, list[str]]:
        """Each word's gold senses."""
        golds, slices = self.scorer.key.senses, self.slices
        return {
            word: sorted({sense for row in slices.rows(slice_) for sense in golds[row]})
            for word, slice_ in slices.words.items()
        }


@dataclass(frozen=True, eq=False)
class Result:
    """One system's answers, judged by their top senses.

    Attributes:
        weight: Its weight in sums.
        credits: What each row earned.
        accuracies: The accuracy in each slice.
    """

    standard: GoldStandard
    name: str
    answers: Answers
    weight: float
    credits: Array
    accuracies: Array

    @property
    def accuracy(self) -> float:
        return float(self.accuracies[0])

    @property
    def interval(self) -> tuple[float, float]:
        return accuracy_interval(self.accuracy, self.standard.sizes[0])

    def as_dict(self) -> dict[str, Any]:
        weighs = has_distributions(self.answers)
        return {
            "accuracy": self.accuracy,
            "interval": self.interval,
            "word_accuracy": self.standard.slices.word_mean(self.accuracies),
            "answered": float(self.answers.answered.mean()),
            "calibration_error": calibration_error(self.answers, self.credits) if weighs else None,
        }


def contrast_cells(contrast: Contrast) -> list[Cell]:
    interval = Interval(*contrast.interval, signed=True)
    return [Difference(contrast.difference), interval, PValue(contrast.p_corrected)]


def fingerprint(content: object) -> str:
    """A short hash of plain values."""
    return xxh3_64_hexdigest(ascii(content).encode())[:8]
