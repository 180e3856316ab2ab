"""Training and testing any number of systems on the same splits."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace

import numpy as np

from syntalex.core.answers import Answers
from syntalex.core.arrays import Array
from syntalex.core.key import Key
from syntalex.evaluation.sections.gains import Fit, gains
from syntalex.features.data import Data
from syntalex.reports.sections import Part
from syntalex.scoring.combiners.base import combine
from syntalex.scoring.folds import Split
from syntalex.systems.base import State, System, out_of_fold
from syntalex.systems.combine import Combine
from syntalex.systems.select import Select


class HeldOutRuns:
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

    def thinned(self, kept: Callable[[int], int]) -> "HeldOutRuns":
        """The same tests, with only the first `kept(n)` of a word's n shuffled training rows."""
        random, words = np.random.default_rng(self.data.seed), self.data.corpus.words

        def sample(training: Array) -> Array:
            allowed = np.zeros(len(self.data), dtype=bool)
            allowed[training] = True
            shuffled = (random.permutation(np.array(r)[allowed[r]]) for r in words.values())
            return np.sort(np.concatenate([rows[: kept(len(rows))] for rows in shuffled]))

        repeats = [[(sample(train), test) for train, test in splits] for splits in self.repeats]
        return HeldOutRuns(self.data, repeats)

    def reviews(self, system: System) -> Iterator[Part]:
        """What the nodes of a system that has been run add to its report."""
        for node in system.nodes():
            if fits := self._fits.get(replace(node, weight=1.0)):
                review = gains(node, fits) if isinstance(node, Select) else node.review(fits)  # type: ignore[attr-defined]
                yield Part(review.sections, review.data, review.summary)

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
    """Keeps what the nodes that are reviewed have learned."""

    system: System
    fits: dict[System, list[Fit]] = field(default_factory=dict)

    def fit(self, data: Data) -> State:
        return {"system": self.system.fit(data), "training": data}

    def answer(self, state: State, data: Data) -> Answers:
        for node, fitted in self.system.fitted_nodes(state["system"]):
            if isinstance(node, Select) or hasattr(node, "review"):
                fit = Fit(fitted, state["training"], data)
                self.fits.setdefault(replace(node, weight=1.0), []).append(fit)
        return self.system.answer(state["system"], data)
