import click

import syntalex
from syntalex.cli.options import encoding_option
from syntalex.cli.output import write_lines
from syntalex.core.files import check_output


@click.command()
@click.argument("answers", nargs=-1, required=True)
@click.option("--method", default="sum", metavar="NAME", help="sum (the default), vote or rank.")
@click.option("--weights", metavar="W,W,...", help="A weight for each file; equal by default.")
@click.option("--probabilities", is_flag=True, help="Give every sense with its combined weight.")
@click.option("-o", "--output", metavar="FILE", help="Where to write; standard output by default.")
@encoding_option
def command(
    answers: tuple[str, ...],
    method: str,
    weights: str | None,
    probabilities: bool,
    output: str | None,
    encoding: str | None,
) -> None:
    """Combine answer files into one.

    ANSWERS are any tool's answer files, or folders of them.
    """
    from syntalex.formats.answer_files import answer_lines, named_answer_files

    try:
        numbers = [float(weight) for weight in weights.split(",")] if weights else None
    except ValueError:
        raise click.UsageError("write --weights as numbers, such as 2,1,0.5") from None
    if output and output != "-":
        check_output(output, answers)
    members = [syntalex.read_answers(p, encoding) for p in named_answer_files(answers).values()]
    combined = syntalex.combine(members, method.lower(), numbers)
    write_lines(answer_lines(combined, probabilities, digits=None), output)
