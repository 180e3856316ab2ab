"""Words' names: what they say of the word, and when two of them name the same one."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from syntalex.core.errors import DataError, examples
from syntalex.words.capitals import case_fits
from syntalex.words.language import DEFAULT_LANGUAGE
from syntalex.words.spelling import plain, tidy

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}

_SUFFIX = re.compile(r"(.+)([.-])([nvarjp])")
# Senseval-1 ends in -p the words that may have any part of speech.
_POS_OF_SUFFIX = {"j": "a", "p": None}
_SENSE_KEY = re.compile(r"(.+)%([1-5]):.*")
_POS_OF_DIGIT = dict(zip("12345", "nvara", strict=True))
_UNIVERSAL_TAGS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_PENN_TAGS = {"NN": "n", "NP": "n", "VB": "v", "JJ": "a", "RB": "r"}
_LETTERS = {"N": "n", "V": "v", "A": "a", "S": "a", "J": "a", "R": "r"}


class Word(NamedTuple):
    """A word's name, such as ``call_up.v``, with the lemma and part of speech that it spells."""

    name: str
    lemma: str
    pos: str | None = None

    @classmethod
    def named(cls, name: str, targets: Collection[str] | None = ()) -> Word:
        """A part of speech follows a full stop. It follows a hyphen, as in ``line-n`` but not in
        ``vitamin-a``, only where the word's `targets` leave it out, or where None says to take it.
        """
        if not (match := _SUFFIX.fullmatch(name)):
            return cls(name, name)
        whole = plain(name).casefold()
        is_spelled = any(plain(target).casefold().startswith(whole) for target in targets or ())
        if is_spelled or (match[2] == "-" and targets is not None and not targets):
            return cls(name, name)
        return cls(name, match[1], _POS_OF_SUFFIX.get(match[3], match[3]))


@lru_cache(2**16)
def word_of_key(key: str) -> str:
    """The word that a WordNet sense key belongs to, such as ``art.n``; empty if it is no key."""
    match = _SENSE_KEY.fullmatch(key)
    return f"{match[1]}.{_POS_OF_DIGIT[match[2]]}" if match else ""


def pos_of_tag(tag: str) -> str | None:
    """The letter for a Penn, universal or one-letter tag, or None for a closed class."""
    tag = tag.upper()
    return _UNIVERSAL_TAGS.get(tag) or _PENN_TAGS.get(tag[:2]) or _LETTERS.get(tag)


def wordnet_spelling(text: str) -> str:
    return "_".join(text.lower().split())


def same_spelling(one: str, other: str, language: str = DEFAULT_LANGUAGE) -> bool:
    """Whether two lemmas differ only as ``Bass`` and ``bass`` do, and not as ``US`` and ``us``."""
    if one == other:
        return True
    one, other = plain(one), plain(other)
    if one == other or one.casefold() != other.casefold():
        return one == other
    return case_fits(one, other, language) or case_fits(other, one, language)


class Names:
    """Some words, found by the names that other files and users give them."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = dict.fromkeys(names)
        self._by_lemma: dict[str, list[Word]] = {}
        self.matching, self.alike = cache(self._matching), cache(self._alike)

    def _matching(self, name: str) -> list[str]:
        """The word of that name; else those spelled alike, with or without a part of speech."""
        if name in self._names:
            return [name]
        ranked = self.alike(name)
        return list(dict.fromkeys(rank[2] for rank in ranked if rank[:2] == ranked[0][:2]))

    def _alike(self, name: str) -> list[tuple[bool, bool, str]]:
        """Each name that fits, after whether its part of speech and its spelling differ."""
        for known in () if self._by_lemma else self._names:
            for word in _readings(known):
                self._by_lemma.setdefault(plain(word.lemma).casefold(), []).append(word)
        ranked = [
            (word.pos != wanted.pos, word.lemma != wanted.lemma, word.name)
            for wanted in _readings(name)
            for word in self._by_lemma.get(plain(wanted.lemma).casefold(), ())
            if (word.pos == wanted.pos or not word.pos or not wanted.pos)
            and same_spelling(word.lemma, wanted.lemma)
        ]
        return sorted(ranked)

    def own(self, name: str) -> str:
        """Our name for a word, if just one fits, and else the name that was given."""
        return found[0] if len(found := self.matching(name)) == 1 else name

    def chosen(self, wanted: Iterable[str], place: str) -> list[str]:
        """The words that a user asked for, all of which must be there."""
        wanted = list(wanted)
        if missing := [name for name in wanted if not self.matching(name)]:
            known = examples(self._names, 10)
            raise DataError(f"{place} has no word {examples(missing)}; it has {known}")
        return [word for name in wanted for word in self.matching(name)]


def _readings(name: str) -> list[Word]:
    """With no text to tell ``line-n`` from ``vitamin-a``, a name is read both ways."""
    readings = (Word.named(tidy(name), targets) for targets in ((), None))
    return list(dict.fromkeys(word._replace(name=name) for word in readings))
