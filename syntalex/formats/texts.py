"""Any English text as documents: plain files, or the texts of a corpus."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from syntalex.core.corpus import Document, Instance
from syntalex.core.errors import DataError
from syntalex.core.files import PathLike
from syntalex.formats.base import recognise
from syntalex.formats.folders import PROSE, files_named, names_several
from syntalex.formats.reading import stream
from syntalex.formats.source import ReadOptions, Source

# A longer file is cut at the next empty line, or failing that at a line's end.
_DOCUMENT_CHARACTERS = 20_000


def _plain_sources(name: PathLike, encoding: str | None) -> list[Source]:
    """The plain text files that a name stands for; none if it names a corpus."""
    if str(name).startswith("nltk:"):
        return []
    if not (paths := files_named(name) if names_several(name) else [Path(name)]):
        raise DataError(f"{name} holds no files")
    sources = [Source.of(path, ReadOptions(encoding)) for path in paths]
    is_corpus = any(s.path.suffix.lower() not in PROSE and recognise(s) for s in sources)
    return [] if is_corpus else sources


def _plain_documents(source: Source) -> Iterator[Document]:
    lines: list[str] = []
    size = 0
    for line in source.lines():
        if "\0" in line:
            raise source.error("this is not a text file")
        lines.append(line)
        size += len(line)
        if size >= _DOCUMENT_CHARACTERS * (1 if line.isspace() else 2):
            yield Document("".join(lines))
            lines, size = [], 0
    if lines:
        yield Document("".join(lines))


def read_texts(*names: PathLike, encoding: str | None = None) -> Iterator[Document | Instance]:
    """The documents of plain text files and folders, and the instances of corpora."""
    for name in names:
        if sources := _plain_sources(name, encoding):
            for source in sources:
                yield from _plain_documents(source)
        else:
            yield from stream(name, encoding=encoding, part="all")


def documents_of(texts: Iterable[Document | Instance]) -> Iterator[Document]:
    documents = (text.document if isinstance(text, Instance) else text for text in texts)
    return (document for document, _ in groupby(documents))
