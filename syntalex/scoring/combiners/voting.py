"""Direct voting (Brody, Navigli and Lapata 2006)."""

from collections.abc import Sequence

from syntalex.core.answers import Answers
from syntalex.scoring.combiners.base import COMBINERS, Combiner
from syntalex.scoring.combiners.summing import Sum


@COMBINERS.register("vote")
class Vote(Combiner):
    """Each member votes for its top sense."""

    def combine(self, members: Sequence[Answers], weights: Sequence[float]) -> Answers:
        return Sum().combine([member.top() for member in members], weights)
