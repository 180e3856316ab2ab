"""A table that says more about each sense: a concept id, a pronunciation, a gloss."""

import os
from collections.abc import Iterator, Mapping
from typing import Any

from syntalex.core.errors import DataError, examples
from syntalex.formats.base import recognise
from syntalex.formats.in_memory import memory_rows
from syntalex.formats.rows import Row
from syntalex.formats.source import ReadOptions, Source
from syntalex.formats.table_format import TableFormat
from syntalex.formats.tables.delimited import Delimited
from syntalex.words.inventory import FORMS, SenseTable


def read_senses(
    data: Any, encoding: str | None = None, columns: Mapping[str, str] | None = None, **_: Any
) -> SenseTable:
    """Read a table with a column called ``sense``, and ``word`` if words share senses' names."""
    mapped = {role: name for role, name in (columns or {}).items() if role in ("sense", "word")}
    table: SenseTable = {}
    for row in _rows(data, ReadOptions(encoding, columns=mapped)):
        roles, names = row.columns.roles, row.columns.names
        if "sense" not in roles:
            raise DataError(
                f"{row.place}: a table of senses needs a column called sense; the columns are "
                f"{examples(names, 12)}"
            )
        keys = roles["sense"], roles.get("word")
        details = {
            FORMS if name.strip().lower() == FORMS else name: text
            for position, (name, cell) in enumerate(zip(names, row.cells, strict=True))
            if position not in keys and cell is not None and (text := str(cell).strip())
        }
        try:
            word, sense = row.cell("word").strip(), row.cell("sense").strip()
            if not sense and not (word and FORMS in details):
                raise DataError("the sense is empty")
            if table.setdefault((word, sense), details) != details:
                raise DataError(f"{sense!r:.60} is described twice; a word column tells them apart")
        except DataError as error:
            raise DataError(f"{row.place}: {error}") from None
    if not table:
        raise DataError(f"{data!s:.80} holds no senses")
    return table


def _rows(data: Any, options: ReadOptions) -> Iterator[Row]:
    if not isinstance(data, str | os.PathLike):
        return memory_rows(data, options)
    source = Source.of(data, options)
    format_ = recognise(source)
    return (format_ if isinstance(format_, TableFormat) else Delimited()).rows(source)
