"""A feature set of your own: copy this folder and change it."""

from collections.abc import Iterable
from dataclasses import dataclass

import syntalex


@syntalex.FEATURE_SETS.register("numbers")
@dataclass(frozen=True)
class Numbers(syntalex.FeatureSet):
    """Whether a number stands near the target, as in "a 4% interest" or "line 12"."""

    window: int = 4

    def features(self, context: syntalex.Context) -> Iterable[str]:
        sides = {"before": context.left[-self.window :], "after": context.right[: self.window]}
        return [side for side, words in sides.items() if any(w[0].isdigit() for w in words)]

    def explain(self, feature: str) -> str:
        return f"a number comes {feature} the target"
