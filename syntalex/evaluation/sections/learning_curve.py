"""Whether more labels would help: accuracy as the training data doubles."""

from collections.abc import Mapping
from functools import partial
from math import ceil

import numpy as np

from syntalex.evaluation.results import GoldStandard
from syntalex.evaluation.runs import HeldOutRuns
from syntalex.reports.cells import shown
from syntalex.reports.sections import Difference, Interval, LinePlot, Part, Section, Table
from syntalex.scoring.significance import Contrast
from syntalex.systems.base import System

_SHARES = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1.0)
#: A curve is flat if its last doubling is known to have gained less than this.
_WORTHWHILE = 0.02


def learning_curve(
    runs: HeldOutRuns, standard: GoldStandard, systems: Mapping[str, System]
) -> Part:
    """Train on growing, nested shares of each word's examples, and test on the same instances."""
    nodes = next(iter(systems.values())).nodes()
    is_guided = runs.data.inventory.has_glossary and any(n.reads_definitions for n in nodes)
    shares = (0.0, *_SHARES) if is_guided else _SHARES
    steps = [runs.thinned(partial(_share_of, share)) if share < 1 else runs for share in shares]
    sizes = [round(float(np.mean([len(t) for r in s.repeats for t, _ in r]))) for s in steps]
    curves = {
        n: [standard.result(n, step.answers(s)) for step in steps] for n, s in systems.items()
    }
    name, first = next(iter(curves.items()))
    [gain] = standard.contrasts([(first[-1], first[-2])])
    verdict, advice = _verdict(gain, standard.sizes[0], *sizes[-2:])
    sentence = (
        f"Learning curve: {verdict}. From {sizes[-2]:,} to {sizes[-1]:,} examples, {name} changed "
        f"by {shown(Difference(gain.difference))} points (95% interval "
        f"{shown(Interval(*gain.interval, signed=True))}). {advice}"
    )
    rows = [
        [
            size,
            *(cell for c in curves.values() for cell in (c[n].accuracy, Interval(*c[n].interval))),
        ]
        for n, size in enumerate(sizes)
    ]
    columns = ["Training examples", *(column for n in curves for column in (n, "95% interval"))]
    series = {
        n: [(x, r.accuracy) for x, r in zip(sizes, c, strict=True)] for n, c in curves.items()
    }
    bands = {n: [Interval(*result.interval) for result in c] for n, c in curves.items()}
    data = {
        "shares": shares,
        "examples": sizes,
        "accuracy": {n: [result.accuracy for result in c] for n, c in curves.items()},
        "intervals": {n: [result.interval for result in c] for n, c in curves.items()},
        "last_doubling": gain.as_dict(),
        "verdict": verdict,
        "next_step": advice,
    }
    note = f"{verdict.capitalize()}. {advice} The bands are 95% intervals."
    sections: list[Section] = [
        LinePlot("Learning curve", "Training examples", "Accuracy (%)", series, note, bands=bands),
        Table("Accuracy by training size", columns, rows, brief=0),
    ]
    return Part(sections, {"learning_curve": data}, [sentence])


def _share_of(share: float, size: int) -> int:
    return ceil(share * size)


def _verdict(gain: Contrast, tested: int, before: int, after: int) -> tuple[str, str]:
    """What the last doubling says, and what to do next."""
    if gain.significant and gain.difference > 0:
        return "still rising", "Label more examples; the suggest command picks the most useful."
    # Where no answer changed the bootstrap has no width, though 3 in n might (the rule of three).
    most = max(gain.interval[1], gain.difference + 3 / tested)
    # Words with an example or two have no half to train on.
    if most < _WORTHWHILE and after >= 1.5 * before:
        return "flat", (
            "More labels will add little. Try a stronger preset, or look for wrong labels with "
            "the audit command."
        )
    return "too few to tell", (
        "Label about as many again, for training and for testing, and draw the curve again."
    )
