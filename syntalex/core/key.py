"""Gold senses without text, and the one rule that joins them to instances and answers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from syntalex.core.corpus import Instance, split_word

_WHITESPACE = re.compile(r"\s")


def as_field(name: str) -> str:
    """A word, id or sense as space-separated files hold it: with `_` for white space."""
    return name if name.isprintable() and " " not in name else _WHITESPACE.sub("_", name)


class Rows(Protocol):
    @property
    def ids(self) -> Sequence[str]: ...
    @property
    def words(self) -> Sequence[str]: ...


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
        return Key(
            [self.ids[row] for row in rows],
            [self.words[row] for row in rows],
            [self.senses[row] for row in rows],
        )

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return f"<Key to {len(self):,} instances>"


class RowIndex:
    """Finds rows by word and id.

    A word matches itself, else its name with or without a part of speech (``art`` and
    ``art.n``), else a missing word. Where a pair is asked for again, the next row that has
    it is returned, and the first once those run out.
    """

    def __init__(self, rows: Rows) -> None:
        self._rows: dict[str, dict[str, list[int]]] = {}
        self._asked: dict[int, int] = {}
        for row, (word, id_) in enumerate(zip(rows.words, rows.ids, strict=True)):
            self._rows.setdefault(as_field(id_), {}).setdefault(as_field(word), []).append(row)

    def find(self, word: str, id_: str) -> int:
        """The matching row, or -1."""
        by_word = self._rows.get(as_field(id_), {})
        word = as_field(word)
        rows = by_word.get(word) or next(
            (rows for other, rows in by_word.items() if _same_word(word, other, id_)), None
        )
        if not rows:
            return -1
        if len(rows) == 1:
            return rows[0]
        turn = self._asked[rows[0]] = self._asked.get(rows[0], -1) + 1
        return rows[turn if turn < len(rows) else 0]


def key_word(word: str, id_: str) -> str:
    """The word as keys write it.

    Senseval-2's key has the start of the id where its XML has a longer name: ``art`` for
    ``art.n``, and ``colorless`` for ``colourless.a``.
    """
    lemma, pos = split_word(word)
    prefix, _, number = id_.partition(".")
    like_lemma = number.isdigit() and prefix[:3] == lemma[:3]
    return prefix if like_lemma and word == f"{lemma}.{pos}" else word


def _same_word(one: str, other: str, id_: str) -> bool:
    return split_word(one) == split_word(other) or any(
        short in ("", split_word(full)[0], key_word(full, id_))
        for short, full in ((one, other), (other, one))
    )


def align(wanted: Rows, offered: Rows) -> list[int]:
    """For each row of `wanted`, the row of `offered` about the same instance, or -1."""
    if wanted.ids == offered.ids and wanted.words == offered.words:
        return list(range(len(wanted.ids)))
    index = RowIndex(offered)
    return [index.find(word, id_) for word, id_ in zip(wanted.words, wanted.ids, strict=True)]
