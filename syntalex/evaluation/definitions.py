"""What senses mean: from a table of senses, from WordNet, or by Senseval's conventions."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Self

from syntalex.core.errors import DataError, ResourceError, log
from syntalex.reports.sections import Term
from syntalex.words.glossary import DEFINITION, SenseTable, role_of
from syntalex.words.inventory import Inventory
from syntalex.words.names import word_of_key

if TYPE_CHECKING:
    from syntalex.wordnet.database import WordNet

_SENSEVAL_TAGS = {
    "P": "Senseval's tag for a proper name, or a part of one",
    "U": "Senseval's tag for unassignable: no listed sense fits",
}


class Definitions:
    """Looks up a word's senses, and remembers whether it has used WordNet."""

    def __init__(self, inventory: Inventory) -> None:
        self._inventory, self._used_wordnet, self._met_keys = inventory, False, False
        self._terms: dict[tuple[str, str], Term] = {}

    @classmethod
    def of(cls, senses: Mapping[str, Collection[str]], table: SenseTable | None) -> Self:
        """For some words with their senses, and the user's table, if any."""
        inventory = Inventory({word: dict.fromkeys(own, 1) for word, own in senses.items()}, {})
        try:
            return cls(inventory.described(table, quietly=True) if table else inventory)
        except DataError:
            log.warning("The table of senses has none of the data's senses, so it defines none")
            return cls(inventory)

    def term(self, word: str, sense: str) -> Term:
        """The sense, with its definition if it has one."""
        if (word, sense) not in self._terms:
            self._terms[word, sense] = Term.of(sense, self._definition(word, sense))
        return self._terms[word, sense]

    @property
    def note(self) -> str:
        """What to say of the definitions that have been asked for."""
        if self._used_wordnet:
            return "Sense keys have WordNet 3.0's definitions; an older key may have meant another."
        if self._met_keys and self._wordnet is None:
            return "After `syntalex download nltk:wordnet`, sense keys show their definitions."
        return ""

    def _definition(self, word: str, sense: str) -> str:
        columns = self._inventory.details_of(sense, word)
        if own := next((t for name, t in columns.items() if role_of(name) == DEFINITION), ""):
            return own
        if sense in _SENSEVAL_TAGS and self._is_senseval:
            return _SENSEVAL_TAGS[sense]
        if word_of_key(sense):
            self._met_keys = True
            if self._wordnet and (gloss := self._wordnet.details(sense).get("gloss")):
                self._used_wordnet = True
                return gloss.partition('; "')[0]
        return "; ".join(f"{name}: {text}" for name, text in columns.items())

    @cached_property
    def _is_senseval(self) -> bool:
        """In other data, P may be phosphorus. Senseval's words share the tags, or have keys."""
        words = self._inventory.senses.values()
        are_shared = sum(not _SENSEVAL_TAGS.keys().isdisjoint(senses) for senses in words) > 2
        return are_shared or any(word_of_key(s) or s.isdigit() for own in words for s in own)

    @cached_property
    def _wordnet(self) -> "WordNet | None":
        """WordNet if it is on this machine: definitions are not worth an unasked download."""
        from syntalex.wordnet.database import has_wordnet, load_wordnet

        try:
            return load_wordnet() if has_wordnet() else None
        except ResourceError:
            return None
