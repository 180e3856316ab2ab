"""The node in which one system settles the others' disagreements."""

from dataclasses import dataclass

from syntalex.core.answers import Answers
from syntalex.features.data import Data
from syntalex.scoring.combiners.base import combine
from syntalex.systems.base import SYSTEMS, State, System
from syntalex.wordnet.choices import weights_at

# Votes decide only between the senses that the arbiter gives no weight.
_VOTE_WEIGHT = 1e-9


@SYSTEMS.register("arbiter")
@dataclass(frozen=True, kw_only=True)
class Arbiter(System):
    """`system` chooses among the top senses of the `members` (Brody, Navigli and Lapata 2006)."""

    system: System
    members: tuple[System, ...]

    def fit(self, data: Data) -> State:
        return {"children": [child.fit(data) for child in self.children]}

    def fitted_children(self, state: State, word: str | None) -> list[tuple[System, State]]:
        return list(zip(self.children, state["children"], strict=True))

    def answer(self, state: State, data: Data) -> Answers:
        judgement, *proposals = (c.answer(s, data) for c, s in self.fitted_children(state, None))
        votes = combine(proposals, "vote", [member.weight for member in self.members])
        judged = weights_at(judgement, votes.cell_rows, votes.senses, votes.matrix.indices)
        return votes.reweighted(judged + _VOTE_WEIGHT * votes.matrix.data)
