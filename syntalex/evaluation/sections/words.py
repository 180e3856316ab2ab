"""The report of each word: its accuracy, senses, confusions and errors."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from syntalex.evaluation.definitions import Definitions
from syntalex.evaluation.group import Group
from syntalex.evaluation.results import Result
from syntalex.evaluation.sections.ensembles import members_table, pairs_table, whole_columns
from syntalex.evaluation.sections.overview import FEW_SYSTEMS
from syntalex.reports.sections import (
    Cell,
    Details,
    Diagonal,
    HeatMap,
    Later,
    Part,
    Passage,
    Section,
    Table,
    Term,
)
from syntalex.scoring.confusion import Confusions, outcomes

_NO_ANSWER = "(no answer)"
_SENSE_COLUMNS = ("Sense", "Instances", "Answers", "Precision", "Recall", "F1")
_WORDS_ON_TERMINAL = 6
_SENSES_ON_TERMINAL = 12
_MOST_SENSES_IN_A_MATRIX = 60
_MOST_WORDS_DETAILED = 300
_MOST_ERRORS_SHOWN = 100
_CHARACTERS_A_SIDE = 110


class Words:
    """One system's outcomes, word by word."""

    def __init__(self, result: Result, definitions: Definitions) -> None:
        self._definitions, self._term = definitions, definitions.term
        self._result, self._standard = result, result.standard
        self._outcomes = outcomes(self._standard.scorer, result.answers)
        self._confidence = result.answers.confidence()
        slices = self._standard.slices
        self._confusions = {
            word: Confusions(self._outcomes[row] for row in slices.rows(slice_))
            for word, slice_ in slices.words.items()
        }
        self._senses = {word: counts.senses() for word, counts in self._confusions.items()}
        terms = [self._term(word, sense) for word, own in self._senses.items() for sense in own]
        self._has_definitions = any(term.definition for term in terms)

    def as_dict(self, word: str) -> dict[str, Any]:
        senses = {sense: score._asdict() for sense, score in self._senses[word].items()}
        for sense, figures in senses.items():
            if definition := self._term(word, sense).definition:
                figures["definition"] = definition
        return {"senses": senses, "confusions": self._confusions[word].as_dict()}

    def gold_senses(self, word: str) -> int:
        return sum(score.instances > 0 for score in self._senses[word].values())

    def senses_table(self) -> Table:
        rows = [[word, *row] for word in self._senses for row in self._sense_rows(word)]
        columns = ["Word", *self._sense_columns]
        return Table("Senses", columns, rows, self._definitions.note)

    def mistakes_table(self, brief: int | None = None) -> Table:
        rows = [
            (word, self._term(word, gold), self._term(word, given or _NO_ANSWER), count)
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
            ["Gold sense", *(self._term(word, answer or _NO_ANSWER) for answer in answers)],
            [
                [self._term(word, gold)]
                + [(Diagonal if a == gold else int)(counts[gold, a]) for a in answers]
                for gold in senses
            ],
            "Rows are gold senses, and columns are answers. Right ones lie on the marked diagonal.",
        )

    def details(self, group: Group | None) -> Details:
        slices, note = self._standard.slices, f"Senses and errors are those of {self._result.name}."
        errors = slices.sizes * (1 - self._result.accuracies)
        words = sorted(slices.words, key=lambda w: -errors[slices.words[w]])[:_MOST_WORDS_DETAILED]
        if len(words) < len(slices.words):
            note += f" These {len(words)} of {len(slices.words):,} words have the most errors."
        if not any(self._standard.instances):
            note += " Give the test data to see errors in context."
        note = f"{note} {self._definitions.note}".strip()
        return Details(
            "Each word", {word: self._tables(word, group) for word in sorted(words)}, note
        )

    def _tables(self, word: str, group: Group | None) -> list[Table]:
        slice_ = self._standard.slices.words[word]
        tables = [Table("Senses", self._sense_columns, self._sense_rows(word))]
        tables += self.matrix(word, "Confusions")
        tables += self._errors(word, slice_, group)
        if group:
            tables += [members_table(group, slice_), pairs_table(group, slice_)]
        return tables

    @property
    def _sense_columns(self) -> list[str]:
        return [*_SENSE_COLUMNS, *["Definition"] * self._has_definitions]

    def _sense_rows(self, word: str) -> list[list[Cell]]:
        return [
            [sense, *score, *[self._term(word, sense).definition] * self._has_definitions]
            for sense, score in self._senses[word].items()
        ]

    def _errors(self, word: str, slice_: int, group: Group | None) -> Iterator[Table]:
        wrong = [row for row in self._standard.slices.rows(slice_) if self._result.credits[row] < 1]
        wrong.sort(key=lambda row: -self._confidence[row])
        ids, instances = self._standard.scorer.key.ids, self._standard.instances
        has_texts = any(instances[row] for row in wrong)
        rows: list[list[Cell]] = []
        for row in wrong[:_MOST_ERRORS_SHOWN]:
            golds = [self._term(word, sense) for sense in self._standard.scorer.key.senses[row]]
            gold = Term.of(
                ", ".join(golds), " | ".join(filter(None, (g.definition for g in golds)))
            )
            answer = self._term(word, self._outcomes[row][1] or _NO_ANSWER)
            instance = instances[row]
            context = Passage.around(instance, _CHARACTERS_A_SIDE) if instance else None
            rows.append([ids[row], *[context] * has_texts, gold, answer])
            rows[-1].append(float(self._confidence[row]))
            if group:
                rows[-1].append(sum(member.credits.item(row) == 1 for member in group.members))
        columns = ["Instance", *["Context"] * has_texts, "Gold sense", "Answer", "Confidence"]
        columns.append("Systems right")
        cut = f" These are {len(rows)} of {len(wrong):,}." if len(rows) < len(wrong) else ""
        if rows:
            yield Table("Errors", columns[: len(rows[0])], rows, f"The surest come first.{cut}")


def word_report(
    main: Result, results: Sequence[Result], group: Group | None, definitions: Definitions
) -> Part:
    """The table of words, and each word's details.

    Args:
        main: The system whose senses, confusions and errors are given.
        results: All the systems.
        group: Their ensembles, if there are any.
        definitions: What the senses mean.
    """
    words, slices = Words(main, definitions), main.standard.slices

    def figures(slice_: int) -> dict[str, Any]:
        return {
            "instances": main.standard.sizes[slice_],
            "accuracy": main.accuracies.item(slice_),
            "systems": {result.name: result.accuracies.item(slice_) for result in results},
            **(
                {"group": group.group_dict(slice_), "pairs": group.pair_dicts(slice_)}
                if group
                else {}
            ),
        }

    def by_word() -> dict[str, Any]:
        return {w: figures(slice_) | words.as_dict(w) for w, slice_ in slices.words.items()}

    # Every pair on every word can be millions of figures.
    data = {
        "by_pos": Later(lambda: {part: figures(n) for part, n in slices.parts.items()}),
        "by_word": Later(by_word),
    }
    senses = words.senses_table()
    few = not group and len(senses.rows) <= _SENSES_ON_TERMINAL
    sections: list[Section] = [
        _words_table(main, results, group, words),
        words.details(group),
        senses if few else replace(senses, brief=0),
        words.mistakes_table(0),
    ]
    return Part(sections, data)


def _words_table(
    main: Result, results: Sequence[Result], group: Group | None, words: Words
) -> Table:
    members = group.members if group else ()
    many = len(members) > FEW_SYSTEMS
    # The group's own columns stand for its sum, and for its members if they are many.
    shown = [
        r for r in results if not (r in members and many) and not (group and r.name == group.method)
    ]
    columns = ["Word", "Instances", "Senses", *(result.name for result in shown)]
    columns += [
        *(whole_columns(group) if group else ()),
        *(("Best", "Best system") if many else ()),
    ]
    rows = []
    slices, sizes = main.standard.slices.words.items(), main.standard.sizes
    for word, slice_ in sorted(slices, key=lambda w: (main.accuracies[w[1]], -sizes[w[1]])):
        row: list[Cell] = [word, sizes[slice_], words.gold_senses(word)]
        row += [result.accuracies.item(slice_) for result in shown]
        if group:
            best = group.best(slice_)
            row += [*group.whole(slice_), *((best.accuracies.item(slice_), best.name) * many)]
        rows.append(row)
    # With a group, the terminal's screen goes to the ensembles.
    brief = 0 if group else _WORDS_ON_TERMINAL
    return Table("Words, the hardest first", columns, rows, brief=brief)
