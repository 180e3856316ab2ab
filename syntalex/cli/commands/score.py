import click

import syntalex
from syntalex.cli.options import Options, grain_option, table_options
from syntalex.cli.report import ReportOutput, report_options


@click.command()
@click.argument("answers")
@click.argument("key")
@click.argument("sensemap", required=False)
@grain_option
@click.option("-m", "--minimal", is_flag=True, help="Score only instances with one gold sense.")
@click.option("-v", "--verbose", is_flag=True, help="List each instance's score.")
@click.option("--confusion", is_flag=True, help="Show each word's confusion matrix and senses.")
@report_options
@table_options
def command(
    answers: str,
    key: str,
    sensemap: str | None,
    grain: str,
    minimal: bool,
    verbose: bool,
    confusion: bool,
    report_output: ReportOutput,
    reading: Options,
) -> None:
    """Score an answer file, as Senseval's scorer2 does.

    KEY is a key file or any labelled data.
    """
    from syntalex.experiments.score_report import score_report

    report_output.check([answers, key, sensemap])
    encoding = reading["encoding"]
    given = syntalex.read_answers(answers, encoding)
    gold = syntalex.read_key(key, **reading)
    sense_map = syntalex.read_sense_map(sensemap, encoding) if sensemap else None
    report_output.show(
        score_report(given, gold, sense_map, grain, minimal, verbose=verbose, confusion=confusion)
    )
