"""Abbreviations that a text spells out, which are labels for free."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from syntalex.core.corpus import Document, Instance
from syntalex.words.finding import WordFinder, usable
from syntalex.words.inventory import Inventory
from syntalex.words.names import Word
from syntalex.words.spelling import normalised, plain

_MOST_WORDS = 10
_REACH = 1000


def is_abbreviation(lemma: str, definitions: Mapping[str, str]) -> bool:
    """Whether a word is written as one, or most of its senses spell it out."""
    spelled = sum(expansion_of(lemma, text) is not None for text in definitions.values())
    return lemma[1:] != lemma[1:].lower() or 2 * spelled > len(definitions) > 0


def expansion_of(lemma: str, definition: str) -> str | None:
    """The part of a definition that spells a word out: its letters in order, from the first."""
    letters = [re.escape(letter) for letter in lemma.casefold() if letter.isalnum()][:_MOST_WORDS]
    for part in map(str.strip, re.split(r": |[;(]", definition)[:2]):
        words = plain(part).casefold().split()
        initials = "".join(word[0] for word in words)
        # An ordinary word's letters may lie anywhere in its definition by chance.
        inside = " ".join(words) if lemma[1:] != lemma[1:].lower() else initials
        pattern = "".join(f"(?>.*?{letter})" for letter in letters[1:])
        is_other = lemma.casefold() not in words and len(letters) > 1
        if is_other and len(words) <= _MOST_WORDS and re.match(letters[0] + pattern, inside):
            return part
    return None


class Expansions:
    """Finds where texts spell out the abbreviations of a glossary."""

    def __init__(self, inventory: Inventory, language: str) -> None:
        self._finder, self._inventory = WordFinder(language, None), inventory
        self._senses: dict[str, list[tuple[str, str]]] = {}
        for word, senses in inventory.senses.items():
            for sense in senses:
                text = inventory.definitions.get(word, {}).get(sense) or sense
                if spelled := expansion_of(inventory.word(word).lemma, text):
                    self._senses.setdefault(spelled.lower(), []).append((word, sense))
        for spelled in self._senses:
            self._finder.add(Word(spelled, spelled), {})

    def labelled(self, text: str) -> Iterator[Instance]:
        """An example for each expansion, in which the abbreviation stands in its place.

        The expansion is gone, with any "(ADA)" after it, so that no model learns to need it.
        """
        text, taken = normalised(text), 0
        for (start, end), matches in self._finder.find(text) if self._senses else ():
            if start < taken or not (fitting := usable(matches)):
                continue
            taken = end
            for word, sense in self._senses[fitting[0].word.name]:
                lemma = self._inventory.word(word).lemma
                short = re.escape(lemma) + "s?"
                left, right = text[max(start - _REACH, 0) : start], text[end : end + _REACH]
                right = re.sub(rf"^\s*[(\[]\s*{short}\s*[)\]]", "", right, flags=re.IGNORECASE)
                if opened := re.search(rf"\b{short}\s*\(\s*\Z", left, re.IGNORECASE):
                    left, right = left[: opened.start()], re.sub(r"^\s*\)", "", right)
                found = Instance(
                    Document(left + lemma + right), len(left), len(left + lemma), word, ""
                )
                yield replace(found, senses=(sense,))
