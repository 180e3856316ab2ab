from contextlib import suppress
from typing import Any

import click

import syntalex
from syntalex.cli import options
from syntalex.cli.reporting import shows_report
from syntalex.core.errors import DataError


@options.command
@options.inputs("ANSWERS...", "answers")
@options.file("KEY", "--key", required=True, help="A key file, or labelled data.")
@options.file("DATA", "--data", multiple=True, help="The test data, for errors in context.")
@options.sense_map
@options.grain
@options.seed()
@shows_report
@options.reading
def command(key: str, data: Any, sensemap: str, reading: Any, **settings: Any) -> "syntalex.Report":
    """Show what systems get right together and apart.

    ANSWERS are any tool's answer files, or folders of them.
    """
    words, encoding = reading.pop("words"), reading["encoding"]
    texts = syntalex.read(*data, part="test", **reading) if data else None
    if texts is None and click.get_current_context().params["html"]:
        # A key file has no contexts to show, but labelled data has.
        with suppress(DataError):
            texts = syntalex.read(key, part="test", **reading)
    settings["sense_map"] = syntalex.read_sense_map(sensemap, encoding) if sensemap else None
    gold, settings["senses"] = syntalex.read_key(key, **reading), reading["senses"]
    return syntalex.compare(key=gold, data=texts, words=words, encoding=encoding, **settings)
