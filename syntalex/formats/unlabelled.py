"""Data in which targets may still have to be found: running text, or a table of plain texts."""

import os
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any

from syntalex.core.corpus import Instance
from syntalex.core.errors import DataError
from syntalex.formats.base import recognise
from syntalex.formats.folders import corpus_files, files_named, names_several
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
    settings = ReadOptions(**{name: v for name, v in options.items() if name != "words"})
    if not isinstance(data, str | os.PathLike):
        data = data if is_table(data) else list(data)
        are_rows = is_table(data) or (data and not isinstance(data[0], Instance))
        texts = _plain_texts(memory_rows(data, settings), is_target) if are_rows else None
        yield (None, texts) if texts else (stream(data, **options), None)
    elif str(data).startswith("nltk:"):
        yield stream(data, **options), None
    elif names_several(data):
        prose = [p for p in files_named(data) if p.name.lower().endswith((".txt", ".txt.gz"))]
        plain = [path for path in prose if not recognise(Source.of(path, settings))]
        if len(plain) == len(prose) > 0:
            sources = [Source.of(path, settings) for path in plain]
        else:
            sources = [source for source, _ in corpus_files(os.fspath(data), settings)]
        if not sources:
            raise DataError(f"{data} holds no text files and no tables")
        yield from (_part(source, is_target) for source in sources)
    else:
        yield _part(Source.of(data, settings), is_target)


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
