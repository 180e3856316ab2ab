"""The report of each word: its accuracy, senses, confusions and errors."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from syntalex.core.corpus import Instance
from syntalex.evaluation.results import Result
from syntalex.evaluation.sections.ensembles import Group
from syntalex.evaluation.sections.overview import FEW_SYSTEMS
from syntalex.reports.sections import Cell, Details, HeatMap, Part, Passage, Section, Table
from syntalex.scoring.confusion import Confusions, outcomes

_NO_ANSWER = "(no answer)"
_SENSE_COLUMNS = ("Sense", "Instances", "Answers", "Precision", "Recall", "F1")
_ROWS_ON_TERMINAL = 12
_MOST_SENSES_IN_A_MATRIX = 60
_MOST_WORDS_DETAILED = 300
_MOST_ERRORS_SHOWN = 100
_CHARACTERS_A_SIDE = 110


class Words:
    """One system's outcomes, word by word."""

    def __init__(self, result: Result) -> None:
        self._result, self._standard = result, result.standard
        self._outcomes = outcomes(self._standard.scorer, result.answers)
        self._confidence = result.answers.confidence()
        slices = self._standard.slices
        self._confusions = {
            word: Confusions(self._outcomes[row] for row in slices.rows(slice_))
            for word, slice_ in slices.words.items()
        }
        self._senses = {word: counts.senses() for word, counts in self._confusions.items()}

    def as_dict(self, word: str) -> dict[str, Any]:
        senses = {sense: score._asdict() for sense, score in self._senses[word].items()}
        return {"senses": senses, "confusions": self._confusions[word].as_dict()}

    def senses_table(self, brief: int | None = None) -> Table:
        rows = [[word, *row] for word in self._senses for row in self._sense_rows(word)]
        return Table("Senses", ["Word", *_SENSE_COLUMNS], rows, brief=brief)

    def mistakes_table(self, brief: int | None = None) -> Table:
        rows = [
            (word, gold, given or _NO_ANSWER, count)
            for word, confusions in self._confusions.items()
            for gold, given, count in confusions.mistakes()
        ]
        rows.sort(key=lambda row: -row[3])
        return Table("Confusions", ["Word", "Gold sense", "Answer", "Count"], rows, brief=brief)

    def matrix(self, word: str, title: str) -> Iterator[HeatMap]:
        """The word's confusion matrix, unless it has too many senses to read."""
        counts, senses = self._confusions[word].counts, self._senses[word]
        if len(senses) > _MOST_SENSES_IN_A_MATRIX:
            return
        answers = [*senses, *([""] if any(not given for _, given in counts) else [])]
        yield HeatMap(
            title,
            ["Gold sense", *(answer or _NO_ANSWER for answer in answers)],
            [[gold, *(counts[gold, answer] for answer in answers)] for gold in senses],
            "Rows are gold senses, and columns are answers.",
        )

    def details(self, group: Group | None) -> Details:
        slices, note = self._standard.slices, f"Senses and errors are those of {self._result.name}."
        errors = slices.sizes * (1 - self._result.accuracies)
        words = sorted(slices.words, key=lambda w: -errors[slices.words[w]])[:_MOST_WORDS_DETAILED]
        if len(words) < len(slices.words):
            note += f" These {len(words)} of {len(slices.words):,} words have the most errors."
        if not any(self._standard.instances):
            note += " Give the test data to see errors in context."
        return Details(
            "Each word", {word: self._tables(word, group) for word in sorted(words)}, note
        )

    def _tables(self, word: str, group: Group | None) -> list[Table]:
        slice_ = self._standard.slices.words[word]
        tables = [Table("Senses", _SENSE_COLUMNS, self._sense_rows(word))]
        tables += self.matrix(word, "Confusions")
        tables += self._errors(slice_, group)
        if group:
            tables += [group.members_table(slice_), group.pairs_table(slice_)]
        return tables

    def _sense_rows(self, word: str) -> list[list[Cell]]:
        return [[sense, *score] for sense, score in self._senses[word].items()]

    def _errors(self, slice_: int, group: Group | None) -> Iterator[Table]:
        wrong = [row for row in self._standard.slices.rows(slice_) if self._result.credits[row] < 1]
        wrong.sort(key=lambda row: -self._confidence[row])
        ids, instances = self._standard.scorer.key.ids, self._standard.instances
        rows: list[list[Cell]] = []
        for row in wrong[:_MOST_ERRORS_SHOWN]:
            gold, answer = ", ".join(self._standard.scorer.key.senses[row]), self._outcomes[row][1]
            rows.append([ids[row], _passage(instances[row]), gold, answer or _NO_ANSWER])
            rows[-1].append(float(self._confidence[row]))
            if group:
                rows[-1].append(sum(int(member.credits[row]) for member in group.members))
        columns = ["Instance", "Context", "Gold sense", "Answer", "Confidence", "Systems right"]
        cut = f" These are {len(rows)} of {len(wrong):,}." if len(rows) < len(wrong) else ""
        if rows:
            yield Table("Errors", columns[: len(rows[0])], rows, f"The surest come first.{cut}")


def word_report(
    main: Result, results: Sequence[Result], group: Group | None, senses_shown: bool = True
) -> Part:
    """The table of words, and each word's details.

    Args:
        main: The system whose senses, confusions and errors are given.
        results: All the systems.
        group: Their ensembles, if there are any.
        senses_shown: Whether a terminal shows the senses, if there are few.
    """
    words, slices = Words(main), main.standard.slices

    def figures(slice_: int) -> dict[str, Any]:
        return {
            "instances": main.standard.sizes[slice_],
            "accuracy": main.accuracies.item(slice_),
            "systems": {result.name: result.accuracies.item(slice_) for result in results},
            **(group.as_dict(slice_) if group else {}),
        }

    data = {
        "by_pos": {part: figures(slice_) for part, slice_ in slices.parts.items()},
        "by_word": {w: figures(slice_) | words.as_dict(w) for w, slice_ in slices.words.items()},
    }
    few = senses_shown and len(words.senses_table().rows) <= _ROWS_ON_TERMINAL
    sections: list[Section] = [
        _words_table(main, results, group, data["by_word"]),
        words.details(group),
        words.senses_table(None if few else 0),
        words.mistakes_table(0),
    ]
    return Part(sections, data)


def _words_table(
    main: Result, results: Sequence[Result], group: Group | None, by_word: Mapping[str, Any]
) -> Table:
    members = group.members if group else ()
    many = len(members) > FEW_SYSTEMS
    # The group's own columns stand for its sum, and for its members if they are many.
    shown = [
        r for r in results if not (r in members and many) and not (group and r.name == group.method)
    ]
    columns = ["Word", "Instances", "Senses", *(result.name for result in shown)]
    columns += [*(group.columns if group else ()), *(("Best", "Best system") if many else ())]
    rows = []
    words, sizes = main.standard.slices.words.items(), main.standard.sizes
    for word, slice_ in sorted(words, key=lambda w: (main.accuracies[w[1]], -sizes[w[1]])):
        row: list[Cell] = [word, sizes[slice_], len(by_word[word]["confusions"])]
        row += [result.accuracies.item(slice_) for result in shown]
        if group:
            best = group.best(slice_)
            row += [*group.cells(slice_), *((best.accuracies.item(slice_), best.name) * many)]
        rows.append(row)
    return Table("Words, the hardest first", columns, rows, brief=_ROWS_ON_TERMINAL)


def _passage(instance: Instance | None) -> Passage | None:
    if instance is None:
        return None
    left, right = instance.left, instance.right
    if len(left) > _CHARACTERS_A_SIDE:
        left = "… " + left[-_CHARACTERS_A_SIDE:].split(" ", 1)[-1]
    if len(right) > _CHARACTERS_A_SIDE:
        right = right[:_CHARACTERS_A_SIDE].rsplit(" ", 1)[0] + " …"
    return Passage(left, instance.target, right)
