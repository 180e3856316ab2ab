"""The node that answers for unseen words from WordNet."""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from syntalex.core.answers import Answers
from syntalex.core.corpus import Corpus
from syntalex.features.data import Data
from syntalex.knowledge.inventory import require_wordnet_senses
from syntalex.models.knowledge import Knowledge
from syntalex.models.sense_order import first_senses
from syntalex.models.system import SYSTEMS, State, Wrapper


@SYSTEMS.register("backoff")
@dataclass(frozen=True, kw_only=True)
class Backoff(Wrapper):
    """Answers what `system` leaves unanswered. The senses must be WordNet 3.0 keys.

    Attributes:
        to: WordNet's ``first-sense``, or the ``ensemble`` of the methods that need no download.
    """

    answers_any_word = True

    to: Literal["first-sense", "ensemble"] = "first-sense"

    @property
    def label(self) -> str:
        return f"{self.system.label}, else {self.to}"

    def settled(self, corpus: Corpus, language: str) -> Self:
        require_wordnet_senses(corpus, language, "a back-off")
        return super().settled(corpus, language)

    def answer(self, state: State, data: Data) -> Answers:
        answers = self.system.answer(state["system"], data)
        if not len(left := np.flatnonzero(~answers.answered)):
            return answers
        rest = data.subset(left)
        more = Knowledge().answer({}, rest) if self.to == "ensemble" else first_senses(rest)
        return Answers.gather(data.corpus, [(np.arange(len(data)), answers), (left, more)])
