"""The words of the context, weighted by how near and how rare they are."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from syntalex.annotation.context import Context
from syntalex.annotation.surroundings import Contexts
from syntalex.core.arrays import Array
from syntalex.features.base import FEATURE_SETS, Count, FeatureSet, SparseFeatureSet
from syntalex.features.blocks import SparseBlock, name_key, pack_names

Power = Annotated[float, Meta(ge=0, le=4)]
WindowSize = Annotated[int, Meta(ge=1, le=10_000)]


def nearness(distances: Array, decay: float) -> Array:
    powers = np.arange(1.0, distances.max(initial=0) + 1) ** -decay
    return np.asarray(powers.astype(np.float32)[distances - 1])


@FEATURE_SETS.register("topic")
@dataclass(frozen=True)
class Topic(SparseFeatureSet):
    """The stems of the context's words, on either side.

    Attributes:
        window: Tokens read on each side of the target.
        stem: Letters kept of each word, which joins inflections in any language; 0 keeps all.
        decay: A word's value is its distance to the power of minus this.
        rarity: Its scale is its inverse document frequency to this power.
    """

    fit_settings = (*SparseFeatureSet.fit_settings, "rarity")

    window: WindowSize = 150
    stem: Count = 5
    decay: Power = 0.5
    rarity: Power = 0.5

    def block(self, contexts: Contexts) -> SparseBlock:
        rows, distances, tokens = contexts.surroundings(self.window, self.window)
        vocabulary, stem = contexts.vocabulary, slice(self.stem or None)
        # In the order of their keys, a row's cells do not depend on the other rows.
        keys, columns = np.unique(vocabulary.mapped(self._key, tokens), return_inverse=True)
        spellers = np.empty(len(keys), np.intp)
        spellers[columns] = tokens
        names = [vocabulary.spellings[token][stem] for token in spellers.tolist()]
        # Of a stem's places in one context, the nearest counts.
        width, furthest = max(len(keys), 1), self.window + 1
        cells, distances = np.divmod(
            np.sort((rows * width + columns) * furthest + distances), furthest
        )
        nearest = np.flatnonzero(np.diff(cells, prepend=-1))
        cells, values = cells[nearest], nearness(distances[nearest], self.decay)
        bounds = cells.searchsorted(np.arange(len(contexts) + 1) * width)
        columns = (cells % width).astype(np.int32)
        return SparseBlock(bounds, columns, values, False, keys, pack_names(names))

    def _key(self, token: str) -> int:
        return name_key(token[: self.stem or None])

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
        (left, right), values = context.near(self.window), {}
        for distance in range(self.window, 0, -1):
            if distance <= len(left):
                values[f"before {left[-distance].lower()}"] = distance**-0.5
            if distance <= len(right):
                values[f"after {right[distance - 1].lower()}"] = distance**-0.5
        return values

    def explain(self, feature: str) -> str:
        side, _, word = feature.partition(" ")
        return f'"{word}" comes shortly {side}'
