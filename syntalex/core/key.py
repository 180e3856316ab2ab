"""Gold senses without text."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from syntalex.core.corpus import Instance


@dataclass(frozen=True)
class Key:
    """The gold senses of some instances.

    Attributes:
        ids: Each instance's id.
        words: Each instance's word; empty where the key has no word column.
        senses: Each instance's gold senses.
    """

    ids: Sequence[str]
    words: Sequence[str]
    senses: Sequence[tuple[str, ...]]

    @classmethod
    def of(cls, instances: Iterable[Instance]) -> Key:
        """The key that the labelled instances spell out."""
        rows = [(i.id, i.word, i.senses) for i in instances if i.senses]
        return cls([row[0] for row in rows], [row[1] for row in rows], [row[2] for row in rows])

    def take(self, rows: Sequence[int]) -> Key:
        """The given rows, in the given order."""
        ids, words = [self.ids[row] for row in rows], [self.words[row] for row in rows]
        return Key(ids, words, [self.senses[row] for row in rows])

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return f"<Key to {len(self):,} instances>"
