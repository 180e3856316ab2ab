"""Where a text defines an abbreviation, as in "adenosine deaminase (ADA)"."""

import re
from collections.abc import Iterator, Sequence

from syntalex.words.spelling import plain

_STEM, _REACH = 4, 200
# A number after it makes it a figure's unit or name, as in "was higher (HR, 1.5)".
_OPENED = re.compile(r"""[(\[](?:[^()\[\]]{1,30}[;,])?\s*["“'‘]?\Z""")
_CLOSED = re.compile(r"""["”'’]?\s*(?:[)\]]|[,;]\s*+(?![\d=<>−-]))""")
_GLOSSED = re.compile(r"\s*(?:\(([^()]+)\)|[,:=]\s([^;,.()]+)[;.])")
_WORD = re.compile(r"[^\W_]+")
_SMALL_WORDS = frozenset("of and or the for in on at by from with to as a an s".split())  # noqa: SIM905


def phrases_beside(left: str, right: str) -> Iterator[tuple[list[str], bool]]:
    """The words that may define a mention, and whether it is only their last ones that do."""
    if (opened := _OPENED.search(left[-_REACH:])) and _CLOSED.match(right):
        yield _words(opened.string[: opened.start()]), True
    elif glossed := _GLOSSED.match(right[:_REACH]):
        yield _words(glossed[1] or glossed[2]), False


def spells(words: Sequence[str], is_open: bool, expansion: str) -> bool:
    """Whether the phrase has all of an expansion's words, and at most one more."""
    wanted = _words(expansion)
    words = words[-len(wanted) - 1 :] if is_open else words
    return len(words) <= len(wanted) + 1 and _stems(wanted) <= _stems(words)


def initial_words(words: Sequence[str], is_open: bool, lemma: str) -> Sequence[str]:
    """The phrase's words if their initials are the abbreviation's letters, and else none."""
    letters = [letter for letter in lemma.casefold() if letter.isalnum()]
    words = words[-len(letters) :] if is_open else words
    return words if [word[0] for word in words] == letters else ()


def shares_a_word(words: Sequence[str], expansion: str) -> bool:
    return not _stems(words).isdisjoint(_stems(_words(expansion)))


def _words(text: str) -> list[str]:
    return [word for word in _WORD.findall(plain(text).casefold()) if word not in _SMALL_WORDS]


def _stems(words: Sequence[str]) -> set[str]:
    return {word.removesuffix("s")[:_STEM] for word in words}
