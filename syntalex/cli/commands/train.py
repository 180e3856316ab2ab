from typing import Any

import click
from click.core import ParameterSource

import syntalex
from syntalex.cli import options
from syntalex.core.errors import log

_OF_THE_MODEL = ("tags", "backoff", "seed")


@options.command
@options.maybe_labelled
@options.required_output("MODEL", "The model file to write.")
@options.text("MODEL", "--update", help="Add DATA's words to this model, or retrain them.")
@options.encoder
@options.unlabelled
@options.systems
@options.training
def command(
    data: options.Labelled, output: str, systems: Any, unlabelled: Any, update: str, **training: Any
) -> None:
    """Train a classifier for each word.

    DATA is a file, a folder, or a name such as nltk:line. With a glossary as --senses, it may be
    left out.
    """
    if output == "-":
        raise click.UsageError("a model needs a file of its own, such as -o model.slx")
    if not data.data and data.reading["senses"] is None:
        raise click.UsageError("give labelled DATA, a glossary as --senses, or both")
    if data.key and not data.data:
        raise click.UsageError("--key needs the DATA that it labels")
    source = click.get_current_context().get_parameter_source
    besides, encoder = data.besides(unlabelled), training.pop("encoder")
    if encoder and not update:
        raise click.UsageError("--encoder is for --update; to train with one, see --system")
    if not update:
        model = syntalex.train(data.read(), systems, **besides, **training)
    elif systems or any(source(name) is not ParameterSource.DEFAULT for name in _OF_THE_MODEL):
        raise click.UsageError("--update keeps the model's own system, tags, back-off and seed")
    else:
        tools = {name: training[name] for name in ("spacy_model", "jobs", "cache")}
        model = syntalex.load(update, encoder=encoder, **tools)
        model.update(data.read(), senses=besides["senses"], unlabelled=besides["unlabelled"])
    model.save(output)
    log.info(f"Wrote {output}: {model.lexicon}")
