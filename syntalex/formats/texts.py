"""Data in which targets may still have to be found: running text, or a table of plain texts."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, compress, groupby, islice
from typing import Any, NamedTuple

from syntalex.core.corpus import Document, Instance
from syntalex.core.errors import DataError, counted, examples, log
from syntalex.core.files import PathLike
from syntalex.core.parallel import batched_by_size
from syntalex.formats.base import recognise
from syntalex.formats.folders import PROSE, corpus_files, files_named, names_several
from syntalex.formats.in_memory import is_table, memory_rows
from syntalex.formats.marked import MARK
from syntalex.formats.reading import is_path, placed, stream
from syntalex.formats.rows import OPENING_ROWS, Row
from syntalex.formats.source import ReadOptions, Source
from syntalex.formats.table_format import TableFormat
from syntalex.resources.nltk_data import is_nltk_name
from syntalex.words.joining import joined_words
from syntalex.words.passages import passages
from syntalex.words.spelling import normalised

# A longer text is cut between paragraphs.
_DOCUMENT = 20_000
#: Tells a marked target from a remark in brackets.
IsTarget = Callable[[str], bool]
#: Instances, or the successive pieces of a running text.
InstancesOrText = tuple[Iterator[Instance], None] | tuple[None, Iterator[str]]


class UnlabelledTexts(NamedTuple):
    """Files or lists of text, with `read`'s options."""

    data: Sequence[Any]
    options: Mapping[str, Any]

    @classmethod
    def of(cls, data: Any) -> "UnlabelledTexts":
        """From a file, a list of files, or a table or list of texts or instances."""
        if isinstance(data, cls):
            return data
        items = [data] if isinstance(data, str | os.PathLike) or is_table(data) else list(data)
        is_list = (
            items and not is_table(items[0]) and items != [data] and not all(map(is_path, items))
        )
        return cls([items] if is_list else items, {"part": "all"})


def unlabelled_parts(data: Any, is_target: IsTarget, **options: Any) -> Iterator[InstancesOrText]:
    """Each file of `data`, as instances if it marks its targets, and otherwise as text."""
    settings = ReadOptions(**options)
    if not isinstance(data, str | os.PathLike):
        data = data if is_table(data) else list(data)
        are_rows = is_table(data) or (data and not isinstance(data[0], Instance))
        texts = _plain_texts(memory_rows(data, settings), is_target) if are_rows else None
        yield (None, texts) if texts else (stream(data, **options), None)
    elif is_nltk_name(data):
        yield stream(data, **options), None
    elif names_several(data):
        if not (sources := _folder_sources(os.fspath(data), settings)):
            raise DataError(f"{data} holds no text files and no tables")
        yield from (_part(source, is_target) for source in sources)
    else:
        yield _part(Source.of(data, settings), is_target)


def _folder_sources(folder: str, settings: ReadOptions) -> list[Source]:
    """A folder's corpus files, or if it has none, its running text."""
    sources = [Source.of(path, settings) for path in files_named(folder)]
    if any((format_ := recognise(source)) and format_.is_corpus(source) for source in sources):
        return [source for source, _ in corpus_files(folder, settings)]
    is_prose = [source.path.suffix.lower() in ("", *PROSE) for source in sources]
    if others := [s.path.name for s, prose in zip(sources, is_prose, strict=True) if not prose]:
        log.warning(f"{folder}: skipped {counted(len(others), 'file')} ({examples(others)})")
    return list(compress(sources, is_prose))


def _part(source: Source, is_target: IsTarget) -> InstancesOrText:
    if (format_ := recognise(source)) is None:
        return None, source.chunks()
    texts = (
        _plain_texts(format_.rows(source), is_target) if isinstance(format_, TableFormat) else None
    )
    return (
        (None, texts)
        if texts
        else (placed(joined_words(format_.read(source), at_once=False)), None)
    )


def _plain_texts(rows: Iterator[Row], is_target: IsTarget) -> Iterator[str] | None:
    """The rows as paragraphs, unless most of them say where their target is."""
    opening = list(islice(rows, OPENING_ROWS))
    plain = sum(
        "text" in row.columns.roles
        and not {"start", "span", "index"}
        & {role for role in row.columns.roles if row.value(role) not in (None, "")}
        and not any(
            is_target(mark["inside"] or mark["tagged"]) for mark in MARK.finditer(row.cell("text"))
        )
        for row in opening
    )
    if 2 * plain <= len(opening):
        return None
    return (f"{row.cell('text')}\n\n" for row in chain(opening, rows))


def read_texts(*names: PathLike, encoding: str | None = None) -> Iterator[Document | Instance]:
    """The documents of plain text, and the instances of corpora."""
    for name in names:
        # Brackets in prose mark nothing.
        is_target = (lambda _: False) if str(name).lower().endswith(PROSE) else bool
        for instances, text in unlabelled_parts(name, is_target, encoding=encoding, part="all"):
            yield from instances or ()
            cut = batched_by_size((passage for _, passage in passages(text or ())), len, _DOCUMENT)
            yield from (Document(normalised("".join(document))) for document in cut)


def documents_of(texts: Iterable[Document | Instance]) -> Iterator[Document]:
    documents = (text.document if isinstance(text, Instance) else text for text in texts)
    return (document for document, _ in groupby(documents))
