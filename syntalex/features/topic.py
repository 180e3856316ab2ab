"""The words of the context, weighted by how near and how rare they are."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import numpy as np
from msgspec import Meta

from syntalex.annotation.context import Context
from syntalex.core.arrays import Array
from syntalex.features.base import FEATURE_SETS, Count, FeatureSet
from syntalex.features.blocks import SparseBlock

Power = Annotated[float, Meta(ge=0, le=4)]
WindowSize = Annotated[int, Meta(ge=1, le=10_000)]


@FEATURE_SETS.register("topic")
@dataclass(frozen=True)
class Topic(FeatureSet):
    """The stems of the context's words, on either side.

    Attributes:
        window: Tokens read on each side of the target.
        stem: Letters kept of each word, which joins inflections in any language; 0 keeps all.
        decay: A word's value is its distance to the power of minus this.
        rarity: Its scale is its inverse document frequency to this power.
    """

    fit_settings = (*FeatureSet.fit_settings, "rarity")

    window: WindowSize = 150
    stem: Count = 5
    decay: Power = 0.5
    rarity: Power = 0.5

    @cached_property
    def _values(self) -> list[float]:
        """From the furthest word to the nearest."""
        return [distance**-self.decay for distance in range(self.window, 0, -1)]

    def features(self, context: Context) -> dict[str, float]:
        left = self._side(context.left[-self.window :])
        right = self._side(context.right[self.window - 1 :: -1])
        both = left | right
        for stem in left.keys() & right.keys():
            if left[stem] > right[stem]:
                both[stem] = left[stem]
        return both

    def _side(self, inwards: list[str]) -> dict[str, float]:
        stem = self.stem or None
        values = self._values[self.window - len(inwards) :]
        return dict(zip([token[:stem] for token in inwards], values, strict=True))

    def fit(self, block: SparseBlock, language: str) -> Array:
        rarities = np.log((len(block) + 1) / (block.frequencies() + 0.5))
        return np.asarray(super().fit(block, language) * rarities**self.rarity)

    def explain(self, feature: str) -> str:
        return f'"{feature}{"…" if len(feature) == self.stem else ""}" is in the context'


@FEATURE_SETS.register("nearby")
@dataclass(frozen=True)
class Nearby(FeatureSet):
    """The few words on each side, with their side but not their exact place.

    Attributes:
        window: Tokens read on each side of the target.
    """

    window: WindowSize = 3

    def features(self, context: Context) -> dict[str, float]:
        left, right, values = context.left, context.right, {}
        for distance in range(self.window, 0, -1):
            if distance <= len(left):
                values[f"before {left[-distance]}"] = distance**-0.5
            if distance <= len(right):
                values[f"after {right[distance - 1]}"] = distance**-0.5
        return values

    def explain(self, feature: str) -> str:
        side, _, word = feature.partition(" ")
        return f'"{word}" comes shortly {side}'
