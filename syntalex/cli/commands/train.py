from typing import Any

import click

import syntalex
from syntalex.cli.options import (
    Options,
    key_option,
    reading_options,
    senses_option,
    system_options,
    training_options,
)
from syntalex.core.errors import counted, log
from syntalex.core.files import check_output


@click.command()
@click.argument("data", nargs=-1, required=True)
@click.option("-o", "--output", required=True, metavar="MODEL", help="The model file to write.")
@key_option
@senses_option
@system_options
@reading_options
@training_options
def command(
    data: tuple[str, ...],
    output: str,
    key: str | None,
    senses: str | None,
    systems: dict[str, Any],
    reading: Options,
    training: Options,
) -> None:
    """Train a classifier for each word.

    DATA is a file, a folder, or a name such as nltk:line.
    """
    if output == "-":
        raise click.UsageError("a model needs a file of its own, such as -o model.slx")
    check_output(output, [*data, key, senses])
    corpus = syntalex.read(*data, key=key, part="train", **reading)
    described = syntalex.read_senses(senses, **reading) if senses else None
    model = syntalex.train(corpus, list(systems.values()), **training)
    (model.with_senses(described) if described else model).save(output)
    examples = sum(sum(forms.values()) for forms in model.lexicon.forms.values())
    log.info(
        f"Wrote {output}: {counted(len(model.words), 'word')}, from {counted(examples, 'example')}"
    )
