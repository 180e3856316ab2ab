"""Cutting a stream of text into passages, at places that the text alone decides."""

from collections.abc import Iterable, Iterator
from itertools import chain

from syntalex.core.parallel import batched_by_size
from syntalex.words.tokens import PARAGRAPH_BREAK, sentence_starts

_LONGEST, _PART = 10_000, 50_000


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


def parts(chunks: Iterable[str]) -> Iterator[tuple[int, str]]:
    """A document with the offset 0, or the parts of a long one, which end where passages do."""
    offset = -1
    for group in batched_by_size(passages(chunks), lambda passage: len(passage[1]), _PART):
        yield (offset := group[0][0]), "".join(text for _, text in group)
    if offset < 0:
        yield 0, ""
