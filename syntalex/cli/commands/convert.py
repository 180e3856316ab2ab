import click

import syntalex
from syntalex.cli.options import Options, key_option, reading_options
from syntalex.cli.output import check_destination, output_option, output_stream


@click.command()
@click.argument("data", nargs=-1, required=True)
@output_option
@click.option(
    "--format",
    "format_",
    type=click.Choice(["jsonl", "csv", "tsv", "xlsx", "senseval", "key"], case_sensitive=False),
    help="By default, what the output's name says, or JSON Lines on standard output.",
)
@key_option
@reading_options
def command(
    data: tuple[str, ...],
    output: str | None,
    format_: str | None,
    key: str | None,
    reading: Options,
) -> None:
    """Write data in another format.

    JSON Lines holds everything. The other formats name what they leave out.
    """
    check_destination(output, [*data, key])
    format_ = format_ or ("jsonl" if output in (None, "-") else None)
    instances = syntalex.stream(*data, key=key, **reading)
    syntalex.write(instances, output, format_, opener=output_stream)
