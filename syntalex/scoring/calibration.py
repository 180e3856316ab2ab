"""How well confidence matches accuracy."""

import numpy as np

from syntalex.core.answers import Answers
from syntalex.core.arrays import Array

_BINS = 10


def has_distributions(answers: Answers) -> bool:
    """Whether any row weighs its senses, rather than just naming them."""
    even = 1 / np.diff(answers.matrix.indptr)[answers.cell_rows]
    return not np.allclose(answers.matrix.data, even, rtol=0, atol=1e-9)


def calibration_error(answers: Answers, credits: Array) -> float:
    """The expected calibration error of the answered rows' top senses (Naeini et al. 2015)."""
    answered = answers.answered
    confidence = answers.reweighted(answers.matrix.data).confidence()[answered]
    bins = np.minimum((confidence * _BINS + 1e-9).astype(int), _BINS - 1)
    gaps = np.bincount(bins, confidence - credits[answered])
    return float(np.abs(gaps).sum() / max(len(bins), 1))
