"""Gold senses without text, and the one rule that joins them to instances and answers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Protocol

from syntalex.core.corpus import Instance, split_word

_WHITESPACE = re.compile(r"\s")
_COMMENT_MARK = re.compile("!(?=!)")


def as_field(name: str) -> str:
    """A word, id or sense as answer files hold it: with no white space and no comment mark."""
    plain = name if name.isprintable() and " " not in name else _WHITESPACE.sub("_", name)
    return _COMMENT_MARK.sub("!_", plain) if "!!" in plain else plain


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
        self._rows: dict[tuple[str, str], list[int]] = {}
        self._asked: dict[int, int] = {}
        for row, (word, id_) in enumerate(zip(rows.words, rows.ids, strict=True)):
            self._rows.setdefault((_plain_word(word), as_field(id_)), []).append(row)

    @cached_property
    def _by_short_name(self) -> dict[tuple[str, str], list[int]]:
        entries = reversed(self._rows.items())
        return {(s, id_): rows for (word, id_), rows in entries for s in _short_names(word, id_)}

    def find(self, word: str, id_: str) -> int:
        """The matching row, or -1."""
        word, id_ = _plain_word(word), as_field(id_)
        rows = self._rows.get((word, id_))
        if not rows:
            shorter = (self._rows.get((short, id_)) for short in _short_names(word, id_))
            rows = next(filter(None, shorter), None) or self._by_short_name.get((word, id_))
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
    like_lemma = number.isdigit() and (prefix[:3], prefix[-3:]) == (lemma[:3], lemma[-3:])
    return prefix if like_lemma and word == f"{lemma}.{pos}" else word


@lru_cache(2**16)
def _plain_word(word: str) -> str:
    """One spelling for ``line-n`` and ``line.n``."""
    lemma, pos = split_word(as_field(word))
    return f"{lemma}.{pos}" if pos else lemma


def _short_names(word: str, id_: str) -> tuple[str, str, str]:
    return split_word(word)[0], key_word(word, id_), ""


def align(wanted: Rows, offered: Rows) -> list[int]:
    """For each row of `wanted`, the row of `offered` about the same instance, or -1."""
    if wanted.ids == offered.ids and wanted.words == offered.words:
        return list(range(len(wanted.ids)))
    index = RowIndex(offered)
    return [index.find(word, id_) for word, id_ in zip(wanted.words, wanted.ids, strict=True)]
