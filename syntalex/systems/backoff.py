"""The node that answers for unseen words from WordNet."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from syntalex.core.answers import Answers
from syntalex.core.registry import configure
from syntalex.features.data import Data
from syntalex.systems.all_words import AllWords
from syntalex.systems.base import SYSTEMS, State, System, Wrapper
from syntalex.systems.knowledge import Knowledge
from syntalex.systems.sense_order import first_senses
from syntalex.systems.wordnet_senses import WordNetSystem


@SYSTEMS.register("backoff")
@dataclass(frozen=True, kw_only=True)
class Backoff(Wrapper, WordNetSystem):
    """Answers what `system` leaves unanswered. The senses must be WordNet 3.0 keys.

    Attributes:
        to: WordNet's ``first-sense``, or the ``ensemble`` of the methods that need no download.
    """

    answers_any_word = True

    to: Literal["first-sense", "ensemble"] = "first-sense"

    @property
    def label(self) -> str:
        return f"{self.system.label}, else {self.to}"

    def answer(self, state: State, data: Data) -> Answers:
        answers = self.system.answer(state["system"], data)
        if not len(left := np.flatnonzero(~answers.answered)):
            return answers
        rest = data.subset(left)
        more = Knowledge().answer({}, rest) if self.to == "ensemble" else first_senses(rest)
        return Answers.gather(data.corpus, [(np.arange(len(data)), answers), (left, more)])


def with_backoff(system: System, to: str) -> System:
    """The system with just this back-off, or with ``none``."""

    def seen_words_only(node: System) -> System:
        if isinstance(node, Backoff):
            return replace(seen_words_only(node.system), weight=node.weight)
        if isinstance(node, AllWords):
            return replace(node, unseen_words=False)
        return node.with_children(seen_words_only)

    bare = seen_words_only(system)
    return (
        bare
        if to == "none"
        else configure(Backoff, {"to": to}, to, system=bare, weight=bare.weight)
    )
