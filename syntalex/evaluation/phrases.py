"""Figures as they read in a sentence."""

from syntalex.reports.cells import shown
from syntalex.reports.sections import PValue
from syntalex.scoring.significance import Contrast


def percent(share: float) -> str:
    return f"{shown(float(share))}%"


def points(difference: float) -> str:
    """The size of a difference, without its sign."""
    size = shown(abs(float(difference)))
    return "under 0.1 points" if size == "0.0" and difference else f"{size} points"


def significance(test: Contrast) -> str:
    p = shown(PValue(test.p_corrected))
    p = f"p < {p[1:]}" if p.startswith("<") else f"p = {p}"
    p = f"corrected {p}" if test.p_corrected > test.p_value else p
    return f"{'' if test.significant else 'not '}significant ({p})"


def versus(test: Contrast, other: str) -> str:
    """Where a figure stands to another, and whether that is significant."""
    if abs(test.difference) < 1e-12:
        return f"the same as {other}"
    side = "above" if test.difference > 0 else "below"
    return f"{points(test.difference)} {side} {other}, which is {significance(test)}"
