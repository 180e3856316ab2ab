"""WordNet 3.0's database files, as NLTK distributes them."""

from collections.abc import Iterator
from pathlib import Path

from syntalex.core.errors import ResourceError
from syntalex.resources.nltk_data import nltk_corpus

#: What each part of speech is called in the files' names.
FILE_NAMES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}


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
