"""What choosing a system for each word could gain, and what it did."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from syntalex.core.arrays import Array
from syntalex.features.data import Data
from syntalex.reports.cells import shown
from syntalex.reports.sections import Cell, Difference, Number, Part, Point, ScatterPlot, Table
from syntalex.systems.base import State
from syntalex.systems.select import Select, right_by_word
from syntalex.systems.word_factors import Factors

_TIE = "several tie"


class Fit(NamedTuple):
    """What a node learned from one split, and that split's instances, with their gold senses."""

    state: State
    training: Data
    test: Data


class _Tally:
    """Right answers by word, summed over the splits.

    Attributes:
        words: The tested words.
        sizes: Their numbers of tested instances.
        members: For each word and member, the right answers.
        selected: For each word, those of the selection.
        cross_validated: For each word, those of the member that cross-validation puts first.
        picks: For each word and member, the splits in which it was the selection's first choice.
        validation_picks: The same, had cross-validation chosen alone.
        factors: Each ambiguous word's factors, in the last split that had it.
    """

    def __init__(self, node: Select, fits: Sequence[Fit]) -> None:
        self.words = sorted({i.word for fit in fits for i in fit.test.corpus if i.senses})
        self.sizes, self.selected, self.cross_validated = np.zeros((3, len(self.words)))
        shape = (3, len(self.words), len(node.members))
        self.members, self.picks, self.validation_picks = np.zeros(shape)
        self.factors: dict[str, Factors] = {}
        row_of = {word: row for row, word in enumerate(self.words)}
        for state, training, whole in fits:
            data = whole.subset([row for row, i in enumerate(whole.corpus) if i.senses])
            rows = [row_of[word] for word in data.corpus.words]
            self.sizes[rows] += [len(positions) for positions in data.corpus.words.values()]
            self.selected[rows] += right_by_word(node.answer(state, data), data.corpus)
            # The selection's own members know only the words that they were chosen for.
            answers = (member.answer(member.fit(training), data) for member in node.members)
            right = np.column_stack([right_by_word(given, data.corpus) for given in answers])
            self.members[rows] += right
            for word, by_member in zip(data.corpus.words, right, strict=True):
                validated = state["default"]
                if record := state["words"].get(word):
                    validated = record["accuracies"].argmax()
                    self.validation_picks[row_of[word], validated] += 1
                    self.picks[row_of[word], record["chosen"][0]] += 1
                    self.factors[word] = Factors(*record["factors"].tolist())
                self.cross_validated[row_of[word]] += by_member[validated]

    @property
    def winners(self) -> Array:
        """For each word and member, whether no member did better."""
        return np.asarray(self.members == self.members.max(axis=1, keepdims=True))

    def picked_best(self, picks: Array) -> float | None:
        return float((picks * self.winners).sum() / picks.sum()) if picks.any() else None


def gains(node: Select, fits: Sequence[Fit]) -> Part:
    """Compare a selection with its members, on the held-out instances of each of its fits."""
    tally, names = _Tally(node, fits), [member.label for member in node.members]
    best = int(tally.members.sum(axis=0).argmax())
    always_best = np.eye(len(names))[best] * tally.picks.sum(axis=1, keepdims=True)

    def figures(right: Array, picks: Array | None = None) -> dict[str, Any]:
        lead = right - tally.members[:, best]
        return {
            "accuracy": float(right.sum() / tally.sizes.sum()),
            "gain": Difference(lead.sum() / tally.sizes.sum()),
            "word_accuracy": float((right / tally.sizes).mean()),
            "word_gain": Difference((lead / tally.sizes).mean()),
            "picked_best": None if picks is None else tally.picked_best(picks),
        }

    base = figures(tally.members[:, best], always_best)
    oracle = figures(tally.members.max(axis=1))
    validated = figures(tally.cross_validated, tally.validation_picks)
    selected = figures(tally.selected, tally.picks)
    by = "factors" if all(fit.state["predicted"] for fit in fits) else "cross-validation"
    table = Table(
        "Optimal Ensembling",
        ["System", "Over instances", "Gain", "Mean over words", "Gain", "Picks the best"],
        [
            ["Best base system", *base.values()],
            ["Each word's best (gross gain)", *oracle.values()],
            ["Baseline: each word's best in cross-validation", *validated.values()],
            [f"Selected by {by} (net gain)", *selected.values()],
        ],
        f"The best base system is {names[best]}. The first two rows are known only with hindsight. "
        "The last column is the share of ambiguous words for which no base system beat the one "
        "picked first. The grain is fine.",
    )
    data = {
        "by": by,
        "gross_gain": oracle["gain"],
        "net_gain": selected["gain"],
        "picked_best": selected["picked_best"],
        "best_base": {"system": names[best], **base},
        "oracle": oracle,
        "cross_validation": validated,
        "selected": selected,
    }
    sections = [table, _members_table(tally, names), _words_table(tally, names)]
    sentence = (
        f"Choosing a system for each word by {by} changes the best base system's accuracy by "
        f"{shown(selected['gain'])} points; with hindsight it would be {shown(oracle['gain'])}."
    )
    return Part([*sections, _who_wins_where(tally, node)], {"optimal_ensembling": data}, [sentence])


def _members_table(tally: _Tally, names: Sequence[str]) -> Table:
    accuracies = tally.members.sum(axis=0) / tally.sizes.sum()
    shares = tally.picks.sum(axis=0) / max(tally.picks.sum(), 1)
    wins = tally.winners[tally.picks.any(axis=1)].sum(axis=0)
    rows = zip(names, accuracies.tolist(), wins.tolist(), shares.tolist(), strict=True)
    return Table("Base systems", ["System", "Accuracy", "Best on words", "Picked"], list(rows))


def _words_table(tally: _Tally, names: Sequence[str]) -> Table:
    rows: list[list[Cell]] = []
    for row, word in enumerate(tally.words):
        if factors := tally.factors.get(word):
            size, right = float(tally.sizes[row]), tally.members[row]
            rows.append(
                [
                    *(word, int(factors.grain), Number(factors.posex), Number(factors.negex)),
                    *(factors.dominance, names[tally.picks[row].argmax()]),
                    *(float(tally.selected[row]) / size, names[right.argmax()]),
                    float(right.max()) / size,
                ]
            )
    columns = ["Word", "Grain", "Posex", "Negex", "Dominance", "Picked", "Accuracy", "Best"]
    return Table("Word factors", [*columns, "Its accuracy"], rows, brief=0)


def _who_wins_where(tally: _Tally, node: Select) -> ScatterPlot:
    groups: dict[str, list[Point]] = {name: [] for name in (*node.candidates, _TIE)}
    for word, winners in zip(tally.words, tally.winners, strict=True):
        if factors := tally.factors.get(word):
            first, *others = set(node.candidate_of[winners].tolist())
            groups[_TIE if others else first].append((factors.posex, factors.negex))
    return ScatterPlot(
        "Who wins where",
        "posex: examples of a sense",
        "negex: examples of the other senses",
        {name: points for name, points in groups.items() if points},
        "Each point is a word, marked by what did best on it.",
        logarithmic=True,
    )
