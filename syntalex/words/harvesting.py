"""Abbreviations that a text spells out, which are labels for free."""

import re
from collections.abc import Iterator
from itertools import chain

from syntalex.core.corpus import Document, Instance, Span
from syntalex.words.expansions import expansion_of
from syntalex.words.finding import WordFinder, usable
from syntalex.words.inventory import Inventory
from syntalex.words.names import Word
from syntalex.words.spelling import normalised

_REACH = 1000


class Expansions:
    """Finds where texts spell out the abbreviations of a glossary."""

    def __init__(self, inventory: Inventory, language: str) -> None:
        self._finder, self._inventory = WordFinder(language, None), inventory
        self._senses: dict[str, list[tuple[str, str]]] = {}
        for word in filter(inventory.is_abbreviation, inventory.senses):
            for sense, text in inventory.meanings(word).items():
                if spelled := expansion_of(inventory.word(word).lemma, text):
                    self._senses.setdefault(spelled.lower(), []).append((word, sense))
        for spelled in self._senses:
            self._finder.add(Word(spelled, spelled), {})

    def labelled(self, text: str) -> Iterator[Instance]:
        """An example for each expansion that a text has, with the abbreviation in its place.

        Every mention of it is gone, with any "(ADA)" beside it, so that no model learns to need it.
        """
        text, taken, places = normalised(text), 0, dict[str, list[Span]]()
        for span, matches in self._finder.find(text) if self._senses else ():
            if span[0] >= taken and (fitting := usable(matches)):
                places.setdefault(fitting[0].word.name, []).append(span)
                taken = span[1]
        for spelled, spans in places.items():
            edges = [max(spans[0][0] - _REACH, 0), *chain(*spans), len(text)]
            between = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
            for word, sense in self._senses[spelled]:
                lemma = self._inventory.word(word).lemma
                left, *rest = _without_brackets(between, lemma)
                document = Document(left + lemma + lemma.join(rest)[:_REACH])
                yield Instance(document, len(left), len(left + lemma), word, "", (sense,))


def _without_brackets(between: list[str], lemma: str) -> list[str]:
    """The texts between expansions, less the abbreviation where it defines them."""
    short, pieces = re.escape(lemma) + "s?", list(between)
    for n in range(1, len(pieces)):
        after = re.sub(rf"(?i)\A\s*[(\[]\s*{short}\s*[)\]]", "", pieces[n])
        pieces[n] = re.sub(rf"(?i)\A(\s*[(\[])\s*{short}\s*[,;]\s*", r"\1", after)
        if opened := re.search(rf"(?i)\b{short}\s*\(\s*\Z", pieces[n - 1]):
            pieces[n - 1] = pieces[n - 1][: opened.start()]
            pieces[n] = re.sub(r"\A\s*\)", "", pieces[n])
    return pieces
