"""What a group's figures come to, in sentences."""

from collections.abc import Iterator

import numpy as np

from syntalex.evaluation.group import FAMILY_AGREEMENT, Group
from syntalex.evaluation.phrases import percent, points, significance, versus
from syntalex.reports.cells import shown
from syntalex.reports.sections import Number

_SLIGHT_AGREEMENT = 0.2


def findings(group: Group) -> Iterator[str]:
    yield _best(group)
    yield from _pairs(group) if len(group.members) > 2 else [_only_pair(group)]
    yield _gain(group)
    yield _headroom(group)
    yield _dispensable(group)


def _best(group: Group) -> str:
    numbers = np.argsort(-group.accuracies[:, 0], kind="stable")[:2].tolist()
    best, next_ = (group.members[number] for number in numbers)
    if best.accuracy == next_.accuracy:
        return f"{best.name} and {next_.name} tie as the best, at {percent(best.accuracy)}."
    test = group.differences[group.pair(*numbers)]
    return (
        f"The best single system is {best.name}, at {percent(best.accuracy)}. Its lead of "
        f"{points(test.difference)} over {next_.name} is {significance(test)}."
    )


def _pairs(group: Group) -> Iterator[str]:
    figures = group.pair_figures(0)
    room, optimal = figures["complementarity"], figures["optimal_ensemble"]
    # Of pairs that could gain alike, the one that would reach higher.
    pair = int(np.lexsort((-optimal, -room.round(12)))[0])
    if room[pair] > 1e-12:
        yield (
            f"The most complementary pair is {' and '.join(group.names(pair))}: one or the other "
            f"is right on {percent(optimal[pair])}, {points(room[pair])} above the better."
        )
    else:
        yield "No pair is complementary: in each, the better system gets all that the other does."
    pair = int(figures["agreement"].argmax())
    names, kappa = " and ".join(group.names(pair)), figures["agreement"].item(pair)
    if kappa < _SLIGHT_AGREEMENT:
        yield f"No pair is redundant: the most alike are {names}, with {_agreement(kappa)}."
    else:
        yield f"The most redundant pair is {names}, with {_agreement(kappa)}."


def _only_pair(group: Group) -> str:
    kappa = group.pair_figures(0)["agreement"].item(0)
    if kappa >= FAMILY_AGREEMENT:
        return f"The two are largely redundant, with {_agreement(kappa)}."
    if group.pair_figures(0)["complementarity"][0] < 1e-12:
        return f"The weaker is right only where the better is; they have {_agreement(kappa)}."
    return f"The two often get different instances right, with {_agreement(kappa)}."


def _agreement(kappa: float) -> str:
    only = "only " if kappa < FAMILY_AGREEMENT else ""
    return f"an agreement of {only}{shown(Number(kappa))} (0 is chance, 1 is identical)"


def _gain(group: Group) -> str:
    whose = "both" if len(group.members) == 2 else f"all {len(group.members)}"
    sentence = (
        f"The {group.method} of {whose} gets {percent(group.whole(0)[1])}, "
        f"{versus(group.gain, 'the best system')}."
    )
    if group.method == "vote" and len(group.members) == 2:
        sentence += " Without weights, though, each disagreement is a tie."
    sums = group.pairs.summed_ensemble[:, 0]
    pair = int(sums.argmax())
    if sums[pair] > max(group.whole(0)[1], group.best(0).accuracy) + 1e-12:
        names = " and ".join(group.names(pair))
        sentence += f" That of just {names} gets {percent(sums[pair])}."
    return sentence


def _headroom(group: Group) -> str:
    _, summed, optimal = group.whole(0)
    # A sum can be right where every member's top sense is wrong.
    left = f"which leaves {points(optimal - summed)} over the {group.method}"
    if optimal - summed < 1e-12:
        left = f"which the {group.method} already reaches"
    return f"The Optimal Ensemble, where any one system is right, is {percent(optimal)}, {left}."


def _dispensable(group: Group) -> str:
    without = group.without.summed_ensemble[:, 0]
    number = int(np.lexsort((group.accuracies[:, 0], -without.round(12)))[0])
    name, test = group.members[number].name, group.losses[number]
    rest = f"the {group.method}"
    if len(group.members) == 2:
        # It is the comparison that the gain has made, and should not get a second p-value.
        rest, test = "the other", group.gain.reversed()
    result = f"{rest} gets {percent(without[number])}"
    if group.method == "vote" and len(group.members) == 3:
        result += " (where two voters disagree, it is a tie)"
    if abs(test.difference) < 1e-12:
        return f"{name} could go: without it {rest} still gets {percent(without[number])}."
    if test.difference > 0:
        rise = f"a rise of {points(test.difference)} that is {significance(test)}"
        return f"{name} could go: without it {result}, {rise}."
    loss = f"a loss of {points(test.difference)} that is {significance(test)}"
    if test.significant:
        return f"No system could go. Even without {name} {result}, {loss}."
    return f"{name} would be missed least: without it {result}, {loss}."
