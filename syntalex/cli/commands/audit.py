from typing import Any

import click

import syntalex
from syntalex.cli.options import (
    Options,
    key_option,
    reading_options,
    system_options,
    training_options,
)
from syntalex.cli.report import ReportOutput, report_options


@click.command()
@click.argument("data", nargs=-1, required=True)
@key_option
@click.option(
    "-n", "--top", type=click.IntRange(1), metavar="N", help="List N; by default, all in doubt."
)
@click.option("--folds", type=click.IntRange(2), default=5, metavar="N", help="5 by default.")
@system_options
@report_options
@reading_options
@training_options
def command(
    data: tuple[str, ...],
    key: str | None,
    top: int | None,
    folds: int,
    systems: dict[str, Any],
    report_output: ReportOutput,
    reading: Options,
    training: Options,
) -> None:
    """List the examples most likely mislabelled."""
    report_output.check([*data, key, *systems])
    corpus = syntalex.read(*data, key=key, part="train", **reading)
    report = syntalex.audit(corpus, list(systems.values()), top=top, folds=folds, **training)
    report_output.show(report)
