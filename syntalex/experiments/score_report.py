"""A score, with what lies behind it."""

from typing import Any

from syntalex.core.answers import Answers
from syntalex.core.key import Key
from syntalex.core.report import Number, Report, Table
from syntalex.core.sensemap import SenseMap
from syntalex.evaluation.combiners.base import aligned
from syntalex.evaluation.scoring import Judge, Score, note_unused, score
from syntalex.experiments.exam import Exam
from syntalex.experiments.words import Words

_MOST_SENSES_ACROSS = 8


def score_report(
    answers: Answers,
    key: Key,
    sense_map: SenseMap | None = None,
    grain: str = "fine",
    minimal: bool = False,
    *,
    verbose: bool = False,
    confusion: bool = False,
) -> Report:
    """`score` as a report: with each instance if `verbose`, and with `confusion` matrices."""
    result = score(answers, key, sense_map, grain, minimal)
    note_unused([answers], key)
    tables: list[Table] = []
    data: dict[str, Any] = result.as_dict()
    if verbose:
        tables.append(_each_instance(result, aligned(answers, result.key), data))
    if confusion and result.total:
        exam = Exam(Judge(result.key, sense_map, grain), [None] * result.total)
        words = Words(exam.result("", aligned(answers, result.key)))
        data["by_word"] = {word: words.as_dict(word) for word in exam.slices.words}
        tables.append(words.senses_table())
        # A terminal has room for the matrices of words with few senses only.
        if all(len(its["senses"]) <= _MOST_SENSES_ACROSS for its in data["by_word"].values()):
            tables += [m for w in exam.slices.words for m in words.matrix(w, f"Confusions of {w}")]
        else:
            tables.append(words.mistakes_table())
    counts = Number(result.correct), Number(result.attempted), result.total
    summary = Table(
        f"Score, {grain} grain{', instances with one gold sense' if minimal else ''}",
        ["Precision", "Recall", "F1", "Correct", "Attempted", "Total"],
        [[result.precision, result.recall, result.f1, *counts]],
    )
    # The summary comes last, where a long listing leaves it in view.
    return Report("", [*tables, summary], data)


def _each_instance(result: Score, answers: Answers, data: dict[str, Any]) -> Table:
    key, credits = result.key, result.credits.tolist()
    rows = list(zip(key.words, key.ids, key.senses, answers.probabilities(), credits, strict=True))
    names = "word", "id", "gold", "answer", "score"
    data["instances"] = [dict(zip(names, row, strict=True)) for row in rows]

    def written(row: dict[str, float]) -> str:
        return " ".join(s if weight == 1 else f"{s}/{weight:.2g}" for s, weight in row.items())

    return Table(
        "Instances",
        ["Word", "Instance", "Score", "Gold senses", "Answer"],
        [[w, i, Number(credit), " ".join(gold), written(row)] for w, i, gold, row, credit in rows],
    )
