"""The tables that set systems side by side."""

from collections.abc import Sequence
from typing import Any

from syntalex.core.report import Cell, Report, Table
from syntalex.experiments.exam import Result

#: More systems than this do not get a column each.
FEW_SYSTEMS = 4


def overview(results: Sequence[Result], scores: Sequence[float] = ()) -> Report:
    """Each system's accuracy, overall and by part of speech.

    Args:
        results: The systems.
        scores: What `score` gives the first few, where that may differ from their accuracy.
    """
    figures = {result.name: result.as_dict() for result in results}
    for its, score in zip(figures.values(), scores, strict=False):
        its["score"] = score
    columns: dict[str, list[Cell]] = {"System": list(figures)}

    def add(title: str, key: str, show: Any = lambda value: value) -> None:
        columns[title] = [show(its.get(key)) for its in figures.values()]

    add("Accuracy", "accuracy")
    add("95% interval", "interval", lambda ends: f"{100 * ends[0]:.1f} to {100 * ends[1]:.1f}")
    add("Mean over words", "word_accuracy")
    notes = ["Figures are percentages. An instance is right when its top sense is."]
    if any(its["answered"] < 1 for its in figures.values()):
        add("Answered", "answered")
        notes.append("An unanswered instance is wrong.")
    if any(
        abs(its.get("score", its["accuracy"]) - its["accuracy"]) > 1e-9 for its in figures.values()
    ):
        add("Senseval score", "score")
        notes.append("The Senseval score shares credit by a file's weights, as scorer2 does.")
    if any(its["calibration_error"] is not None for its in figures.values()):
        add("Calibration error", "calibration_error")
        notes.append("Calibration error is the mean gap between confidence and accuracy.")
    rows = list(zip(*columns.values(), strict=True))
    tables = [Table("Accuracy", list(columns), rows, " ".join(notes)), *_by_part(results)]
    return Report("", tables, {"systems": figures})


def _by_part(results: Sequence[Result]) -> list[Table]:
    exam = results[0].exam
    parts = exam.slices.parts
    if len(parts) < 2:
        return []
    return [
        Table(
            "Accuracy by part of speech",
            ["System", *(f"{part.capitalize()} ({exam.sizes[n]:,})" for part, n in parts.items())],
            [[r.name, *r.accuracies[list(parts.values())].tolist()] for r in results],
            brief=None if len(results) <= 2 * FEW_SYSTEMS else 0,
        )
    ]
