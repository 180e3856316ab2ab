from pathlib import Path
from typing import Any

import syntalex
from syntalex.cli import options
from syntalex.cli.output import output_stream, write_lines
from syntalex.core.errors import ConfigError


@options.command
@options.model
@options.inputs("TEXTFILE...", "data")
@options.number("-n", "--count", default=50, help="How many; 50 by default.")
@options.file("DATA", "--exclude", multiple=True, help="Data that is labelled already.")
@options.output
@options.reading
@options.loading
def command(
    model_file: str, data: Any, count: int, exclude: Any, output: str, reading: Any, **loading: Any
) -> None:
    """Pick the occurrences most worth labelling next.

    TEXTFILE is running text, or unlabelled data. The result is a table (.csv, .tsv, .xlsx or
    .jsonl): fill in its sense column, and train on it too.
    """
    from syntalex.formats.answers.records import json_line
    from syntalex.formats.writing import TABLE_FORMATS, Losses, format_of, record_rows, write_table

    if output and Path(output).is_file() and _has_labels(output, reading["encoding"]):
        raise ConfigError(f"{output} holds senses that were filled in; choose another name")
    format_ = format_of(output)
    labelled = syntalex.read(*exclude, part="all", **{**reading, "words": None})
    model = syntalex.load(model_file, **loading)
    records = syntalex.suggest(model, *data, count=count, exclude=labelled, **reading)
    if format_ == "jsonl":
        write_lines(map(json_line, records), output)
    else:
        format_ = format_ if format_ in TABLE_FORMATS else "csv"
        write_table(record_rows(records, Losses()), output, format_, output_stream)


def _has_labels(path: str, encoding: str | None) -> bool:
    from syntalex.formats.base import recognise
    from syntalex.formats.source import ReadOptions, Source
    from syntalex.formats.table_format import TableFormat

    # Only whether a cell is filled matters, so any 8-bit encoding will do.
    source = Source.of(path, ReadOptions(encoding or "latin-1"))
    table = recognise(source)
    return isinstance(table, TableFormat) and any(row.senses() for row in table.rows(source))
