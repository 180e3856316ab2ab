"""Data in which targets may still have to be found: running text, or a table of plain texts."""

import os
from collections.abc import Callable, Iterator
from itertools import chain, compress, islice
from typing import Any

from syntalex.core.corpus import Instance
from syntalex.core.errors import DataError, counted, examples, log
from syntalex.core.language import language_code
from syntalex.formats.base import recognise
from syntalex.formats.folders import PROSE, corpus_files, files_named, names_several
from syntalex.formats.in_memory import is_table, memory_rows
from syntalex.formats.marked import MARK
from syntalex.formats.reading import stream
from syntalex.formats.rows import OPENING_ROWS, Row
from syntalex.formats.source import ReadOptions, Source
from syntalex.formats.tables import TableFormat

#: Tells a marked target from a remark in brackets.
IsTarget = Callable[[str], bool]
#: Instances, or the successive pieces of a running text.
Part = tuple[Iterator[Instance], None] | tuple[None, Iterator[str]]


def unlabelled_parts(data: Any, is_target: IsTarget, **options: Any) -> Iterator[Part]:
    """Each file of `data`, as instances if it marks its targets, and otherwise as text."""
    settings = ReadOptions(**{**options, "language": language_code(options.get("language"))})
    if not isinstance(data, str | os.PathLike):
        data = data if is_table(data) else list(data)
        are_rows = is_table(data) or (data and not isinstance(data[0], Instance))
        texts = _plain_texts(memory_rows(data, settings), is_target) if are_rows else None
        yield (None, texts) if texts else (stream(data, **options), None)
    elif str(data).startswith("nltk:"):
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


def _part(source: Source, is_target: IsTarget) -> Part:
    if (format_ := recognise(source)) is None:
        if "\0" in source.opening:
            raise source.error("this is not a text file")
        return None, source.chunks()
    texts = (
        _plain_texts(format_.rows(source), is_target) if isinstance(format_, TableFormat) else None
    )
    return (None, texts) if texts else (format_.read(source), None)


def _plain_texts(rows: Iterator[Row], is_target: IsTarget) -> Iterator[str] | None:
    """The rows as paragraphs, unless most of them say where their target is."""
    opening = list(islice(rows, OPENING_ROWS))
    plain = sum(
        "text" in row.columns.roles
        and not row.cell("start")
        and not any(
            is_target(mark["inside"] or mark["tagged"]) for mark in MARK.finditer(row.cell("text"))
        )
        for row in opening
    )
    if 2 * plain <= len(opening):
        return None
    return (f"{row.cell('text')}\n\n" for row in chain(opening, rows))
