"""Cutting text into the windows of word pieces that an encoder reads."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from syntalex.core.corpus import Instance, Span
from syntalex.words.tokens import is_unspaced

# With cut="text", the targets that start in one block of this many characters share a window.
_BLOCK_CHARACTERS = 400
# Bounds the search for pieces in text that has few spaces, or little else.
_MOST_CHARACTERS_PER_PIECE = 40
_REMEMBERED_WORDS = 2**16
_LONGEST_REMEMBERED = 24
_WORD = re.compile(r"\S+")

# A word's piece ids, and where each piece lies in it.
_Split = tuple[tuple[int, ...], tuple[Span, ...]]


class Window(NamedTuple):
    """The ids of the pieces that the encoder reads. The target is ``pieces[start:end]``."""

    pieces: tuple[int, ...]
    start: int
    end: int


class _Passage(NamedTuple):
    """A window, with the character offsets of the pieces at its centre."""

    pieces: tuple[int, ...]
    margin: int
    starts: list[int]
    ends: list[int]

    def window(self, start: int, end: int) -> Window:
        first = self.margin + bisect_right(self.ends, start)
        last = self.margin + bisect_left(self.starts, end)
        # A target that the tokeniser drops, such as a control character, gets the next piece.
        return Window(self.pieces, first, max(last, first + 1))


class Cutter:
    """Makes windows with `reach` pieces each side of their centre, and `longest` in all.

    Text is tokenised a word at a time, each after one space. So the kind of white space does not
    matter, and a word is tokenised once however often it occurs.
    """

    def __init__(self, tokenizer: Path, reach: int, longest: int) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._opening, self._closing = self._tokenizer.encode("").ids
        self._tokenizer.encode_special_tokens = True
        self._markers = {
            piece: token.content
            for piece, token in self._tokenizer.get_added_tokens_decoder().items()
            if token.special and "unk" not in token.content.lower()
        }
        self._unknown = self._tokenizer.token_to_id("[UNK]")
        self._reach, self._room = reach, longest - 2 - 2 * reach
        self._remembered = lru_cache(_REMEMBERED_WORDS)(self._tokenise)

    def around_targets(self, instances: Iterable[Instance]) -> list[Window]:
        return [self._around(instance, instance.context_span) for instance in instances]

    def along_text(self, instances: Iterable[Instance]) -> list[Window]:
        passages: dict[tuple[str, int], _Passage] = {}
        windows = []
        for instance in instances:
            text = instance.document.text
            block = instance.start - instance.start % _BLOCK_CHARACTERS
            if (text, block) not in passages:
                centre = block, min(block + _BLOCK_CHARACTERS, len(text))
                passages[text, block] = self._passage(text, centre, (0, len(text)))
            passage = passages[text, block]
            if passage.ends and instance.end <= passage.ends[-1]:
                windows.append(passage.window(instance.start, instance.end))
            else:
                windows.append(self._around(instance, (0, len(text))))
        return windows

    def _around(self, instance: Instance, bounds: Span) -> Window:
        target = instance.start, instance.end
        return self._passage(instance.document.text, target, bounds).window(*target)

    def _passage(self, text: str, centre: Span, bounds: Span) -> _Passage:
        start, end = centre[0], min(centre[1], centre[0] + self._room * _MOST_CHARACTERS_PER_PIECE)
        far = self._reach * _MOST_CHARACTERS_PER_PIECE
        left = text[max(bounds[0], start - far) : start]
        right = text[end : min(bounds[1], end + far)]
        before, after = left.rsplit(None, self._reach + 1), right.split(None, self._reach + 1)
        # The centre may begin or end inside a word, which must be tokenised whole.
        head = before.pop() if left[-1:].strip() else ""
        tail = after.pop(0) if right[:1].strip() else ""
        pieces: list[int] = []
        starts: list[int] = []
        ends: list[int] = []
        for word in _WORD.finditer(text, start - len(head), end + len(tail)):
            ids, spans = self._split(word[0])
            pieces += ids
            starts += [word.start() + span[0] for span in spans]
            ends += [word.start() + span[1] for span in spans]
        first = bisect_right(ends, start)
        last = min(max(first, bisect_left(starts, end)), first + self._room)
        leading = self._margin(pieces[:first][::-1], reversed(before), reversed)[::-1]
        trailing = self._margin(pieces[last:], after, iter)
        return _Passage(
            (self._opening, *leading, *pieces[first:last], *trailing, self._closing),
            1 + len(leading),
            starts[first:last],
            ends[first:last],
        )

    def _margin(
        self,
        pieces: list[int],
        words: Iterable[str],
        outwards: Callable[[tuple[int, ...]], Iterable[int]],
    ) -> list[int]:
        for word in words:
            if len(pieces) >= self._reach:
                break
            pieces += outwards(self._split(word)[0])
        return pieces[: self._reach]

    def _split(self, word: str) -> _Split:
        # In text without spaces, "words" are long and never recur.
        return self._remembered(word) if len(word) <= _LONGEST_REMEMBERED else self._tokenise(word)

    def _tokenise(self, word: str) -> _Split:
        encoding = self._tokenizer.encode(f" {word}", add_special_tokens=False)
        ids: list[int] = []
        spans: list[Span] = []
        for piece, (start, end) in zip(encoding.ids, encoding.offsets, strict=True):
            run = word[max(start - 1, 0) : end - 1]
            if piece == self._unknown and len(run) > 1 and any(map(is_unspaced, run)):
                # WordPiece gives up on a whole run, such as a Thai sentence, so halve it.
                for first, last in ((0, len(run) // 2), (len(run) // 2, len(run))):
                    shift, (more, places) = end - 1 - len(run) + first, self._split(run[first:last])
                    ids += more
                    spans += [(shift + place[0], shift + place[1]) for place in places]
                continue
            # SentencePiece vocabularies hold markers such as <s>; in a text they are characters.
            spelled = map(self._tokenizer.token_to_id, self._markers.get(piece, ""))
            for part in [known for known in spelled if known is not None] or [piece]:
                ids.append(part)
                spans.append((start - 1, end - 1))
        return tuple(ids), tuple(spans)
