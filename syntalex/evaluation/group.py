"""Two or more systems' results: the figures of their pairs and of the whole group."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from syntalex.core.arrays import Array
from syntalex.evaluation.results import Result
from syntalex.scoring.calibration import has_distributions
from syntalex.scoring.complementarity import Complementarity, Ensembles, agreement, families
from syntalex.scoring.significance import family

#: Systems that agree this much, on average, are called a family.
FAMILY_AGREEMENT = 0.6


class Group:
    """Pairs are numbered in the order of `itertools.combinations`.

    Attributes:
        together: The ensembles of all the members, in each slice.
        without: For each member, those of the others.
        alone: For each member, the share that no other gets right.
        weighing: For each member, whether it gives weights.
        method: ``sum``, or ``vote`` where no member gives weights.
        accuracies: Each member's accuracy in each slice.
        first: Each pair's first member.
        second: Its second.
        pairs: Each pair's ensembles, in each slice.
        differences: Each pair's test of its first member against its second.
        pair_gains: Each pair's test of its sum against its better member.
        gain: The test of the whole sum against the best member.
        losses: For each member, the test of the sum without it against the whole sum.
    """

    def __init__(self, members: Sequence[Result]) -> None:
        self.members, self.standard = members, members[0].standard
        standard = self.standard
        answers, weights = [m.answers for m in members], [m.weight for m in members]
        figures = Complementarity(standard.scorer, standard.slices, answers, weights)
        self.together, self.without, self.alone = figures.whole, figures.without, figures.alone
        self.weighing = [has_distributions(given) for given in answers]
        self.method = "sum" if any(self.weighing) else "vote"
        self.accuracies = np.array([member.accuracies for member in members])
        self.first, self.second = np.triu_indices(len(members), 1)
        self.pairs = Ensembles(*np.empty((3, len(self.first), self.accuracies.shape[1])))
        differences, gains, done = [], [], 0
        for first, others, summed, ensembles in figures.pairs():
            for kept, block in zip(self.pairs, ensembles, strict=True):
                kept[done : done + len(block)] = block
            done += len(summed)
            leads = figures.credits[first] - figures.credits[others]
            differences.append(standard.paired_tests(leads))
            summed -= figures.credits[first]
            is_behind = self.accuracies[first, 0] < self.accuracies[others, 0]
            np.add(summed, leads, out=summed, where=is_behind[:, None])
            gains.append(standard.paired_tests(summed))
        self.differences, self.pair_gains = family(differences), family(gains)
        [self.gain] = family([standard.paired_tests((figures.summed - self.best(0).credits)[None])])
        self.losses = family([standard.paired_tests(figures.summed_without - figures.summed)])

    def best(self, slice_: int) -> Result:
        return self.members[int(self.accuracies[:, slice_].argmax())]

    def whole(self, slice_: int) -> tuple[float, float, float]:
        """The whole group's Baseline Ensemble, sum and Optimal Ensemble."""
        baseline, summed, optimal = (figure.item(slice_) for figure in self.together)
        return baseline, summed, optimal

    def pair(self, one: int, other: int) -> int:
        low, high = sorted((one, other))
        return int(np.flatnonzero((self.first == low) & (self.second == high))[0])

    def names(self, pair: int) -> tuple[str, str]:
        return self.members[self.first[pair]].name, self.members[self.second[pair]].name

    def pair_method(self, pair: int) -> str:
        weighs = self.weighing[self.first[pair]] or self.weighing[self.second[pair]]
        return "sum" if weighs else "vote"

    def pair_figures(self, slice_: int, chosen: Array | slice = slice(None)) -> dict[str, Array]:
        """Figures by their JSON keys, each with a value for every chosen pair."""
        a, b = (self.accuracies[numbers[chosen], slice_] for numbers in (self.first, self.second))
        both, summed, either = (figure[chosen, slice_] for figure in self.pairs)
        return {
            "accuracy_a": a,
            "accuracy_b": b,
            **Ensembles(both, summed, either)._asdict(),
            "agreement": agreement(a, b, both),
            "gain": summed - np.maximum(a, b),
            "complementarity": either - np.maximum(a, b),
        }

    def square(self, key: str) -> Array:
        """One of the pairs' figures on the whole test, by their two members."""
        matrix = np.zeros((len(self.members),) * 2)
        matrix[self.first, self.second] = self.pair_figures(0)[key]
        return np.asarray(matrix + matrix.T)

    @cached_property
    def families(self) -> tuple[list[int], list[list[str]]]:
        """The members with those that agree side by side, and the names in each family."""
        order, groups = families(self.square("agreement"), FAMILY_AGREEMENT)
        groups.sort(key=len, reverse=True)
        return order, [[self.members[number].name for number in group] for group in groups]

    def group_dict(self, slice_: int) -> dict[str, Any]:
        """Only the whole test has significance tests."""
        whole = self.whole(slice_)
        members: dict[str, dict[str, Any]] = {
            member.name: {
                "alone": self.alone.item(number, slice_),
                "without": {
                    key: figure.item(number, slice_)
                    for key, figure in self.without._asdict().items()
                },
                **({} if slice_ else {"without_test": self.losses[number].as_dict()}),
            }
            for number, member in enumerate(self.members)
        }
        best = self.best(slice_)
        return {
            **dict(zip(Ensembles._fields, whole, strict=True)),
            "method": self.method,
            "best": best.name,
            "gain": whole[1] - best.accuracies.item(slice_),
            **({} if slice_ else {"gain_test": self.gain.as_dict(), "families": self.families[1]}),
            "members": members,
        }

    def pair_dicts(self, slice_: int) -> list[dict[str, Any]]:
        names = np.array([member.name for member in self.members], dtype=object)
        columns = {"a": names[self.first], "b": names[self.second], **self.pair_figures(slice_)}
        rows = zip(*(column.tolist() for column in columns.values()), strict=True)
        pairs = [dict(zip(columns, row, strict=True)) for row in rows]
        for number, pair in enumerate(() if slice_ else pairs):
            pair |= {"method": self.pair_method(number), **self.differences[number].as_dict()}
            pair["gain_test"] = self.pair_gains[number].as_dict()
        return pairs
