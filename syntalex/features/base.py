"""What a feature set is, and the table of them."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from syntalex.annotation.annotator import PARSE, Annotator
from syntalex.annotation.context import Context
from syntalex.annotation.surroundings import Contexts
from syntalex.core.arrays import Array
from syntalex.core.corpus import Corpus, Instance
from syntalex.core.registry import Registry
from syntalex.features.blocks import Block, SparseBlock
from syntalex.words.inventory import Inventory

Positive = Annotated[float, Meta(ge=1e-6, le=1e6)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]


@dataclass(frozen=True)
class BaseFeatureSet(ABC):
    """What sparse and dense feature sets share.

    Attributes:
        weight: The length of this set's part of a row, for learners that scale their input.
    """

    name: ClassVar[str]
    #: The annotations that it reads: ``tags``, ``parse``, both or neither.
    needs: ClassVar[frozenset[str]] = frozenset()
    #: Whether it gives vectors, which learners see centred on their word's training examples.
    is_dense: ClassVar[bool] = False
    #: Settings that only matter after extraction. Sets that differ in no other share their blocks.
    fit_settings: ClassVar[tuple[str, ...]] = ("weight", "min_count")

    weight: Positive = 1.0

    @cached_property
    def extraction(self) -> Hashable:
        settings = (f.name for f in fields(self) if f.name not in self.fit_settings)
        return (self.name, *(getattr(self, setting) for setting in settings))

    def has_use(self, inventory: Inventory, language: str) -> bool:
        """Whether it would give any of these words a column."""
        return True

    def settled(self, corpus: Corpus, language: str) -> Self:
        """A copy in which the settings that depend on the training data are fixed."""
        return self

    def explain(self, feature: str) -> str:
        """A feature's name in plain words."""
        return f"{self.name} {feature}"


@dataclass(frozen=True)
class ContextFeatureSet(BaseFeatureSet):
    """A set that reads tokens. All such sets are extracted in one pass over the texts."""

    @abstractmethod
    def block(self, contexts: Contexts) -> Block:
        """The rows of one word's instances."""


@dataclass(frozen=True)
class SparseFeatureSet(ContextFeatureSet):
    """A set of named features.

    Attributes:
        min_count: Features seen less often in a word's training examples are dropped.
    """

    min_count: Count = 1

    def fit(self, block: SparseBlock, language: str) -> Array:
        """Each column's scale, learned from one word's training rows. Zero drops the column."""
        seen = block.totals() if block.counted else block.frequencies()
        return (seen >= max(self.min_count, 1)).astype("float32")


@dataclass(frozen=True)
class FeatureSet(SparseFeatureSet):
    """A set of named features. Subclass it, write `features`, and register the class."""

    @abstractmethod
    def features(self, context: Context) -> Iterable[str] | dict[str, float]:
        """The names of the features that one instance has, or their values by name."""

    def block(self, contexts: Contexts) -> Block:
        return SparseBlock.build(map(self.features, contexts))


@dataclass(frozen=True)
class SentenceReader(ContextFeatureSet):
    """A set that reads `context.sentence`.

    Attributes:
        reach: Analyse only this many tokens on each side of the target, which is much quicker;
            0 for its whole sentence.
    """

    needs = PARSE

    reach: Count = 0

    def settled(self, corpus: Corpus, language: str) -> Self:
        # In running text, many targets share one analysis of their whole sentence.
        return replace(self, reach=0) if corpus.is_running_text else self


@dataclass(frozen=True)
class SentenceFeatureSet(SentenceReader, FeatureSet):
    """Named features of the analysed sentence."""


@dataclass(frozen=True)
class EncoderFeatureSet(BaseFeatureSet):
    """A vector for each instance, computed in batches across words."""

    is_dense = True

    def has_use(self, inventory: Inventory, language: str) -> bool:
        return any(self.for_word(word, inventory) for word in inventory.senses)

    def for_word(self, word: str, inventory: Inventory) -> Self | None:
        """The settings that suit a word. With None, the set has no columns there."""
        return self

    @abstractmethod
    def vectors(self, instances: Sequence[Instance], annotator: Annotator) -> Array:
        """A float32 array with a row for each instance."""


FEATURE_SETS: Registry[BaseFeatureSet] = Registry("feature set", "syntalex.features")
"""The table of feature sets. Decorate a class with ``@FEATURE_SETS.register("name")``."""
