"""Confidence intervals and paired tests, over what each instance earned."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from syntalex.core.arrays import Array

_DRAWS = 10_000
_Z = 1.959964
# From this variance of wins less losses, a formula gives the bootstrap's ends better than draws.
_SMOOTH_VARIANCE = 50
_LEVEL = 0.05


@dataclass(frozen=True, slots=True)
class Contrast:
    """How far one system is ahead of another on the same instances.

    Attributes:
        difference: The difference in accuracy.
        interval: Its 95% bootstrap interval.
        p_value: The two-sided p-value of a paired randomisation test.
        p_corrected: That p-value, corrected for the tests made together with it.
    """

    difference: float
    interval: tuple[float, float]
    p_value: float
    p_corrected: float

    @property
    def significant(self) -> bool:
        return self.p_corrected < _LEVEL

    def reversed(self) -> "Contrast":
        """How far the other system is ahead."""
        low, high = self.interval
        return Contrast(-self.difference, (-high, -low), self.p_value, self.p_corrected)

    def as_dict(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in self.__match_args__}


def accuracy_interval(accuracy: float, instances: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays wide for a few instances that are all right."""
    pull = _Z**2 / instances
    centre = (accuracy + pull / 2) / (1 + pull)
    reach = (pull * max(accuracy * (1 - accuracy), 0) + pull**2 / 4) ** 0.5 / (1 + pull)
    return max(min(centre - reach, accuracy), 0.0), min(max(centre + reach, accuracy), 1.0)


def contrasts(differences: Iterable[Array], seed: int = 0) -> list[Contrast]:
    """Test a family of comparisons, each given as the difference in credit on each instance."""
    return family(paired_tests(each[None], seed) for each in differences)


def family(blocks: Iterable[Array]) -> list[Contrast]:
    """Correct together the tests that `paired_tests` gave."""
    tests = np.concatenate([np.empty((0, 4)), *blocks])
    rows = zip(*tests.T.tolist(), holm(tests[:, 3]).tolist(), strict=True)
    return [Contrast(gap, (low, high), p, corrected) for gap, low, high, p, corrected in rows]


def paired_tests(differences: Array, seed: int = 0) -> Array:
    """For each row of differences in credit: its mean, its interval's two ends, and its p-value."""
    size, sizes = differences.shape[1], np.abs(differences)
    lead, decided = differences.sum(axis=1), sizes.sum(axis=1)
    is_plain = (sizes == 1).sum(axis=1, dtype=np.int32) == decided
    variance = decided - lead**2 / size
    is_smooth = is_plain & (variance >= _SMOOTH_VARIANCE)
    tests = np.empty((len(differences), 4))
    tests[:, 0] = lead / size
    tests[is_smooth, 1:] = _many_wins_and_losses(lead[is_smooth], decided[is_smooth], size)
    for row in np.flatnonzero(~is_smooth):
        # Instances take few distinct values, so drawing their counts costs the same for any corpus.
        values, counts = np.unique(differences[row].round(12), return_counts=True)
        tests[row, 1:] = _drawn(tuple(values.tolist()), tuple(counts.tolist()), seed)
    return tests


def holm(p_values: Array) -> Array:
    """Holm's correction, which bounds the chance of any false finding in the family."""
    order = np.argsort(p_values)
    corrected = np.empty(len(order))
    corrected[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(corrected, 1.0)


def _many_wins_and_losses(lead: Array, decided: Array, size: int) -> Array:
    """The bootstrap's ends by the Cornish-Fisher expansion, and the exact p-value."""
    mean, square = lead / size, decided / size
    variance, third = square - mean**2, mean - 3 * mean * square + 2 * mean**3
    centre, reach = lead + third / variance * (_Z**2 - 1) / 6, _Z * np.sqrt(size * variance)
    low, high = (np.rint(end).clip(-size, size) / size for end in (centre - reach, centre + reach))
    return np.column_stack([low, high, _mcnemar((decided - np.abs(lead)) / 2, decided)])


@lru_cache(4096)
def _drawn(distinct: tuple[float, ...], times: tuple[int, ...], seed: int) -> tuple[float, ...]:
    values, counts, random = np.array(distinct), np.array(times), np.random.default_rng(seed)
    size = sum(times)
    means = random.multinomial(size, counts / size, _DRAWS // 5) @ values / size
    low, high = np.quantile(means, [0.025, 0.975]).tolist()
    return low, high, _p_value(values[values != 0], counts[values != 0], random)


def _mcnemar(fewer: Array, decided: Array) -> Array:
    from scipy.special import bdtr

    return np.asarray(np.minimum(2 * bdtr(fewer, decided.astype(np.intp), 0.5), 1.0))


def _p_value(values: Array, counts: Array, random: np.random.Generator) -> float:
    """The chance of so large a total, were the two systems swapped at random on each instance."""
    if not len(values):
        return 1.0
    if np.ptp(np.abs(values)) == 0:
        # With plain wins and losses that chance is known: it is McNemar's exact test.
        fewer = min(counts[values > 0].sum(), counts[values < 0].sum())
        return float(_mcnemar(fewer, counts.sum()))
    total = abs(values @ counts)
    # Hoeffding's bound serves where the chance is too small for draws to show.
    bound = 2 * float(np.exp(-(total**2) / (2 * values**2 @ counts)))
    if bound < 1 / _DRAWS:
        return bound
    totals = (2 * random.binomial(counts, 0.5, (_DRAWS, len(counts))) - counts) @ values
    return float(((np.abs(totals) >= total - 1e-9).sum() + 1) / (_DRAWS + 1))
