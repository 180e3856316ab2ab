"""Finding the instances that repeat one another, in time linear in their number."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from syntalex.core.corpus import Instance
from syntalex.words.spelling import normalised
from syntalex.words.tokens import is_unspaced, sentence_span

# What a repost adds.
_WRAPPING = re.compile(r"\b(?:rt|via) (?=@)|(?<!\w)@\w+|https?://\S+")
_WORDS_A_SIDE, _CHARACTERS_A_SIDE = 20, 200
# Copies share this many words on one side of the target, or all that the side has.
_ANCHORS = (3, 8)
_COMPARED_AT_MOST = 3
_FEWEST_PAIRS, _PAIRS_TO_DIFFER, _SHARED = 4, 10, 0.8


class _Spacing(dict[int, str]):
    """For `str.translate`, which parts words several times as fast as a pattern does."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        kept = character if character.isalnum() or character == "_" else " "
        self[code] = f" {character} " if is_unspaced(character) else kept
        return self[code]


_SPACING = _Spacing()


def plain_words(text: str) -> list[str]:
    """A text's words, without letter case, punctuation, handles and links."""
    text = normalised(text).casefold()
    text = _WRAPPING.sub(" ", text) if "@" in text or "://" in text else text
    return text.translate(_SPACING).split()


def copies(instances: Sequence[Instance]) -> Iterator[tuple[int, int]]:
    """Pairs of a position and an earlier one, where one word stands in nearly the same text.

    That is the same sentence; or twenty words a side that share four fifths of their word pairs,
    and all of the shorter's where that has under ten.
    """
    sentences: dict[int, int] = {}
    anchored: dict[int, list[int]] = {}
    for position, instance in enumerate(instances):
        # In running text, a stock sentence such as "He said." would chain all documents.
        if not instance.context:
            sentence = instance.document.text[slice(*sentence_span(instance))]
            key = hash((instance.word, "".join(plain_words(sentence))))
            if (first := sentences.setdefault(key, position)) != position:
                yield position, first
        left, right = _sides(instance)
        anchors = {(0, *left[-n:]) for n in _ANCHORS} | {(1, *right[:n]) for n in _ANCHORS}
        earlier: set[int] = set()
        for anchor in anchors - {(0,), (1,)}:
            bucket = anchored.setdefault(hash((instance.word, anchor)), [])
            earlier.update(bucket[-_COMPARED_AT_MOST:])
            bucket.append(position)
        own = _pairs(left, right) if earlier else set()
        for other in earlier:
            if _are_alike(own, _pairs(*_sides(instances[other]))):
                yield position, other


def _sides(instance: Instance) -> tuple[list[str], list[str]]:
    text, (first, last) = instance.document.text, instance.context_span
    left = text[max(first, instance.start - _CHARACTERS_A_SIDE) : instance.start]
    right = text[instance.end : min(last, instance.end + _CHARACTERS_A_SIDE)]
    return plain_words(left)[-_WORDS_A_SIDE:], plain_words(right)[:_WORDS_A_SIDE]


def _pairs(left: list[str], right: list[str]) -> set[tuple[str, str]]:
    return set(pairwise([*left, "", *right]))


def _are_alike(one: set[tuple[str, str]], other: set[tuple[str, str]]) -> bool:
    fewer, more = sorted((len(one), len(other)))
    if fewer >= _PAIRS_TO_DIFFER:
        return len(one & other) >= _SHARED * fewer
    return fewer >= max(_FEWEST_PAIRS, more / 2) and len(one & other) == fewer
