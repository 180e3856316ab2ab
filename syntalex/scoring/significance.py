"""Confidence intervals and paired tests, over what each instance earned."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from syntalex.core.arrays import Array

_DRAWS = 10_000
_Z = 1.959964


@dataclass(frozen=True)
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


def accuracy_interval(accuracy: float, instances: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays wide for a few instances that are all right."""
    pull = _Z**2 / instances
    centre = (accuracy + pull / 2) / (1 + pull)
    reach = (pull * max(accuracy * (1 - accuracy), 0) + pull**2 / 4) ** 0.5 / (1 + pull)
    return max(min(centre - reach, accuracy), 0.0), min(max(centre + reach, accuracy), 1.0)


def contrasts(differences: Iterable[Array], seed: int = 0) -> list[Contrast]:
    """Test a family of comparisons, each given as the difference in credit on each instance."""
    tests = [_contrast(each, np.random.default_rng(seed)) for each in differences]
    corrected = holm(np.array([test.p_value for test in tests])).tolist()
    return [replace(test, p_corrected=p) for test, p in zip(tests, corrected, strict=True)]


def holm(p_values: Array) -> Array:
    """Holm's correction, which bounds the chance of any false finding in the family."""
    order = np.argsort(p_values)
    corrected = np.empty(len(order))
    corrected[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(corrected, 1.0)


def _contrast(differences: Array, random: np.random.Generator) -> Contrast:
    # Instances take few distinct values, so drawing their counts costs the same for any corpus.
    values, counts = np.unique(differences.round(12), return_counts=True)
    size = len(differences)
    means = random.multinomial(size, counts / size, _DRAWS // 5) @ values / size
    low, high = np.quantile(means, [0.025, 0.975]).tolist()
    p_value = _p_value(values[values != 0], counts[values != 0], random)
    return Contrast(float(differences.mean()), (low, high), p_value, p_value)


def _p_value(values: Array, counts: Array, random: np.random.Generator) -> float:
    """The chance of so large a total, were the two systems swapped at random on each instance."""
    from scipy.special import bdtr

    if not len(values):
        return 1.0
    if np.ptp(np.abs(values)) == 0:
        # With plain wins and losses that chance is known: it is McNemar's exact test.
        fewer = min(counts[values > 0].sum(), counts[values < 0].sum())
        return min(1.0, 2 * float(bdtr(fewer, counts.sum(), 0.5)))
    total = abs(values @ counts)
    # Hoeffding's bound serves where the chance is too small for draws to show.
    bound = 2 * float(np.exp(-(total**2) / (2 * values**2 @ counts)))
    if bound < 1 / _DRAWS:
        return bound
    totals = (2 * random.binomial(counts, 0.5, (_DRAWS, len(counts))) - counts) @ values
    return float(((np.abs(totals) >= total - 1e-9).sum() + 1) / (_DRAWS + 1))
