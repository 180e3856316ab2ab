from typing import Any

import click

import syntalex
from syntalex.cli import options
from syntalex.core.errors import log


@options.command
@options.maybe_labelled
@options.required_output("MODEL", "The model file to write.")
@options.unlabelled
@options.systems
@options.training
def command(
    data: options.Labelled, output: str, systems: Any, unlabelled: Any, **training: Any
) -> None:
    """Train a classifier for each word.

    DATA is a file, a folder, or a name such as nltk:line. With a glossary as --senses, it may be
    left out.
    """
    if output == "-":
        raise click.UsageError("a model needs a file of its own, such as -o model.slx")
    if not data.data and data.reading["senses"] is None:
        raise click.UsageError("give labelled DATA, a glossary as --senses, or both")
    model = syntalex.train(data.read(), systems, **data.besides(unlabelled), **training)
    model.save(output)
    log.info(f"Wrote {output}: {model.lexicon}")
