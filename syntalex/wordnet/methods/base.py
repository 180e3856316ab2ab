"""What a WordNet method is, and the table of them."""

from abc import ABC, abstractmethod
from typing import Annotated, ClassVar

from msgspec import Meta

from syntalex.core.arrays import Array
from syntalex.core.registry import Registry, describe
from syntalex.wordnet.targets import Targets

#: How many sentences on each side join the target's own.
Reach = Annotated[int, Meta(ge=0, le=100)]


class Method(ABC):
    """Scores senses without labels. Subclasses are frozen dataclasses of their settings."""

    name: ClassVar[str]

    @abstractmethod
    def scores(self, targets: Targets) -> Array:
        """A score of 0 or more for each cell. A row of zeros says nothing."""

    def predominance(self, targets: Targets, scores: Array) -> Array:
        """A score for each cell of ``targets.types``: how often the sense was chosen."""
        return targets.pooled(targets.shares(targets.winners(scores).astype(float)))


METHODS: Registry[Method] = Registry(
    "WordNet method", "syntalex.knowledge", "syntalex.wordnet.methods"
)


def spelled_out(method: Method) -> str:
    """A method with all its settings, so that later defaults cannot change a saved model."""
    name, *settings = describe(method).items()
    return ",".join([name[1], *(f"{key}={value}" for key, value in settings)])
