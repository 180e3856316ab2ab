from typing import Any

import syntalex
from syntalex.cli import options
from syntalex.cli.reporting import shows_report


@options.command
@options.inputs("TEXT...", "data")
@options.number("--groups", help="How many for each word; by default, as stand apart best.")
@options.guided_preset
@options.lines
@shows_report
@options.reading
@options.loading
def command(data: Any, reading: Any, **given: Any) -> "syntalex.Report":
    """Sort each word's occurrences into groups of like use.

    TEXT is whatever `tag` reads, or any DATA. Name the words with --words.
    """
    return syntalex.discover(*data, **given, **reading)
