"""Tokens and sentences by rule, so that lexical features need no pipeline."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cache

from syntalex.core.corpus import Document, Instance, Span
from syntalex.words.spelling import INVISIBLE

_ABBREVIATIONS = "Mr Mrs Ms Dr Prof St Sr Sra Jr Inc Corp Co Ltd Gen Sen Rep Gov Mt vs".split()  # noqa: SIM905
# Scripts written without spaces get a token for each character.
UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
# `\w` leaves out combining marks, which would cut Indic, Arabic and Hebrew words apart.
MARKS = "\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
_WORD = rf"(?:[^\W{UNSPACED}]++|[{MARKS}]++)++"
_COMMON = rf"""
    (?:[A-Za-z]\.){{2,}}+ | (?:{"|".join(_ABBREVIATIONS)})\. | \d++(?:[.,:/]\d++)++
  | {_WORD} | -{{2,}}+ | \.{{2,}}+ | `` | '' | \S
"""
_ELISION = r"(?i:[a-z]{1,5}['’](?=\w)) |"
_CLITICS = {
    "en": r"(?i:[a-z]{1,6}(?=n['’]t\b) | n['’]t\b | ['’](?:s|re|ve|ll|d|m)\b) |",
    "fr": _ELISION,
    "it": _ELISION,
    "ca": _ELISION,
}
_SENTENCE_END = re.compile(
    r"(?:\."
    + "".join(rf"(?<!\b{short}\.)" for short in [*_ABBREVIATIONS, "[A-Z]", "[a-z][.][a-z]"])
    + r"""|[!?])["'”’)]{0,3}+\s++(?=["“‘`(¿¡]{0,3}+[^\W\d_a-z])"""
    + r"""|\ [.!?]\s++|[。！？]|\n[^\S\n]*+\n\s*+"""
)
_MOST_REMEMBERED = 30_000
_LONGEST_REMEMBERED = 40
PARAGRAPH_BREAK = re.compile(rf"\n(?:[^\S\n]|[{INVISIBLE}])*+\n")
is_unspaced = re.compile(f"[{UNSPACED}]").match

#: What stands between two spaces; or, in a tuple, a token that a file supplied.
Chunk = str | tuple[str]


class Tokeniser(dict[str, tuple[str, ...]]):
    """Splits text as the Penn Treebank does, remembering each space-separated chunk."""

    def __init__(self, language: str) -> None:
        self._pattern = re.compile(_CLITICS.get(language, "") + _COMMON, re.VERBOSE)

    def __missing__(self, chunk: str) -> tuple[str, ...]:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        tokens = tuple(self._pattern.findall(chunk))
        # In text without spaces, chunks are whole contexts, and never recur.
        if len(chunk) <= _LONGEST_REMEMBERED:
            self[chunk] = tokens
        return tokens

    def split(self, text: str) -> list[str]:
        return self.tokens(text.split())

    def tokens(self, chunks: Iterable[Chunk]) -> list[str]:
        tokens: list[str] = []
        for chunk in chunks:
            if isinstance(chunk, tuple):
                tokens += chunk
            elif chunk.isalpha() and chunk.isascii():
                tokens.append(chunk)
            else:
                tokens += self[chunk]
        return tokens

    def spans(self, text: str) -> list[Span]:
        return [match.span() for match in self._pattern.finditer(text)]

    def between(self, document: Document, start: int, end: int) -> list[str]:
        """The tokens in a span. Text that came tokenised keeps its tokens."""
        return self.tokens(chunks_between(document, start, end))


def chunks_between(
    document: Document, start: int, end: int, most: int | None = None
) -> Sequence[Chunk]:
    """All the chunks in a span, or the `most` first ones; the last ones, if that is negative."""
    if most == 0:
        return ()
    from_end = -most if most and most < 0 else 0
    kept = slice(-from_end, None) if from_end else slice(most)
    if document.tokens is None:
        text = document.text[start:end]
        return (text.rsplit(None, from_end) if from_end else text.split(None, most or -1))[kept]
    spans = document.tokens[token_range(document.tokens, start, end)][kept]
    tokens = [document.text[first:last] for first, last in spans]
    if spans:
        # A target may be part of a token, such as "line" in "on-line".
        tokens[-1] = document.text[spans[-1][0] : min(end, spans[-1][1])]
        tokens[0] = tokens[0][max(0, start - spans[0][0]) :]
    return list(zip(tokens, strict=True))


@cache
def tokeniser(language: str) -> Tokeniser:
    return Tokeniser(language)


def token_range(tokens: tuple[Span, ...], start: int, end: int) -> slice:
    """The tokens that overlap a span."""
    first = bisect_left(tokens, (start, 0))
    if first and tokens[first - 1][1] > start:
        first -= 1
    return slice(first, bisect_left(tokens, (end, 0)) if start < end else first)


def sentence_starts(text: str) -> list[int]:
    """The offsets at which sentences start."""
    return [0, *(end for match in _SENTENCE_END.finditer(text) if (end := match.end()) < len(text))]


def sentence_span(instance: Instance, furthest: int = 1000) -> Span:
    """The sentence that holds the target, sought up to `furthest` characters from it."""
    text, starts = instance.document.text, instance.document.sentences
    if starts:
        after = bisect_left(starts, instance.end)
        before = bisect_right(starts, instance.start) - 1
        last = starts[after] if after < len(starts) else len(text)
        return starts[before] if before >= 0 else 0, last
    first, last = instance.context_span
    first = max(first, instance.start - furthest)
    last = min(last, instance.end + furthest)
    for match in _SENTENCE_END.finditer(text, first, last):
        if match.end() <= instance.start:
            first = match.end()
        elif match.end() >= instance.end:
            return first, match.end()
    return first, last
