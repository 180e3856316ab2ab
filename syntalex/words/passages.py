"""Cutting a stream of text into passages, at places that the text alone decides."""

from collections.abc import Iterable, Iterator
from itertools import chain

from syntalex.words.tokens import PARAGRAPH_BREAK, sentence_starts

_LONGEST = 10_000


def passages(chunks: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each paragraph with its offset. A very long one is cut between sentences."""
    text, offset = "", 0
    for chunk in chain(chunks, [None]):
        text += chunk or ""
        start = 0
        while len(text) - start > (0 if chunk is None else _LONGEST):
            end = start + _passage_length(text, start)
            yield offset + start, text[start:end]
            start = end
        text, offset = text[start:], offset + start


def _passage_length(text: str, start: int) -> int:
    if paragraph_end := PARAGRAPH_BREAK.search(text, start, start + _LONGEST):
        return paragraph_end.end() - start
    piece = text[start : start + _LONGEST]
    if len(text) - start <= _LONGEST:
        return len(piece)
    cuts = (sentence_starts(piece)[-1], piece.rfind("\n") + 1, piece.rfind(" ") + 1)
    return next((cut for cut in cuts if cut > _LONGEST // 2), _LONGEST)
