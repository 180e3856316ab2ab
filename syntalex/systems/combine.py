"""The ensemble node."""

from dataclasses import dataclass

from syntalex.core.answers import Answers
from syntalex.features.data import Data
from syntalex.scoring.combiners.base import COMBINERS, combine
from syntalex.systems.base import SYSTEMS, State, System


@SYSTEMS.register("combine")
@dataclass(frozen=True, kw_only=True)
class Combine(System):
    """Combines its members' answers, each by its `weight`.

    Attributes:
        members: The systems.
        method: ``sum``, ``vote`` or ``rank``.
    """

    members: tuple[System, ...]
    method: str = "sum"

    def __post_init__(self) -> None:
        COMBINERS.get(self.method)

    @property
    def label(self) -> str:
        return f"{self.method}({', '.join(member.label for member in self.members)})"

    def fit(self, data: Data) -> State:
        return {"members": [member.fit(data) for member in self.members]}

    def answer(self, state: State, data: Data) -> Answers:
        answers = [m.answer(s, data) for m, s in zip(self.members, state["members"], strict=True)]
        return combine(answers, self.method, [member.weight for member in self.members])
