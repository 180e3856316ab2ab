"""The documents of a collection, from whatever people keep text in."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, groupby, pairwise
from typing import Any, NamedTuple

from syntalex.core.errors import DataError, counted, examples, log
from syntalex.core.files import PathLike
from syntalex.formats.base import Format, recognise
from syntalex.formats.folders import PROSE, files_named, names_several
from syntalex.formats.in_memory import is_table, memory_rows
from syntalex.formats.reading import is_path
from syntalex.formats.rows import Row, find_roles
from syntalex.formats.source import ReadOptions, Source
from syntalex.formats.table_format import TableFormat
from syntalex.formats.tables.json_lines import JSON_SIGN, JsonLines, first_object
from syntalex.formats.tables.sentences import Sentences
from syntalex.formats.tools.base import JsonTool, ToolFormat
from syntalex.words.passages import parts

_ROLES = ("text", "id", "document")
_TABLES = (".csv", ".tsv", ".tab", ".xlsx", ".parquet", ".json", ".jsonl", ".ndjson")

#: A document's id, and its text in pieces.
_Document = tuple[Any, Iterable[str]]


class Text(NamedTuple):
    """A document, or one part of a document of over 50,000 characters.

    Attributes:
        file: The file that it came from.
        id: Its row's id; else the number of its row or line, or its file's name.
        text: The text as it is stored.
        offset: Where that starts in the document.
        is_last: Whether it ends the document.
    """

    file: str
    id: Any
    text: str
    offset: int = 0
    is_last: bool = True


def read_collection(
    *data: Any,
    lines: bool = False,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> Iterator[Text]:
    """Yield a collection's documents, in bounded memory.

    Args:
        *data: Text files, tables with a column of text, other tools' files, folders or patterns;
            or a data frame or a list of texts or rows.
        lines: Whether each line of a text file is a document.
        columns: Our names ``text`` and ``id``, mapped to a table's own.
        encoding: The files' encoding.
    """
    find_roles((), columns or {})
    options = ReadOptions(encoding, columns=_ours(columns or {}), part="all")
    # A missing file is found before the first is read.
    return chain.from_iterable([_texts(item, options, lines) for item in data])


def _ours(columns: Mapping[str, str]) -> dict[str, str]:
    """The others are for a table of senses."""
    return {role: name for role, name in columns.items() if role in _ROLES}


def _texts(item: Any, options: ReadOptions, lines: bool) -> Iterator[Text]:
    if isinstance(item, list | tuple) and item and all(map(is_path, item)):
        return chain.from_iterable([_texts(name, options, lines) for name in item])
    if not isinstance(item, str | os.PathLike):
        return cut("", _rows(memory_rows(item if is_table(item) else list(item), options), options))
    if names_several(item):
        return _folder(item, options, lines)
    source = Source.of(item, options, read_once=True)
    return texts_of(source, lines)


def texts_of(source: Source, lines: bool = False) -> Iterator[Text]:
    return cut(source.name, _documents(source, lines))


def cut(file: str, documents: Iterable[_Document]) -> Iterator[Text]:
    for id_, chunks in documents:
        for (offset, text), following in pairwise(chain(parts(chunks), [(0, "")])):
            yield Text(file, id_, text, offset, is_last=not following[1])


def _folder(name: PathLike, options: ReadOptions, lines: bool) -> Iterator[Text]:
    """A folder's texts and tables. A pattern takes every file that it matches."""
    paths, skipped, is_folder = files_named(name), [], os.path.isdir(name)
    for path in paths:
        source = Source.of(path, options)
        suffix = source.path.suffix.lower()
        if is_folder and not suffix and "\0" in source.opening:
            skipped.append(path.name)
            continue
        if is_folder and suffix not in ("", *PROSE):
            # brat's labels lie beside their text, which is read in its own right.
            if suffix == ".ann":
                continue
            format_ = recognise(source)
            if not format_ or isinstance(format_, Sentences) or not format_.is_corpus(source):
                skipped.append(path.name)
                continue
        yield from texts_of(source, lines)
    count = f"{counted(len(skipped), 'file')} ({examples(skipped)})"
    advice = "a pattern such as '*.log' takes any text, and --columns text=NAME names a column"
    if len(skipped) == len(paths):
        raise DataError(f"{name} holds no text" + (f", only {count}; {advice}" if paths else ""))
    if skipped:
        log.warning(f"{name}: skipped {count}; {advice}")


def _documents(source: Source, lines: bool) -> Iterator[_Document]:
    format_ = _format(source, lines)
    if isinstance(format_, ToolFormat):
        yield from ((marked.id, [marked.text]) for marked in format_.documents(source))
    elif isinstance(format_, TableFormat):
        yield from _rows(format_.rows(source), source.options)
    elif format_:
        for document, instances in groupby(format_.read(source), lambda i: i.document):
            first = next(instances)
            yield (first.context and document.id) or first.id, [document.text]
    elif lines:
        ended = enumerate(source.lines(keep_line_ends=True), 1)
        yield from ((number, [line.rstrip("\r\n")]) for number, line in ended)
    else:
        yield source.name, source.chunks(keep_line_ends=True)


def _format(source: Source, lines: bool) -> Format | None:
    """None for prose, whose lines may well look like a table's or like marked sentences."""
    suffix = source.path.suffix.lower()
    if (
        suffix not in _TABLES
        and "text" not in source.options.columns
        and (lines or suffix in PROSE)
    ):
        return JsonLines() if JSON_SIGN.match(source.opening) else None
    format_ = recognise(source)
    if suffix in _TABLES and source.opening.strip() and not format_:
        raise source.error('this is no table of texts; JSON needs objects such as {"text": "..."}')
    # A tool's labels are not read, so where its text is a column, it is one more table.
    name = source.options.columns.get("text", "text")
    if isinstance(format_, JsonTool) and name in first_object(source):
        return JsonLines()
    return None if isinstance(format_, Sentences) else format_


def _rows(rows: Iterable[Row], options: ReadOptions) -> Iterator[_Document]:
    lacking, first = 0, ""
    names = ("document", "id") if "document" in options.columns else ("id", "document")
    for count, row in enumerate(rows, 1):
        if count == 1:
            row.columns.check(replace(options, columns=_ours(options.columns)), row.number)
        if "text" not in row.columns.roles:
            lacking, first = lacking + 1, first or row.place
        try:
            role = next((role for role in names if row.cell(role).strip()), None)
            own = row.value(role) if role else count
            yield own if type(own) is int else row.cell(role or "").strip(), [row.cell("text")]
        except DataError as error:
            raise DataError(f"{row.place}: {error}") from None
    if lacking:
        log.warning(f"{counted(lacking, 'row')} had no column of text, from {first}")
