"""What a corpus format is, and the table of them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from syntalex.core.corpus import Instance
from syntalex.core.registry import Registry
from syntalex.formats.source import ReadOptions, Source


class Format(ABC):
    """A kind of corpus file."""

    name: ClassVar[str]
    #: Formats are asked in rising order, so a loose `recognises` takes a high number.
    order: ClassVar[int] = 50

    @abstractmethod
    def recognises(self, source: Source) -> bool:
        """Whether the file's name or `opening` shows this format."""

    @abstractmethod
    def read(self, source: Source) -> Iterator[Instance]:
        """Yield the instances, without holding the whole file. A word of "" is the target's."""

    def is_corpus(self, source: Source) -> bool:
        """Whether a recognised file that was found in a folder holds instances."""
        return True

    def companions(self, source: Source) -> list[Path]:
        """The files beside it that reading it also reads."""
        return []


class NamedCorpus(ABC):
    """A corpus that goes by a name such as ``nltk:line``."""

    name: ClassVar[str]

    @abstractmethod
    def read(self, options: ReadOptions) -> Iterator[Instance]:
        """Yield the instances, fetching the corpus first if need be."""


_PACKAGES = "syntalex.formats.tables", "syntalex.formats.corpora", "syntalex.formats.tools"
FORMATS: Registry[Format] = Registry("format", "syntalex.formats", *_PACKAGES)
NAMED_CORPORA: Registry[NamedCorpus] = Registry("corpus", "syntalex.formats", _PACKAGES[1])


def recognise(source: Source) -> Format | None:
    formats = sorted(FORMATS.classes().values(), key=lambda format_: (format_.order, format_.name))
    return next((format_() for format_ in formats if format_().recognises(source)), None)
