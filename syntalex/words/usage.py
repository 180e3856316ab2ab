"""How a word stood in its training texts: with how much context, and how true to one sense."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from syntalex.core.corpus import Document, Instance, Span
from syntalex.words.tokens import sentence_starts

_SAMPLE = 12
FURTHEST, _FURTHEST_UNTAUGHT = 3000, 1000


class Usage(NamedTuple):
    """What a word's examples show.

    Attributes:
        sentences: How many sentences most contexts have at most.
        pairs: How often a mention followed another in one document.
        agreed: How many of those had the same sense.
    """

    sentences: int
    pairs: int = 0
    agreed: int = 0

    @classmethod
    def of(cls, instances: Sequence[Instance]) -> "Usage":
        sample = instances[:: len(instances) // _SAMPLE + 1]
        texts = (i.left[-FURTHEST:] + i.target + i.right[:FURTHEST] for i in sample)
        sizes = sorted(len(sentence_starts(text.strip())) for text in texts)
        documents: dict[str, dict[tuple[str, int], tuple[str, ...]]] = {}
        for i in instances:
            mentions = documents.setdefault(i.document.id or i.document.text, {})
            mentions[i.document.text, i.start] = i.senses
        pairs = [
            p for d in documents.values() if len(d) > 1 for p in pairwise(d.values()) if all(p)
        ]
        agreed = sum(not set(one).isdisjoint(other) for one, other in pairs)
        return cls(sizes[3 * len(sizes) // 4], len(pairs), agreed)


def context_of(document: Document, target: Span, sentences: int, is_taught: bool) -> Span:
    """That many sentences around the target. Only a taught number reaches past its paragraph."""
    starts, end = document.sentences or (0,), len(document.text)
    lowest, highest = 0, len(starts)
    if not is_taught and (paragraphs := document.paragraphs):
        after = bisect_right(paragraphs, target[0])
        lowest = bisect_right(starts, paragraphs[after - 1]) - 1
        highest = (
            bisect_right(starts, paragraphs[after] - 1) if after < len(paragraphs) else highest
        )
    first = bisect_right(starts, target[0]) - 1 - sentences // 2
    first = max(min(first, highest - sentences) if is_taught else first, lowest)
    last = first + sentences if is_taught else bisect_right(starts, target[0]) + sentences // 2
    last, far = min(last, highest), FURTHEST if is_taught else _FURTHEST_UNTAUGHT
    end = starts[last] if last < len(starts) else end
    return max(starts[first], target[0] - far), min(max(end, target[1]), target[1] + far)
