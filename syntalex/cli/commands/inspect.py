import click

import syntalex
from syntalex.cli import options
from syntalex.cli.paths import is_model_file
from syntalex.cli.reporting import shows_report


@options.command
@options.labelled
@shows_report
def command(data: options.Labelled) -> "syntalex.Report":
    """Show the words and senses of DATA, or of a model.

    For data, it flags conflicting duplicates, rare senses and look-alike labels.
    """
    if not any(map(is_model_file, data.data)):
        return syntalex.inspect(data.read("all"))
    if len(data.data) > 1 or data.key:
        raise click.UsageError("inspect a model by itself")
    return syntalex.inspect(syntalex.load(data.data[0]))
