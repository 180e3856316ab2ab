"""Whether more labels would help: accuracy as the training data doubles."""

from collections.abc import Mapping
from dataclasses import asdict
from math import ceil

import numpy as np

from syntalex.core.arrays import Array
from syntalex.evaluation.results import GoldStandard
from syntalex.evaluation.runs import HeldOutRuns
from syntalex.reports.sections import LinePlot, Part, Section, Table
from syntalex.systems.base import System

_SHARES = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1.0)


def learning_curve(
    runs: HeldOutRuns, standard: GoldStandard, systems: Mapping[str, System]
) -> Part:
    """Train on growing, nested shares of each word's examples, and test on the same instances."""
    steps = [_thinned(runs, share) for share in _SHARES]
    sizes = [round(float(np.mean([len(t) for r in s.repeats for t, _ in r]))) for s in steps]
    curves = {
        n: [standard.result(n, step.answers(s)) for step in steps] for n, s in systems.items()
    }
    first = next(iter(curves.values()))
    [gain] = standard.contrasts([(first[-1], first[-2])])
    verdict = (
        "More labels would probably help."
        if gain.difference > 0 and gain.p_value < 0.05
        else "That is no clear gain, so more labels may not help, or the test is too small to tell."
    )
    rows = [[size, *(c[step].accuracy for c in curves.values())] for step, size in enumerate(sizes)]
    note = (
        f"The last doubling changed {first[0].name} by {100 * gain.difference:+z.1f} points "
        f"(p = {gain.p_value:.2g}). {verdict}"
    )
    series = {
        n: [(x, r.accuracy) for x, r in zip(sizes, c, strict=True)] for n, c in curves.items()
    }
    data = {
        "shares": _SHARES,
        "examples": sizes,
        "accuracy": {name: [result.accuracy for result in c] for name, c in curves.items()},
        "last_doubling": asdict(gain),
    }
    sections: list[Section] = [
        LinePlot("Learning curve", "Training examples", "Accuracy (%)", series),
        Table("Accuracy by training size", ["Training examples", *curves], rows, note),
    ]
    return Part(sections, data)


def _thinned(runs: HeldOutRuns, share: float) -> HeldOutRuns:
    if share == 1:
        return runs
    random, words = np.random.default_rng(runs.data.seed), runs.data.corpus.words

    def sample(training: Array) -> Array:
        allowed = np.zeros(len(runs.data), dtype=bool)
        allowed[training] = True
        shuffled = (random.permutation(np.array(rows)[allowed[rows]]) for rows in words.values())
        return np.sort(np.concatenate([rows[: ceil(share * len(rows))] for rows in shuffled]))

    return HeldOutRuns(
        runs.data, [[(sample(train), test) for train, test in r] for r in runs.repeats]
    )
