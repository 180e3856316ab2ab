import zipfile
from pathlib import Path

import click

import syntalex
from syntalex.cli.options import Options, key_option, reading_options
from syntalex.cli.report import ReportOutput, report_options


@click.command()
@click.argument("data", metavar="DATA...|MODEL", nargs=-1, required=True)
@key_option
@report_options
@reading_options
def command(
    data: tuple[str, ...], key: str | None, report_output: ReportOutput, reading: Options
) -> None:
    """Show the words and senses of data or of a model.

    For data, it flags conflicting duplicates, rare senses and look-alike labels.
    """
    report_output.check([*data, key])
    if not any(map(_is_model, data)):
        report = syntalex.inspect(syntalex.read(*data, key=key, part="all", **reading))
    elif len(data) > 1 or key:
        raise click.UsageError("inspect a model by itself")
    else:
        report = syntalex.inspect(syntalex.load(data[0]))
    report_output.show(report)


def _is_model(name: str) -> bool:
    path = Path(name)
    if not path.is_file() or path.suffix.lower() in (".xlsx", ".xlsm", ".ods", ".zip"):
        return False
    return path.suffix.lower() == ".slx" or zipfile.is_zipfile(path)
