"""What ensemble nodes share, and the one that combines by a fixed rule."""

from dataclasses import dataclass

from syntalex.core.answers import Answers
from syntalex.features.data import Data
from syntalex.scoring.combiners.base import COMBINERS, combine
from syntalex.systems.base import SYSTEMS, State, System

_LONGEST_NAME = 48


@dataclass(frozen=True, kw_only=True)
class Ensemble(System):
    """A node whose members all answer every instance.

    Attributes:
        members: The systems.
    """

    members: tuple[System, ...]

    @property
    def named_members(self) -> dict[str, System]:
        """Each member by a name that fits a table: its label, or its learner if that is long."""
        named: dict[str, System] = {}
        for member in self.members:
            name = member.label
            if len(name) > _LONGEST_NAME:
                learners = [n.learner.name for n in member.nodes() if hasattr(n, "learner")]
                name = "+".join(dict.fromkeys(learners)) or member.name
            while name in named:
                name += "'"
            named[name] = member
        return named

    def fit(self, data: Data) -> State:
        return {"members": [member.fit(data) for member in self.members]}

    def members_answers(self, state: State, data: Data) -> list[Answers]:
        return [m.answer(s, data) for m, s in zip(self.members, state["members"], strict=True)]


@SYSTEMS.register("combine")
@dataclass(frozen=True, kw_only=True)
class Combine(Ensemble):
    """Combines its members' answers, each by its `weight`.

    Attributes:
        method: ``sum``, ``vote`` or ``rank``.
    """

    method: str = "sum"

    def __post_init__(self) -> None:
        COMBINERS.get(self.method)

    @property
    def label(self) -> str:
        return f"{self.method}({', '.join(member.label for member in self.members)})"

    def answer(self, state: State, data: Data) -> Answers:
        weights = [member.weight for member in self.members]
        return combine(self.members_answers(state, data), self.method, weights)
