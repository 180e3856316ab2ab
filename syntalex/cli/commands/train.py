from typing import Any

import click

import syntalex
from syntalex.cli import options
from syntalex.core.errors import counted, log


@options.command
@options.labelled
@options.required_output("MODEL", "The model file to write.")
@options.systems
@options.training
def command(data: options.Labelled, output: str, systems: list[Any], **training: Any) -> None:
    """Train a classifier for each word.

    DATA is a file, a folder, or a name such as nltk:line.
    """
    if output == "-":
        raise click.UsageError("a model needs a file of its own, such as -o model.slx")
    model, senses = syntalex.train(data.read(), systems, **training), data.reading["senses"]
    (model.with_senses(senses) if senses else model).save(output)
    words, examples = counted(len(model.words), "word"), counted(model.lexicon.examples, "example")
    log.info(f"Wrote {output}: {words}, from {examples}")
