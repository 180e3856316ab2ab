"""The tables that set systems side by side."""

from collections.abc import Sequence
from typing import Any

from syntalex.evaluation.phrases import percent
from syntalex.evaluation.results import Result
from syntalex.reports.cells import shown
from syntalex.reports.sections import Cell, Interval, Part, Table

#: More systems than this do not get a column each.
FEW_SYSTEMS = 4
_SYSTEMS_ON_TERMINAL = 6


def overview(results: Sequence[Result], scores: Sequence[float] = ()) -> Part:
    """Each system's accuracy, overall and by part of speech.

    Args:
        results: The systems.
        scores: What `score` gives the first few, where that may differ from their accuracy.
    """
    figures = {result.name: result.as_dict() for result in results}
    for system, score in zip(figures.values(), scores, strict=False):
        system["score"] = score
    columns: dict[str, list[Cell]] = {"System": list(figures)}

    def add(title: str, key: str, show: Any = lambda value: value) -> None:
        columns[title] = [show(system.get(key)) for system in figures.values()]

    add("Accuracy", "accuracy")
    add("95% interval", "interval", lambda ends: Interval(*ends))
    add("Mean over words", "word_accuracy")
    notes = ["Figures are percentages. An instance is right when its top sense is."]
    if any(system["answered"] < 1 for system in figures.values()):
        add("Answered", "answered")
        notes.append("An unanswered instance is wrong.")
    if any(
        abs(system.get("score", system["accuracy"]) - system["accuracy"]) > 1e-9
        for system in figures.values()
    ):
        add("Senseval score", "score")
        notes.append("The Senseval score shares credit by a file's weights, as scorer2 does.")
    if any(system["calibration_error"] is not None for system in figures.values()):
        add("Calibration error", "calibration_error")
        notes.append("Calibration error is the mean gap between confidence and accuracy.")
    rows = list(zip(*columns.values(), strict=True))
    table = Table(
        "Accuracy",
        list(columns),
        rows,
        brief=None if len(rows) <= 2 * _SYSTEMS_ON_TERMINAL else _SYSTEMS_ON_TERMINAL,
        minor=["Senseval score", "Calibration error"],
        fine_print=" ".join(notes),
    )
    return Part([table, *_by_part(results)], {"systems": figures})


def standing(result: Result) -> str:
    """The start of a sentence on a system's accuracy."""
    interval = shown(Interval(*result.interval))
    return f"{result.name} gets {percent(result.accuracy)} right (95% interval {interval})"


def _by_part(results: Sequence[Result]) -> list[Table]:
    standard = results[0].standard
    parts = standard.slices.parts
    if len(parts) < 2:
        return []
    columns = [f"{part.capitalize()} ({standard.sizes[n]:,})" for part, n in parts.items()]
    rows = [[r.name, *r.accuracies[list(parts.values())].tolist()] for r in results]
    brief = None if len(results) <= 2 else 0
    return [Table("Accuracy by part of speech", ["System", *columns], rows, brief=brief)]
