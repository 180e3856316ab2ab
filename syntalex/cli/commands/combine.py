from typing import Any

import click

import syntalex
from syntalex.cli import options
from syntalex.cli.output import write_lines


@options.command
@options.inputs("ANSWERS...", "answers")
@options.text("NAME", "--method", default="sum", help="sum (the default), vote or rank.")
@options.text("W,W,...", "--weights", help="A weight for each file; equal by default.")
@options.flag("--probabilities", help="Give every sense with its combined weight.")
@options.output
@options.encoding
def command(answers: tuple[str, ...], method: str, weights: str | None, **given: Any) -> None:
    """Combine answer files into one.

    ANSWERS are any tool's answer files, or folders of them.
    """
    from syntalex.formats.answers.lines import answer_lines, named_answer_files

    try:
        numbers = [float(weight) for weight in weights.split(",")] if weights else None
    except ValueError:
        raise click.UsageError("write --weights as numbers, such as 2,1,0.5") from None
    files = named_answer_files(answers).values()
    members = [syntalex.read_answers(path, given["encoding"]) for path in files]
    combined = syntalex.combine(members, method.lower(), numbers)
    write_lines(answer_lines(combined, given["probabilities"], digits=None), given["output"])
