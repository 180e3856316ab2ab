"""Abbreviations, and the phrases that spell them out."""

import re
from collections.abc import Mapping

from syntalex.words.spelling import plain

_MOST_WORDS = 10
_ARTICLE = re.compile(r"\A\s*(?:[Tt]he|an?)\s")
_PART_END = re.compile(r": |[;(]| [–—] | - (?=(?:an?|the) )|, (?=(?:an?|the|which|i\.e\.) )")


def is_abbreviation(lemma: str, definitions: Mapping[str, str]) -> bool:
    """Whether a word is written as one, or most of its senses spell it out."""
    spelled = sum(expansion_of(lemma, text) is not None for text in definitions.values())
    return lemma[1:] != lemma[1:].lower() or 2 * spelled > len(definitions) > 0


def expansion_of(lemma: str, definition: str) -> str | None:
    """The part of a definition that spells a word out: its letters in order, from the first."""
    letters = [re.escape(letter) for letter in lemma.casefold() if letter.isalnum()][:_MOST_WORDS]
    for part in (_ARTICLE.sub("", part).strip() for part in _PART_END.split(definition)[:2]):
        words = plain(part).casefold().split()
        initials = "".join(word[0] for word in words)
        # An ordinary word's letters may lie anywhere in its definition by chance.
        inside = " ".join(words) if lemma[1:] != lemma[1:].lower() else initials
        pattern = "".join(f"(?>.*?{letter})" for letter in letters[1:])
        is_other = lemma.casefold() not in words and len(letters) > 1
        if (
            is_other
            and len(words) <= _MOST_WORDS
            and re.match(f"e?(?=x){letters[0]}{pattern}|{letters[0]}{pattern}", inside)
        ):
            return part
    return None
