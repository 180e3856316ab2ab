"""Training and testing any number of systems on the same splits."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Protocol, runtime_checkable

import numpy as np

from syntalex.core.answers import Answers, Array
from syntalex.core.key import Key
from syntalex.core.report import Report
from syntalex.evaluation.combiners import combine
from syntalex.evaluation.folds import Split
from syntalex.features.data import Data
from syntalex.models.combine import Combine
from syntalex.models.gains import Fit
from syntalex.models.select import Select
from syntalex.models.system import State, System, out_of_fold


@runtime_checkable
class Reviewed(Protocol):
    """A system node that adds to `evaluate`'s report, wherever it stands in a system."""

    def review(self, fits: Sequence[Fit]) -> Report:
        """Sections and JSON keys about how the node did, over all the splits."""


class Trial:
    """Splits of some data. Answers have a row for each labelled test instance of each repeat.

    Attributes:
        data: The training and the test instances.
        repeats: Each repeat's splits. Repeat `r` trains with the data's seed plus `r`.
        tested: The positions that each repeat scores, in order.
        positions: Those of all the repeats, end to end.
        instances: The instances at them.
        key: Their gold senses.
    """

    def __init__(self, data: Data, repeats: Sequence[Sequence[Split]]) -> None:
        self.data, self.repeats = data, repeats
        labelled = np.flatnonzero([bool(instance.senses) for instance in data.corpus])
        self.tested = [
            np.intersect1d(np.concatenate([test for _, test in splits]), labelled)
            for splits in repeats
        ]
        self.positions = np.concatenate(self.tested)
        self.instances = data.corpus[self.positions.tolist()]
        self.key = Key.of(self.instances)
        self._answers: dict[System, Answers] = {}
        self._fits: dict[System, list[Fit]] = {}

    def answers(self, system: System) -> Answers:
        """The system's held-out answers. A member of several ensembles is trained once."""
        system = replace(system, weight=1.0)
        if system not in self._answers:
            self._answers[system] = self._run(system)
        return self._answers[system]

    def reviews(self, system: System) -> Iterator[Report]:
        """What the nodes of a system that has been run have to say."""
        for node in system.nodes():
            fits = self._fits.get(replace(node, weight=1.0))
            if fits and isinstance(node, Reviewed):
                yield node.review(fits)

    def repeat_rows(self) -> list[Array]:
        """The rows of each repeat."""
        ends = np.cumsum([len(tested) for tested in self.tested])
        return np.split(np.arange(ends[-1]), ends[:-1])

    def _run(self, system: System) -> Answers:
        if isinstance(system, Combine):
            members, weights = system.members, [member.weight for member in system.members]
            return combine([self.answers(member) for member in members], system.method, weights)
        watched, parts = _Watched(system=system), []
        for repeat, rows in enumerate(self.repeat_rows()):
            data = copy(self.data)
            data.seed += repeat
            answers = out_of_fold(watched, data, self.repeats[repeat])
            parts.append((rows, answers.take(self.tested[repeat])))
        self._fits.update(watched.fits)
        return Answers.gather(self.instances, parts)


@dataclass(frozen=True, kw_only=True)
class _Watched(System):
    """Keeps what the nodes that review themselves have learned."""

    system: System
    fits: dict[System, list[Fit]] = field(default_factory=dict)

    def fit(self, data: Data) -> State:
        return {"system": self.system.fit(data), "training": data}

    def answer(self, state: State, data: Data) -> Answers:
        for node, its_state in fitted_nodes(self.system, state["system"]):
            if isinstance(node, Reviewed):
                fit = Fit(its_state, state["training"], data)
                self.fits.setdefault(replace(node, weight=1.0), []).append(fit)
        return self.system.answer(state["system"], data)


def fitted_nodes(
    system: System, state: State, word: str | None = None
) -> Iterator[tuple[System, State]]:
    """Each node with its state. Given a word, only the nodes that have a say about it."""
    yield system, state
    states = [*([state["system"]] if "system" in state else []), *state.get("members", ())]
    below = list(zip(system.children, state.get("children", states), strict=False))
    if word is not None and isinstance(system, Select):
        below = [below[number] for number in system.chosen(state, word)]
    for child, its_state in below:
        yield from fitted_nodes(child, its_state, word)
