"""What a system loses without each of its feature sets."""

from dataclasses import replace

from syntalex.core.errors import ConfigError
from syntalex.core.registry import label
from syntalex.evaluation.phrases import points, significance
from syntalex.evaluation.results import CONTRAST_COLUMNS, Result, contrast_cells
from syntalex.evaluation.runs import HeldOutRuns
from syntalex.reports.sections import Part, Table
from syntalex.systems.base import System
from syntalex.systems.config import as_system


def ablation(runs: HeldOutRuns, system: System, whole: Result) -> Part:
    """Retrain on the same splits without each feature set, wherever the system uses it."""
    sets = {feature.extraction: feature for feature in system.feature_sets}
    if not sets:
        raise ConfigError(f"{whole.name} has no feature sets to leave out")
    names, results = [feature.name for feature in sets.values()], []
    for feature in sets.values():
        rest = _without(system, feature.extraction) or as_system("majority")
        name = feature.name if names.count(feature.name) == 1 else label(feature)
        results.append(whole.standard.result(name, runs.answers(rest)))
    tests = whole.standard.contrasts((result, whole) for result in results)
    ranked = sorted(zip(results, tests, strict=True), key=lambda pair: pair[1].difference)
    table = Table(
        "Ablation",
        ["Without", "Accuracy", *CONTRAST_COLUMNS],
        [[result.name, result.accuracy, *contrast_cells(test)] for result, test in ranked],
        fine_print="Each row is retrained on the same splits. p is from a paired test against "
        "the whole system, with Holm's correction.",
    )
    rows = [{"without": r.name, "accuracy": r.accuracy, **test.as_dict()} for r, test in ranked]
    needed, test = ranked[0]
    sentence = "Leaving out any one feature set does not lower the accuracy."
    if test.difference < 0:
        sentence = (
            f"The feature set that matters most is {needed.name}: leaving it out costs "
            f"{points(test.difference)}, which is {significance(test)}."
        )
    return Part([table], {"ablation": rows}, [sentence])


def _without(system: System, extraction: object) -> System | None:
    """The system less one feature set, and less any part that this leaves with nothing."""
    if own := getattr(system, "features", ()):
        kept = tuple(feature for feature in own if feature.extraction != extraction)
        return replace(system, features=kept) if kept else None  # type: ignore[call-arg]
    reduced = {child: _without(child, extraction) for child in system.children}
    if reduced and not any(reduced.values()):
        return None
    if members := [member for member in getattr(system, "members", ()) if reduced[member]]:
        system = replace(system, members=tuple(members))  # type: ignore[call-arg]
    return system.with_children(lambda child: reduced[child] or as_system("majority"))
