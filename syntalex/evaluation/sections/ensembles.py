"""The report of what systems get right together and apart."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from syntalex.core.arrays import Array
from syntalex.evaluation.group import FAMILY_AGREEMENT, Group
from syntalex.evaluation.results import CONTRAST_COLUMNS, contrast_cells
from syntalex.evaluation.sections.findings import findings
from syntalex.reports.sections import (
    Cell,
    Difference,
    HeatMap,
    Later,
    Number,
    Part,
    RangePlot,
    Section,
    Table,
)

_PAIRS_ON_TERMINAL = 3
#: In the plot, and for each part of speech or word: all the pairs of six systems.
_MOST_PAIRS = 15
_MOST_IN_A_MAP = 60
_MOST_MEMBERS_FOR_A_WORD = 40
_ACCURACIES = ("A right", "B right")
_AGREEMENT = (
    "Agreement is Cohen's kappa on right and wrong: 1 for systems that are right on the same "
    "instances, and 0 for no more overlap than their accuracies give by chance."
)


def ensembles(group: Group) -> Part:
    data = {"group": group.group_dict(0), "pairs": Later(partial(group.pair_dicts, 0))}
    return Part(list(_sections(group)), data, list(findings(group)))


def _sections(group: Group) -> Iterator[Section]:
    yield _complementarity_map(group)
    yield _agreement_map(group)
    yield _range_plot(group)
    yield _whole_table(group)
    yield members_table(group, 0)
    yield from _tested_pairs(group)
    if len(parts := group.standard.slices.parts) > 1:
        yield _pairs_by(group, "Part of speech", parts)
    if len(words := group.standard.slices.words) > 1:
        yield _pairs_by(group, "Word", words)


def whole_columns(group: Group) -> tuple[str, str, str]:
    """The Baseline Ensemble goes by what it means, as "baseline" is the majority's name."""
    every = "Both right" if len(group.members) == 2 else f"All {len(group.members)} right"
    return every, group.method.capitalize(), "Optimal"


def _whole_table(group: Group) -> Table:
    parts = group.standard.slices.parts
    every, summed, optimal = whole_columns(group)
    note = f"{every}: the Baseline Ensemble. Optimal: at least one system is right."
    if group.method == "vote":
        method = "Vote: no system gives weights, so the sense named most often wins."
    else:
        method = "Sum: the top sense of the summed distributions is right."
        if voters := group.weighing.count(False):
            method += f" No weights come from {voters} of the systems; their answers are votes."
    rows: list[list[Cell]] = []
    for name, slice_ in {"all": 0, **(parts if len(parts) > 1 else {})}.items():
        best, figures = group.best(slice_).accuracies.item(slice_), group.whole(slice_)
        gain = Difference(figures[1] - best)
        rows.append([name, group.standard.sizes[slice_], best, *figures, gain])
    columns = ["Words", "Instances", "Best system", every, summed, optimal, "Gain"]
    method += f" Gain is the {group.method} less the best system."
    return Table("The systems together", columns, rows, note, fine_print=method)


def members_table(group: Group, slice_: int) -> Table:
    others = ["All others right", f"{group.method.capitalize()} without it", "Optimal without it"]
    # Without one of two, what is left is just the other.
    kept = slice(3 if len(group.members) > 2 else 0)
    rows: list[list[Cell]] = []
    for number, member in enumerate(group.members):
        own = member.accuracies.item(slice_), group.alone.item(number, slice_)
        without = [figure.item(number, slice_) for figure in group.without]
        added = Difference(group.whole(slice_)[1] - without[1])
        test = [] if slice_ else contrast_cells(group.losses[number].reversed())[1:]
        rows.append([member.name, *own, *without[kept], added, *test])
    rows.sort(key=lambda row: (row[2], row[1]), reverse=True)
    names = ["System", "Accuracy", "Only it is right", *others[kept]]
    names += [f"Adds to the {group.method}", *(() if slice_ else CONTRAST_COLUMNS[1:])]
    note = "" if slice_ else f"p is from a paired test of the {group.method} with and without it"
    note += _correction(len(rows), "systems") if note else ""
    if slice_ and len(rows) > _MOST_MEMBERS_FOR_A_WORD:
        note = f"The first {_MOST_MEMBERS_FOR_A_WORD} of {len(rows):,} systems."
        del rows[_MOST_MEMBERS_FOR_A_WORD:]
    return Table("What each system adds", names, rows, note, brief=0)


def _ranked(group: Group, slice_: int) -> Array:
    return np.argsort(-group.pairs.optimal_ensemble[:, slice_], kind="stable")


def _cut_note(group: Group) -> str:
    if len(group.first) <= _MOST_PAIRS:
        return ""
    return f"Of {len(group.first):,} pairs, the {_MOST_PAIRS} with the highest Optimal."


def _correction(tests: int, noun: str) -> str:
    return f", with Holm's correction for {tests:,} {noun}." if tests > 1 else "."


def _pair_sum(group: Group) -> str:
    """What the pairs' sums are called."""
    voters = group.weighing.count(False)
    return "Sum or vote" if 1 < voters < len(group.members) else group.method.capitalize()


def _pair_columns(group: Group) -> list[str]:
    return ["A", "B", *_ACCURACIES, "Both right", _pair_sum(group), "Optimal", "Agreement", "Gain"]


def _pair_rows(group: Group, slice_: int, pairs: Array) -> Iterator[tuple[Cell, ...]]:
    *shares, agreements, gains, _ = (f.tolist() for f in group.pair_figures(slice_, pairs).values())
    names = [member.name for member in group.members]
    a, b = ([names[n] for n in side[pairs].tolist()] for side in (group.first, group.second))
    return zip(a, b, *shares, map(Number, agreements), map(Difference, gains), strict=True)


def pairs_table(group: Group, slice_: int) -> Table:
    """The pairs' figures on one part of speech or word."""
    rows = list(_pair_rows(group, slice_, _ranked(group, slice_)[:_MOST_PAIRS]))
    return Table("Pairs", _pair_columns(group), rows, _cut_note(group))


def _pairs_by(group: Group, kind: str, slices: Mapping[str, int]) -> Table:
    rows = [[name, *row] for name, n in slices.items() for row in pairs_table(group, n).rows]
    note = _cut_note(group) and f"{_cut_note(group)} Each {kind.lower()} has its own."
    return Table(f"Pairs by {kind.lower()}", [kind, *_pair_columns(group)], rows, note, brief=0)


def _tested_pairs(group: Group) -> Iterator[Table]:
    ranked, gains, differences = _ranked(group, 0), [], []
    for pair, row in zip(ranked.tolist(), _pair_rows(group, 0, ranked), strict=True):
        gains.append((*row, *contrast_cells(group.pair_gains[pair])[1:]))
        differences.append((*row[:4], *contrast_cells(group.differences[pair])))
    corrected, summed = _correction(len(ranked), "pairs"), _pair_sum(group).lower()
    ties = " Two systems without weights vote, and a tie goes to the sense that sorts first."
    yield Table(
        "Pairs",
        [*_pair_columns(group), *CONTRAST_COLUMNS[1:]],
        gains,
        brief=_PAIRS_ON_TERMINAL,
        minor=[*_ACCURACIES, "Both right", CONTRAST_COLUMNS[1]],
        fine_print=f"The highest Optimal comes first. {_AGREEMENT} Gain is the {summed} less the "
        f"better system, and p is from its paired test{corrected}"
        + ties
        * (group.weighing.count(False) > 1),
    )
    yield Table(
        "Differences between systems",
        ["A", "B", *_ACCURACIES, "A - B", *CONTRAST_COLUMNS[1:]],
        differences,
        f"p is from a paired test of A against B{corrected}",
        brief=0,
    )


def _most_accurate(group: Group) -> list[int]:
    return list(np.argsort(-group.accuracies[:, 0], kind="stable")[:_MOST_IN_A_MAP].tolist())


def _map(
    group: Group,
    key: str,
    order: Sequence[int],
    note: str,
    kind: Callable[[float], float] = float,
    darkest: float | None = None,
) -> HeatMap:
    matrix, names = group.square(key), [group.members[number].name for number in order]
    if len(order) < len(group.members):
        note += f" These are the {len(order)} most accurate of {len(group.members):,} systems."
    rows = [
        [name, *(None if a == b else kind(matrix.item(a, b)) for b in order)]
        for name, a in zip(names, order, strict=True)
    ]
    return HeatMap(key.capitalize(), ["System", *names], rows, note, brief=0, darkest=darkest)


def _complementarity_map(group: Group) -> HeatMap:
    note = (
        "What each pair could gain: its Optimal Ensemble less its better system, in points. "
        "A low figure may mean that the two are redundant, or just that one is weak."
    )
    return _map(group, "complementarity", _most_accurate(group), note)


def _agreement_map(group: Group) -> HeatMap:
    (order, families), kept = group.families, set(_most_accurate(group))
    note = f"Pairs near 1 are redundant, and alike systems stand side by side. {_AGREEMENT}"
    order = [number for number in order if number in kept]
    if families and 2 < len(group.members) == len(order):
        listed = "; ".join(f"({', '.join(names)})" for names in families)
        note += f"\nFamilies, joined at a mean agreement of {FAMILY_AGREEMENT} or more: {listed}."
    return _map(group, "agreement", order, note, Number, darkest=1.0)


def _range_plot(group: Group) -> RangePlot:
    rows = []
    if len(group.members) > 2:
        every, summed, optimal = group.whole(0)
        name = f"all {len(group.members)} systems"
        rows.append((name, every, group.best(0).accuracy, summed, optimal))
    for pair in _ranked(group, 0)[:_MOST_PAIRS].tolist():
        members = group.members[group.first[pair]], group.members[group.second[pair]]
        better, other = sorted(members, key=lambda member: -member.accuracy)
        both, summed, either = (figure.item(pair, 0) for figure in group.pairs)
        rows.append((f"{better.name} + {other.name}", both, better.accuracy, summed, either))
    note = (
        f"A {group.method} gains where it lies to the right of its better member, which is named "
        f"first. {_cut_note(group)}"
    )
    legend = "All members right", "Better member", _pair_sum(group), "Optimal"
    return RangePlot("What combining gains", legend, rows, note.strip())
