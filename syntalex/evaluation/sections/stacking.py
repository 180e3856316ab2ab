"""The report of what a learned combination gets from any systems' answers."""

from collections.abc import Sequence

import numpy as np

from syntalex.core.arrays import Array
from syntalex.evaluation.phrases import percent, versus
from syntalex.evaluation.results import CONTRAST_COLUMNS, Result, contrast_cells
from syntalex.reports.sections import Cell, Part, Table
from syntalex.scoring.groups import numbered
from syntalex.scoring.significance import contrasts
from syntalex.scoring.stack_selection import MOST_CHOSEN, NEARLY_ALL, try_stacks
from syntalex.scoring.stacking import one_solver_thread

_FOLDS = 5
# Fewer would give a figure that is all noise.
_LEAST_INSTANCES = 30
_COLUMNS = ("Systems", "Chosen in folds", "Accuracy", "Gain", *CONTRAST_COLUMNS[1:])
_NOTE = (
    "A stack learns how far to trust each system. Starting from the best, systems are added until "
    f"they have {NEARLY_ALL:.0%} of the whole stack's gain, or there are {MOST_CHOSEN}. Below the "
    f"first row, each of {_FOLDS} folds is answered with the systems and weights that the other "
    "folds choose, so the accuracy is what to expect on new instances."
)


def stacking(members: Sequence[Result]) -> Part:
    """The cross-validated accuracy of the members' stack, and of the few that give nearly all.

    With one member or a handful of instances there is no table, and `stack` is None.
    """
    standard = members[0].standard
    key = standard.scorer.key
    # Repeated runs list an instance again, and it must not teach its own fold.
    units = numbered(zip(key.words, key.ids, strict=True))
    if len(members) < 2 or (size := units.max() + 1) < _LEAST_INSTANCES:
        return Part([], {"stack": None})
    answers, weights = [m.answers for m in members], [m.weight for m in members]
    with one_solver_thread():
        trial = try_stacks(answers, standard.scorer, weights, _folds(units, standard.seed))
    # The best system is picked with the key in hand, which can only understate a gain over it.
    best, names = members[trial.chosen[0]], [members[number].name for number in trial.chosen]
    stacks, votes = [*trial.steps[1:], trial.whole], trial.votes[trial.chosen].tolist()
    gaps = (np.bincount(units, credits - best.credits) * size / len(units) for credits in stacks)
    tests = contrasts(gaps, standard.seed)
    accuracies = [best.accuracy, *(float(credits.mean()) for credits in stacks)]
    gains: list[list[Cell]] = [[None] * len(CONTRAST_COLUMNS), *map(contrast_cells, tests)]
    cells = zip(
        [best.name, *(f"with {name}" for name in names[1:]), f"all {len(members):,} systems"],
        [*(f"{count} of {_FOLDS}" for count in votes), None],
        accuracies,
        gains,
        strict=True,
    )
    rows: list[list[Cell]] = [[name, vote, accuracy, *test] for name, vote, accuracy, test in cells]
    steps = [
        {"system": name, "folds": count, "accuracy": accuracy}
        for name, count, accuracy in zip(names, votes, accuracies[:-1], strict=True)
    ]
    figures = {
        "accuracy": accuracies[-1],
        "best_single": best.accuracy,
        "over_best_single": tests[-1].as_dict(),
        "few": {"systems": names, "accuracy": float(trial.steps[-1].mean()), "steps": steps},
        "folds": _FOLDS,
    }
    sentence = f"A learned stack gets {percent(accuracies[-1])}, {versus(tests[-1], best.name)}"
    if tests[-1].significant and tests[-1].difference > 0 and 1 < len(names) < len(members):
        sentence += f"; with {len(names)} of the systems it gets {percent(accuracies[-2])}"
    table = Table("A stack, cross-validated", _COLUMNS, rows, _NOTE, brief=0)
    return Part([table], {"stack": figures}, [f"{sentence}."])


def _folds(units: Array, seed: int) -> Array:
    """Each row's fold. There may be no text, which `Folds` needs; nor can a few weights that all
    words share learn a document by heart.
    """
    order = np.random.default_rng(seed % 2**32).permutation(units.max() + 1)
    return np.asarray(order[units] % _FOLDS)
