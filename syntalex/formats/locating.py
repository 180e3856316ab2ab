"""Finding a row's target in its text: by offsets, by a mark, or by its word."""

import re
from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from syntalex.core.corpus import Document, Span
from syntalex.core.errors import ConfigError, DataError, examples
from syntalex.words.finding import PUNCTUATION, occurrences, without_punctuation
from syntalex.words.inflection import resembles
from syntalex.words.language import DEFAULT_LANGUAGE
from syntalex.words.names import Word
from syntalex.words.tokens import is_unspaced

TAGGED = re.compile(r"<(head|e)>([^<>]*+)</\1>", re.IGNORECASE)
_BRACKETED = re.compile(r"\[([^\[\]]*+)\]")
ORDINARY = re.compile(r"[\W\d]*|sic|citation needed|edit", re.IGNORECASE)
_OFFSET = re.compile(r"([0-9]{1,9})(?:[.,]0*)?")
_SPAN = re.compile(r"[\s\[(]*+([0-9]{1,9})(?:\.0)?\s*(?:[-–,:; ]|\.\.)\s*+([0-9]{1,9})")
_NUMBERS = re.compile(r"[-\d\s.,:;]+")
_INDEXES = re.compile(r"[\s\[(]*+[0-9]{1,9}(?:[\s,]++[0-9]{1,9})*+[\s\])]*+")
_REST_OF_WORD = re.compile(r"\w*")


class Sought(NamedTuple):
    """The word that a row is about, if its name is not empty."""

    name: str
    language: str | None = None
    spellings: tuple[str, ...] = ()

    def is_like(self, form: str) -> bool:
        if form == self.name:
            return True
        lemmas = self.name, Word.named(self.name, None).lemma, *self.spellings
        return any(resembles(form, lemma) for lemma in lemmas) or self.places(form) == [
            (0, len(form))
        ]

    def places(self, text: str) -> list[Span]:
        return occurrences(self.name, text, self.language or DEFAULT_LANGUAGE, self.spellings)

    def __bool__(self) -> bool:
        return bool(self.name)


def find_mark(text: str, is_target: Callable[[str], bool] | None = None) -> tuple[str, Span] | None:
    """Find the marked target, and return the text without its marks and the target's span.

    Tags win over brackets, and the first of several tags is the target. Brackets are a mark
    only where `is_target` accepts what they hold; by default, any word but ``[sic]`` and
    the like. Returns None where nothing is marked.
    """
    if "<" in text and (tagged := TAGGED.search(text)):
        after = TAGGED.sub(r"\2", text[tagged.end() :])
        return _unmarked(text[: tagged.start()], tagged[2], after)
    accepts = is_target or (lambda inside: not ORDINARY.fullmatch(inside))
    marks = [m for m in _BRACKETED.finditer(text) if m[1].strip() and accepts(m[1].strip())]
    if len(marks) > 1:
        raise DataError(
            f"several words are in brackets ({examples(mark[0] for mark in marks)}); "
            "mark the target alone, or as <head>word</head>"
        )
    if not marks:
        return None
    return _unmarked(text[: marks[0].start()], marks[0][1], text[marks[0].end() :])


def _unmarked(before: str, inside: str, after: str) -> tuple[str, Span]:
    start = len(before) + len(inside) - len(inside.lstrip())
    return before + inside + after, (start, start + len(inside.strip()))


class Located(NamedTuple):
    """A text without its marks, its target, and how many places could have been the target."""

    text: str
    span: Span
    choices: int = 1


def by_mark(text: str, word: Sought, is_known: Callable[[str], bool] | None) -> Located:
    """The marked target, or else the word's first occurrence.

    Brackets around the word, or around what `is_known` accepts, are preferred to any others.
    """
    if marked := find_mark(text, word.is_like if word else is_known):
        return Located(*marked)
    if word and (marked := find_mark(text, lambda form: word.is_like(form.strip(PUNCTUATION)))):
        return Located(marked[0], without_punctuation(*marked))
    if found := word.places(text) if word else []:
        return Located(text, found[0], len(found))
    if marked := find_mark(text):
        return Located(*marked)
    if word:
        raise DataError(f"{word.name!r:.40} is not in {text!r:.80}; put the target in [brackets]")
    raise DataError(
        f"no target is marked in {text!r:.80}; put it in [brackets], add a word column or start "
        "and end columns, or give --word"
    )


def by_offsets(text: str, start: str, end: str, unit: str, word: Sought, target: str) -> Span:
    """The span that a row's offsets give, once it is seen to hold the word.

    Args:
        text: The row's text.
        start: Its start cell.
        end: Its end cell, which may be empty.
        unit: ``characters`` or ``bytes``.
        word: Its word, if known.
        target: What the span must hold, if the row says.
    """
    first = _number(start)
    last = _number(end) if end else None
    in_bytes = unit == "bytes"
    span = _span(text, first, last, in_bytes)
    if span and _lands(text, span, word, target):
        return span
    padding = len(text) - len(text.lstrip())
    shifted = _span(text[padding:], first, last, in_bytes) if padding else None
    if shifted and _lands(text[padding:], shifted, word, target):
        return shifted[0] + padding, shifted[1] + padding
    other_unit = _span(text, first, last, not in_bytes)
    if other_unit and _lands(text, other_unit, word, target):
        # The other rows may land on the wrong word, so this is no single row's problem.
        other = "characters" if in_bytes else "bytes"
        raise ConfigError(f"the offsets {start}:{end} are off; they fit with --offsets {other}")
    if span and not target and _is_whole(text, *span):
        return span
    found = f"give {text[span[0] : span[1]]!r:.40}" if span else "do not fit the text"
    wanted = f", not {target or word.name!r:.40}" if span and (target or word) else ""
    fix = "they count from 0, and end is just past the target"
    raise DataError(f"the offsets {start}:{end} {found}{wanted}; {fix}")


def _number(cell: str) -> int:
    if not (match := _OFFSET.fullmatch(cell)):
        raise DataError(f"start and end must be whole numbers, not {cell!r:.40}")
    return int(match[1])


def _span(text: str, first: int, last: int | None, in_bytes: bool) -> Span | None:
    if in_bytes and not text.isascii():
        try:
            encoded = text.encode()
            if max(first, last or 0) > len(encoded):
                return None
            first, last = len(encoded[:first].decode()), last and len(encoded[:last].decode())
        except UnicodeError:
            return None
    if last is None and (rest := _REST_OF_WORD.match(text, first)):
        last = rest.end()
    return (first, last) if last and first < last <= len(text) else None


def _lands(text: str, span: Span, word: Sought, target: str) -> bool:
    form = text[span[0] : span[1]]
    if target and form.strip() == target:
        return True
    if target or form == word.name:
        return form == word.name
    if not _is_whole(text, *span):
        return bool(word) and form.casefold() == Word.named(word.name).lemma.casefold()
    return not word or word.is_like(form)


def _is_whole(text: str, start: int, end: int) -> bool:
    if text[start].isspace() or text[end - 1].isspace():
        return False
    pairs = text[start - 1 : start + 1] if start else "", text[end - 1 : end + 1]
    return not any(len(p) == 2 and p.isalnum() and not is_unspaced(max(p)) for p in pairs)


def span_ends(cell: object, is_sure: bool) -> tuple[str, str]:
    """The start and end in ``4-8``, ``4,8``, ``4:8`` or ``[4, 8]``; of several spans, the first."""
    first = cell[0] if isinstance(cell, list | tuple) and cell else cell
    if isinstance(first, dict):
        cell = first.get("start"), first.get("end")
    if match := _SPAN.match(written := "" if cell is None else str(cell).strip()):
        return match[1], match[2]
    if written.strip("[]") and (is_sure or _NUMBERS.fullmatch(written)):
        raise DataError(f"a span is two offsets, such as 4-8, not {written!r:.40}")
    return "", ""


def by_index(document: Document, cell: object, is_sure: bool) -> Span | None:
    """The span of the token at an index, or of those at consecutive ones, as in ``[3, 4]``."""
    written = "" if cell is None else str(cell).strip().removesuffix(".0")
    if not _INDEXES.fullmatch(written):
        if written and (is_sure or _NUMBERS.fullmatch(written)):
            raise DataError(f"an index is a number from 0, or a list of them, not {written!r:.40}")
        return None
    tokens, (first, *others) = document.tokens or (), map(int, re.findall("[0-9]+", written))
    last = first + sum(1 for _ in takewhile(lambda p: p[1] == first + p[0], enumerate(others, 1)))
    if last >= len(tokens):
        raise DataError(f"the index {last} is past the {len(tokens)} tokens; it counts from 0")
    return tokens[first][0], tokens[last][1]


def from_concordance(left: str, keyword: str, right: str) -> tuple[str, Span]:
    """A concordance line as one text, and its keyword's span."""
    left, keyword, right = left.strip(), keyword.strip(), right.strip()
    if not keyword:
        raise DataError("the keyword is empty")
    gap = "" if is_unspaced(keyword) else " "
    before = left + gap if left and left[-1] not in "([“‘" else left
    after = gap + right if right and right[0] not in ".,;:!?)]”’" else right
    return before + keyword + after, (len(before), len(before) + len(keyword))
