"""The grouping of fine senses under coarser ones."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class SenseMap:
    """Each sense's ancestors from the nearest up, as ``(number of children, ancestor)``."""

    ancestors: Mapping[str, tuple[tuple[int, str], ...]]

    def coarse(self, sense: str) -> str:
        """The top of the sense's hierarchy."""
        path = self.ancestors.get(sense)
        return path[-1][1] if path else sense

    def mixed_credit(self, answer: str, gold: str) -> float:
        """1 for the gold sense or one below it; for one above it, the chance of meaning it."""
        if answer == gold or any(gold == above for _, above in self.ancestors.get(answer, ())):
            return 1.0
        chance = 1.0
        for branching, above in self.ancestors.get(gold, ()):
            chance /= branching
            if above == answer:
                return chance
        return 0.0
