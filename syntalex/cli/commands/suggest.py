from pathlib import Path
from typing import Any

import click

import syntalex
from syntalex.cli import options
from syntalex.cli.output import output_stream, write_lines
from syntalex.cli.paths import is_model_file
from syntalex.core.errors import ConfigError


@options.command
@options.inputs("[MODEL] TEXT...", "data")
@options.number("-n", "--count", default=50, help="How many; 50 by default.")
@options.file("DATA", "--exclude", multiple=True, help="What is labelled or was skipped.")
@options.output
@options.guided_preset
@options.lines
@options.encoder
@options.reading
@options.loading
def command(
    data: Any, count: int, exclude: Any, output: str, reading: Any, lines: bool, **loading: Any
) -> None:
    """Pick the occurrences most worth labelling next.

    TEXT is running text, or unlabelled data. With no MODEL, it starts from --words, --senses and
    the labels in --exclude. The result is a table (.csv, .tsv, .xlsx or .jsonl): fill in its sense
    column, and train on it too.
    """
    from syntalex.formats.answers.records import json_line
    from syntalex.formats.writing import TABLE_FORMATS, Losses, format_of, record_rows, write_table
    from syntalex.labelling.suggest import dealt_with

    if output and Path(output).is_file() and _has_labels(output, reading["encoding"]):
        raise ConfigError(f"{output} holds senses that were filled in; choose another name")
    format_ = format_of(output)
    done = dealt_with(*exclude, **{**reading, "words": None})
    model, system = None, loading.pop("system")
    if is_model_file(data[0]):
        if system or not data[1:]:
            raise click.UsageError("after a MODEL, give TEXT, and no --preset")
        model, data = syntalex.load(data[0], **loading), data[1:]
    else:
        del loading["encoder"]
        reading |= {"system": system, **loading}
    records = syntalex.suggest(model, *data, count=count, exclude=done, lines=lines, **reading)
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
