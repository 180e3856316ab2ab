"""The simple ensemble of Mohammad and Pedersen (2004), also called a probability mixture."""

from collections.abc import Sequence

from syntalex.core.answers import Answers
from syntalex.scoring.combiners.base import COMBINERS, Combiner, pooled


@COMBINERS.register("sum")
class Sum(Combiner):
    """Sum the members' whole distributions."""

    def combine(self, members: Sequence[Answers], weights: Sequence[float]) -> Answers:
        total = pooled(members, [m.matrix.data * w for m, w in zip(members, weights, strict=True)])
        return total.reweighted(total.matrix.data)
