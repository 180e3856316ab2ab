"""A sentence encoder's vector for the whole passage, which tells topics and acronyms apart."""

from dataclasses import dataclass, replace
from typing import ClassVar, Literal, Self

from syntalex.features.base import FEATURE_SETS
from syntalex.features.contextual import MULTILINGUAL_ENCODER, Contextual
from syntalex.words.inventory import Inventory

SMALL_ENCODER, BASE_ENCODER = "sentence-transformers/all-MiniLM-L6-v2", "intfloat/e5-base-v2"


@FEATURE_SETS.register("passage")
@dataclass(frozen=True)
class Passage(Contextual):
    """The mean over all pieces within `window` of the target, as sentence-transformers pools.

    Attributes:
        near: The window for a word that has a part of speech, whose senses are a dictionary's
            fine ones. 0 passes over such words.
        words: ``all``; ``defined`` for those that have definitions; or ``topical`` for those and
            for the words with no part of speech.
    """

    encoders: ClassVar = {
        "small": (SMALL_ENCODER, MULTILINGUAL_ENCODER),
        "base": (BASE_ENCODER, MULTILINGUAL_ENCODER),
    }

    pooled: int = 1
    window: int = 100
    cut: Literal["passage"] = "passage"
    near: int = 16
    words: Literal["all", "topical", "defined"] = "all"

    def for_word(self, word: str, inventory: Inventory) -> Self | None:
        has_pos = inventory.word(word).pos is not None
        is_wanted = self.words == "all" or (self.words == "topical" and not has_pos)
        if not (is_wanted or any(inventory.definitions.get(word, {}).values())):
            return None
        if not has_pos:
            return self
        return replace(self, window=self.near) if self.near else None

    def explain(self, feature: str) -> str:
        return "the encoder's reading of the whole passage"
