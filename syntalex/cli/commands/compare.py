from contextlib import suppress

import click

import syntalex
from syntalex.cli.options import Options, grain_option, reading_options
from syntalex.cli.report import ReportOutput, report_options, sense_map_option
from syntalex.core.errors import DataError


@click.command()
@click.argument("answers", nargs=-1, required=True)
@click.option("--key", required=True, metavar="KEY", help="A key file, or labelled data.")
@click.option("--data", multiple=True, metavar="DATA", help="The test data, for errors in context.")
@sense_map_option
@grain_option
@click.option(
    "--seed", type=click.IntRange(0, 2**32 - 1), default=0, metavar="N", help="The random seed."
)
@report_options
@reading_options
def command(
    answers: tuple[str, ...],
    key: str,
    data: tuple[str, ...],
    sensemap: str | None,
    grain: str,
    seed: int,
    report_output: ReportOutput,
    reading: Options,
) -> None:
    """Show what systems get right together and apart.

    ANSWERS are any tool's answer files, or folders of them.
    """
    report_output.check([*answers, key, *data, sensemap])
    words, encoding = reading.pop("words"), reading["encoding"]
    texts = syntalex.read(*data, part="test", **reading) if data else None
    if texts is None and report_output.html:
        # A key file has no contexts to show, but labelled data has.
        with suppress(DataError):
            texts = syntalex.read(key, part="test", **reading)
    report = syntalex.compare(
        answers,
        syntalex.read_key(key, **reading),
        data=texts,
        words=words,
        sense_map=syntalex.read_sense_map(sensemap, encoding) if sensemap else None,
        grain=grain,
        seed=seed,
        encoding=encoding,
    )
    report_output.show(report)
