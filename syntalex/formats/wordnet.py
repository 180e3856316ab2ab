"""WordNet 3.0's database files, as NLTK distributes them, and its sense keys."""

from collections.abc import Iterator
from pathlib import Path

from syntalex.core.errors import ResourceError
from syntalex.formats.nltk_data import nltk_corpus

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_KEY_TYPES = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_UNIVERSAL_TAGS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_PENN_TAGS = {"NN": "n", "NP": "n", "VB": "v", "JJ": "a", "RB": "r"}
_LETTERS = {"N": "n", "V": "v", "A": "a", "S": "a", "J": "a", "R": "r"}


def word_of_key(key: str) -> str:
    """The word that a sense key belongs to, such as ``art.n``; empty if it is no key."""
    lemma, _, rest = key.rpartition("%")
    return f"{lemma}.{_KEY_TYPES[rest[0]]}" if lemma and rest[:1] in _KEY_TYPES else ""


def wordnet_pos(tag: str) -> str | None:
    """WordNet's letter for a Penn, universal or one-letter tag, or None for a closed class."""
    tag = tag.upper()
    return _UNIVERSAL_TAGS.get(tag) or _PENN_TAGS.get(tag[:2]) or _LETTERS.get(tag)


def wordnet_spelling(text: str) -> str:
    return "_".join(text.lower().split())


class WordNetFiles:
    """The database in `folder`, or else NLTK's copy."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder

    def lines(self, name: str) -> Iterator[str]:
        """A file's lines, without the licence that opens it."""
        if self._folder:
            text = (self._folder / name).read_text(encoding="utf-8")
        else:
            with nltk_corpus("wordnet").join(name).open() as stream:
                text = stream.read().decode()
        if name.startswith("data.") and "WordNet 3.0" not in text[:2000]:
            raise ResourceError("this WordNet is not version 3.0; point NLTK_DATA at NLTK's own")
        return (line for line in text.splitlines() if line and not line.startswith(" "))

    def sense_keys(self) -> set[str]:
        return {line.partition(" ")[0] for line in self.lines("index.sense")}
