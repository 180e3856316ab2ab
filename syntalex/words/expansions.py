"""Abbreviations, and the phrases that spell them out."""

import re
from collections.abc import Mapping

from syntalex.words.spelling import plain

_MOST_WORDS = 10
_STEM = 5
_ARTICLE = re.compile(r"\A\s*(?:[Tt]he|an?)\s")
_PART_END = re.compile(r": |[;(]| [-–—] |, (?=(?:an?|the|which|i\.e\.) )")
_OPENED, _CLOSED = re.compile(r"[(\[]\s*\Z"), re.compile(r"\s*[)\],;]")
_BRACKETED = re.compile(r"\s*\(([^()]{4,150})\)")
_CLAUSE_END = re.compile(r"[.;:()\[\]]\s")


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


def spelled_beside(lemma: str, left: str, right: str) -> str | None:
    """The phrase that defines a mention, as in "adenosine deaminase (ADA)" or the other way round.

    It is the shortest that has the letters in order (Schwartz and Hearst 2003).
    """
    if (opened := _OPENED.search(left[-8:])) and _CLOSED.match(right):
        words = plain(_CLAUSE_END.split(left[-200 : -len(opened[0])])[-1]).split()
        most = min(len(lemma) + 5, 2 * len(lemma), len(words))
        phrases = [" ".join(words[-count:]) for count in range(1, most + 1)]
    else:
        phrases = [bracketed[1]] if (bracketed := _BRACKETED.match(right)) else []
    return next((phrase for phrase in phrases if expansion_of(lemma.upper(), phrase)), None)


def shared_wording(phrase: str, expansion: str) -> float:
    """The share of their words' stems that both have, from 0 to 1."""
    one, other = (
        {word.removesuffix("s")[:_STEM] for word in plain(text).casefold().split()}
        for text in (phrase, expansion)
    )
    return len(one & other) / len(one | other)
