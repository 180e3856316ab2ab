"""WordNet's order of senses as a prior. It comes from labelled text, so it is no WordNet method."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from syntalex.core.answers import Answers
from syntalex.features.data import Data
from syntalex.scoring.combiners.base import combine
from syntalex.systems.base import SYSTEMS, State, Wrapper
from syntalex.systems.wordnet_senses import WordNetSystem
from syntalex.wordnet.database import load_wordnet
from syntalex.wordnet.targets import Targets


@SYSTEMS.register("sense-order")
@dataclass(frozen=True, kw_only=True)
class SenseOrder(Wrapper, WordNetSystem):
    """Leans `system`'s answers towards WordNet's earlier senses, which steadies a word with few
    examples. The senses must be WordNet 3.0 keys.

    Attributes:
        share: The part of each answer that the order decides.
    """

    share: Annotated[float, Meta(gt=0, lt=1)] = 0.25

    def answer(self, state: State, data: Data) -> Answers:
        answers = self.system.answer(state["system"], data)
        answered = np.flatnonzero(answers.answered)
        prior = Answers.gather(data.corpus, [(answered, first_senses(data.subset(answered)))])
        return combine([answers, prior], "sum", [1 - self.share, self.share])


def first_senses(data: Data) -> Answers:
    """Shares fall with the square of the sense number, about as their frequencies do."""
    targets = Targets(data.corpus, load_wordnet(), data.annotator)
    numbers = targets.wordnet.frequency_order()[targets.senses]
    return targets.answers(numbers**-2.0, "first-sense")
