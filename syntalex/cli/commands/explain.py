import click

import syntalex
from syntalex.cli.options import Options, loading_options
from syntalex.cli.report import ReportOutput, report_options


@click.command()
@click.argument("model_file", metavar="MODEL")
@click.option("--word", metavar="WORD", help="The word to explain; all of them by default.")
@click.option("--text", metavar="TEXT", help='A sentence to explain: "She waited in [line]."')
@click.option(
    "--top", type=click.IntRange(1), default=8, metavar="N", help="How many features to list."
)
@report_options
@loading_options
def command(
    model_file: str,
    word: str | None,
    text: str | None,
    top: int,
    report_output: ReportOutput,
    loading: Options,
) -> None:
    """Show what decides a word's senses, or one answer."""
    report_output.check([model_file])
    model = syntalex.load(model_file, **loading)
    report_output.show(syntalex.explain(model, word=word, text=text, top=top))
