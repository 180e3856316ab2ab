"""The one rule that joins the rows of keys, answers and data: by word and id."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Protocol

from syntalex.words.names import Names, Word

_WHITESPACE = re.compile(r"\s")
_COMMENT_MARK = re.compile("!(?=!)")


def as_field(name: str) -> str:
    """A word, id or sense as answer files hold it: with no white space and no comment mark."""
    plain = name if name.isprintable() and " " not in name else _WHITESPACE.sub("_", name)
    return _COMMENT_MARK.sub("!_", plain) if "!!" in plain else plain


def key_word(word: str, id_: str) -> str:
    """The word as keys write it.

    Senseval-2's key has the start of the id where its XML has a longer name: ``art`` for
    ``art.n``, and ``colorless`` for ``colourless.a``.
    """
    prefix, _, number = id_.partition(".")
    if not number.isdigit():
        return word
    _, lemma, pos = Word.named(word)
    return prefix if pos and (prefix[:3], prefix[-3:]) == (lemma[:3], lemma[-3:]) else word


class Rows(Protocol):
    @property
    def ids(self) -> Sequence[str]: ...

    @property
    def words(self) -> Sequence[str]: ...


class RowIndex:
    """Finds rows by word and id.

    A word matches as `Names` matches it, and else a missing word. Where a pair is asked for
    again, the next row that has it is returned, and the first once those run out.
    """

    def __init__(self, words: Sequence[str], ids: Iterable[str]) -> None:
        self.names = Names(words)
        self._rows: dict[tuple[str, str], list[int]] = {}
        self._asked: dict[int, int] = {}
        for row, (word, id_) in enumerate(zip(words, ids, strict=True)):
            self._rows.setdefault((word, as_field(id_)), []).append(row)

    @cached_property
    def _by_short_name(self) -> dict[tuple[str, str], list[int]]:
        entries = reversed(self._rows.items())
        return {(s, id_): rows for (word, id_), rows in entries for s in (key_word(word, id_), "")}

    def find(self, word: str, id_: str) -> int:
        """The matching row, or -1."""
        id_ = as_field(id_)
        if not (rows := self._rows.get((word, id_))):
            names = *(name for *_, name in self.names.alike(word)), key_word(word, id_), ""
            alike = (self._rows.get((name, id_)) for name in names)
            rows = next(filter(None, alike), None) or self._by_short_name.get((word, id_))
        if not rows:
            return -1
        if len(rows) == 1:
            return rows[0]
        turn = self._asked[rows[0]] = self._asked.get(rows[0], -1) + 1
        return rows[turn if turn < len(rows) else 0]


def align(wanted: Rows, offered: Rows) -> list[int]:
    """For each row of `wanted`, the row of `offered` about the same instance, or -1."""
    if wanted.ids == offered.ids and wanted.words == offered.words:
        return list(range(len(wanted.ids)))
    if (exact := _exact_matches(wanted, offered)) is not None:
        return exact
    index = RowIndex(offered.words, offered.ids)
    return [index.find(word, id_) for word, id_ in zip(wanted.words, wanted.ids, strict=True)]


def _exact_matches(wanted: Rows, offered: Rows) -> list[int] | None:
    """What `RowIndex` would give, if each wanted id is spelled alike, once, or is absent."""
    ids = "|".join([*wanted.ids, *offered.ids])
    if as_field(ids) != ids or len(set(wanted.ids)) < len(wanted.ids):
        return None
    first = dict(zip(reversed(offered.ids), reversed(range(len(offered.ids))), strict=True))
    rows, words = [first.get(id_, -1) for id_ in wanted.ids], offered.words
    alike = all(row < 0 or words[row] == w for row, w in zip(rows, wanted.words, strict=True))
    return rows if alike else None
