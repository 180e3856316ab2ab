from pathlib import Path

import click

import syntalex
from syntalex.cli.options import Options, loading_options, reading_options
from syntalex.cli.output import write_lines
from syntalex.core.files import check_output


@click.command()
@click.argument("model_file", metavar="MODEL")
@click.argument("data", nargs=-1)
@click.option(
    "--text", "texts", multiple=True, help='A sentence to answer: "She waited in [line]."'
)
@click.option("-o", "--output", metavar="FILE", help="Where to write; standard output by default.")
@click.option(
    "--format",
    "format_",
    type=click.Choice(["senseval", "jsonl"]),
    help="By default, what the output's name says, or else Senseval answers.",
)
@click.option("--probabilities", is_flag=True, help="Give every sense with its probability.")
@click.option(
    "--min-confidence",
    type=click.FloatRange(0, 1),
    default=0.0,
    metavar="P",
    help="Leave unanswered what the model is less sure of.",
)
@reading_options
@loading_options
def command(
    model_file: str,
    data: tuple[str, ...],
    texts: tuple[str, ...],
    output: str | None,
    format_: str | None,
    probabilities: bool,
    min_confidence: float,
    reading: Options,
    loading: Options,
) -> None:
    """Answer test data, or one sentence."""
    from syntalex.formats.answer_files import answer_lines
    from syntalex.formats.predictions import json_line, prediction_records

    if bool(data) == bool(texts):
        raise click.UsageError("give either DATA or --text")
    if output:
        check_output(output, [model_file, *data])
    model = syntalex.load(model_file, **loading)
    instances = (
        model.instances(texts, reading["word"])
        if texts
        else syntalex.stream(*data, part="test", **reading)
    )
    batches = (a.confident(min_confidence) for _, a in model.answer_stream(instances))
    if (format_ or Path(output or "").suffix[1:]) == "jsonl":
        details = model.details
        write_lines((json_line(r) for a in batches for r in prediction_records(a, details)), output)
    else:
        write_lines((line for a in batches for line in answer_lines(a, probabilities)), output)
