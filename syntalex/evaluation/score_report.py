"""A score, with what lies behind it."""

from typing import Any

from syntalex.core.answers import Answers
from syntalex.core.errors import counted
from syntalex.core.key import Key
from syntalex.core.sensemap import SenseMap
from syntalex.evaluation.definitions import Definitions
from syntalex.evaluation.phrases import percent
from syntalex.evaluation.results import GoldStandard
from syntalex.evaluation.sections.words import Words
from syntalex.reports.report import Report
from syntalex.reports.sections import Number, Table
from syntalex.scoring.combiners.base import aligned
from syntalex.scoring.scorer import Score, Scorer, note_unused, score
from syntalex.words.glossary import SenseTable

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
    senses: SenseTable | None = None,
) -> Report:
    """`score` as a report: with each instance if `verbose`, and with `confusion` matrices."""
    result = score(answers, key, sense_map, grain, minimal)
    note_unused(answers, key)
    tables: list[Table] = []
    data: dict[str, Any] = result.as_dict()
    if verbose:
        tables.append(_each_instance(result, aligned(answers, result.key), data))
    if confusion and result.total:
        standard = GoldStandard(Scorer(result.key, sense_map, grain), [None] * result.total)
        words = Words(
            standard.result("", aligned(answers, result.key)),
            Definitions.of(standard.senses(), senses),
        )
        data["by_word"] = {word: words.as_dict(word) for word in standard.slices.words}
        tables.append(words.senses_table())
        # A terminal has room for the matrices of words with few senses only.
        if all(len(entry["senses"]) <= _MOST_SENSES_ACROSS for entry in data["by_word"].values()):
            tables += [
                m for w in standard.slices.words for m in words.matrix(w, f"Confusions of {w}")
            ]
        else:
            tables.append(words.mistakes_table())
    counts = Number(result.correct), Number(result.attempted), result.total
    summary = Table(
        f"Score, {grain} grain{', instances with one gold sense' if minimal else ''}",
        ["Precision", "Recall", "F1", "Correct", "Attempted", "Total"],
        [[result.precision, result.recall, result.f1, *counts]],
    )
    # The summary comes last, where a long listing leaves it in view.
    return Report("", [*tables, summary], data, summary=[_sentence(result)])


def _sentence(result: Score) -> str:
    scored = f"The answers score {percent(result.recall)} of {counted(result.total, 'instance')}"
    if result.attempted > result.total - 1e-6:
        return f"{scored}, with all attempted."
    attempted = percent(result.attempted / result.total)
    return f"{scored}. They attempt {attempted}, and score {percent(result.precision)} of that."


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
