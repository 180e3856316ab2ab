"""The report of what systems get right together and apart."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import cached_property
from typing import Any

from syntalex.evaluation.results import CONTRAST_COLUMNS, Result, contrast_cells
from syntalex.reports.sections import Cell, Difference, HeatMap, Part, RangePlot, Section, Table
from syntalex.scoring.calibration import has_distributions
from syntalex.scoring.complementarity import Complementarity, Ensembles

_PAIRS_ON_TERMINAL = 10
#: In the plot, and for each part of speech or word: all the pairs of six systems.
_MOST_PAIRS = 15
_PAIR_COLUMNS = ("A", "B", "A right", "B right")


class Group:
    """Two or more systems' results, and their ensembles.

    Attributes:
        method: ``sum``, or ``vote`` where no member gives weights.
    """

    def __init__(self, members: Sequence[Result]) -> None:
        self.members, self._standard = members, members[0].standard
        answers, weights = [m.answers for m in members], [m.weight for m in members]
        self._figures = Complementarity(
            self._standard.scorer, self._standard.slices, answers, weights
        )
        self._weighing = [has_distributions(given) for given in answers]
        self.method = self._method(range(len(members)))
        pairs = self._figures.pairs
        tests = self._standard.contrasts((members[a], members[b]) for a, b in pairs)
        self._tests = dict(zip(pairs, tests, strict=True))
        self._ranked = self._best_pairs(0)

    @property
    def columns(self) -> tuple[str, str, str]:
        return "Baseline", self.method.capitalize(), "Optimal"

    @cached_property
    def _pair_columns(self) -> tuple[str, str, str]:
        methods = sorted({self._method(pair) for pair in self._ranked})
        return "Baseline", " or ".join(methods).capitalize(), "Optimal"

    def cells(self, slice_: int) -> tuple[float, float, float]:
        """The whole group's figures, for `columns`."""
        return _cells(self._figures.whole, slice_)

    def best(self, slice_: int) -> Result:
        return max(self.members, key=lambda member: member.accuracies[slice_])

    def as_dict(self, slice_: int = 0) -> dict[str, Any]:
        """The figures of one slice. Only the whole test has significance tests."""
        figures, names = self._figures, [member.name for member in self.members]
        accuracies = [float(member.accuracies[slice_]) for member in self.members]
        members = {
            name: {"alone": float(alone[slice_]), "without": _named(without, slice_)}
            for name, alone, without in zip(names, figures.alone, figures.without, strict=True)
        }
        pairs = [
            {
                "a": names[a],
                "b": names[b],
                "accuracy_a": accuracies[a],
                "accuracy_b": accuracies[b],
                **_named(ensembles, slice_),
                **({} if slice_ else {"method": self._method((a, b)), **asdict(self._tests[a, b])}),
            }
            for (a, b), ensembles in figures.pairs.items()
        ]
        group = {**_named(figures.whole, slice_), "method": self.method, "members": members}
        return {"group": group, "pairs": pairs}

    def part(self) -> Part:
        return Part(list(self._sections()), self.as_dict())

    def _sections(self) -> Iterator[Section]:
        yield self._heat_map()
        yield self._range_plot()
        yield self._whole_table()
        yield self.members_table(0)
        yield self._pairs_table()
        if len(parts := self._standard.slices.parts) > 1:
            few = len(parts) * len(self._ranked) <= _PAIRS_ON_TERMINAL and len(self.members) > 2
            yield self._pairs_by("Part of speech", parts, None if few else 0)
        if len(words := self._standard.slices.words) > 1:
            yield self._pairs_by("Word", words, 0)

    def pairs_table(self, slice_: int) -> Table:
        """The pairs' figures on one part of speech or word."""
        rows = [self._pair_cells(pair, slice_) for pair in self._best_pairs(slice_)[:_MOST_PAIRS]]
        return Table("Pairs", [*_PAIR_COLUMNS, *self._pair_columns], rows, self._cut_note)

    def members_table(self, slice_: int) -> Table:
        rows: list[list[Cell]] = []
        whole = self.cells(slice_)[1]
        # Without one of two, what is left is just the other.
        kept = slice(3 if len(self.members) > 2 else 0)
        for number, member in enumerate(self.members):
            without = _cells(self._figures.without[number], slice_)
            own = member.accuracies[slice_], self._figures.alone[number][slice_]
            added = Difference(whole - without[1])
            rows.append([member.name, *map(float, own), *list(without)[kept], added])
        columns = ["System", "Accuracy", "Only it is right"]
        columns += [*(f"{c} without it" for c in self.columns[kept]), f"Adds to the {self.method}"]
        rows.sort(key=lambda row: (row[2], row[1]), reverse=True)
        return Table("What each system adds", columns, rows, brief=_PAIRS_ON_TERMINAL)

    def _method(self, numbers: Sequence[int]) -> str:
        return "sum" if any(self._weighing[number] for number in numbers) else "vote"

    def _best_pairs(self, slice_: int) -> list[tuple[int, int]]:
        pairs = self._figures.pairs
        return sorted(pairs, key=lambda pair: -pairs[pair].optimal_ensemble.item(slice_))

    @property
    def _cut_note(self) -> str:
        if len(self._ranked) <= _MOST_PAIRS:
            return ""
        return f"Of {len(self._ranked):,} pairs, the {_MOST_PAIRS} with the highest Optimal."

    def _pair_cells(self, pair: tuple[int, int], slice_: int) -> list[Cell]:
        members = [self.members[number] for number in pair]
        return [
            *(member.name for member in members),
            *(member.accuracies.item(slice_) for member in members),
            *_cells(self._figures.pairs[pair], slice_),
        ]

    def _pairs_by(self, kind: str, slices: Mapping[str, int], brief: int | None) -> Table:
        rows = [[name, *row] for name, n in slices.items() for row in self.pairs_table(n).rows]
        columns = [kind, *_PAIR_COLUMNS, *self._pair_columns]
        note = self._cut_note and f"{self._cut_note} Each {kind.lower()} has its own."
        return Table(f"Pairs by {kind.lower()}", columns, rows, note, brief=brief)

    def _whole_table(self) -> Table:
        parts = self._standard.slices.parts
        slices = {"all": 0, **(parts if len(parts) > 1 else {})}
        note = "Baseline Ensemble: every system is right. Optimal Ensemble: at least one is. "
        if self.method == "vote":
            note += "Vote: no system gives weights, so the sense named most often wins."
        else:
            note += "Sum: the top sense of the summed distributions is right."
            if voters := self._weighing.count(False):
                note += f" No weights come from {voters} of the systems; their answers are votes."
        rows: list[list[Cell]] = [
            [name, self._standard.sizes[n], float(self.best(n).accuracies[n]), *self.cells(n)]
            for name, n in slices.items()
        ]
        columns = ["Words", "Instances", "Best system", *self.columns]
        return Table("The systems together", columns, rows, note)

    def _heat_map(self) -> HeatMap:
        pairs, names = self._figures.pairs, [member.name for member in self.members]

        def gain(a: int, b: int) -> float | None:
            if a == b:
                return None
            optimal = pairs[min(a, b), max(a, b)].optimal_ensemble[0]
            return float(optimal - max(self.members[a].accuracy, self.members[b].accuracy))

        numbers = sorted(range(len(names)), key=lambda number: -self.members[number].accuracy)
        return HeatMap(
            "Complementarity",
            ["System", *(names[number] for number in numbers)],
            [[names[a], *(gain(a, b) for b in numbers)] for a in numbers],
            "What each pair could gain: its Optimal Ensemble less its better system, in points. "
            "Pale pairs are redundant.",
            brief=0,
        )

    def _range_plot(self) -> RangePlot:
        rows = [
            (" + ".join(self.members[n].name for n in pair), *_cells(self._figures.pairs[pair], 0))
            for pair in self._ranked[:_MOST_PAIRS]
        ]
        if len(self.members) > 2:
            rows.insert(0, (f"all {len(self.members)} systems", *self.cells(0)))
        return RangePlot("From Baseline to Optimal", self._pair_columns, rows, self._cut_note)

    def _pairs_table(self) -> Table:
        rows = [[*self._pair_cells(p, 0), *contrast_cells(self._tests[p])] for p in self._ranked]
        corrected = f", with Holm's correction for {len(rows):,} pairs" if len(rows) > 1 else ""
        votes = self._weighing.count(False) > 1
        ties = " Two systems without weights vote, and a tie goes to the sense that sorts first."
        return Table(
            "Pairs",
            [*_PAIR_COLUMNS, *self._pair_columns, "A - B", *CONTRAST_COLUMNS[1:]],
            rows,
            f"p is from a paired test of A against B{corrected}.{ties if votes else ''}",
            brief=_PAIRS_ON_TERMINAL,
        )


def _cells(ensembles: Ensembles, slice_: int) -> tuple[float, float, float]:
    baseline, summed, optimal = ensembles
    return baseline.item(slice_), summed.item(slice_), optimal.item(slice_)


def _named(ensembles: Ensembles, slice_: int) -> dict[str, float]:
    return dict(zip(Ensembles._fields, _cells(ensembles, slice_), strict=True))
