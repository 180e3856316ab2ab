"""Options that several commands share. Each group reaches its command as one argument."""

from __future__ import annotations

import functools
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import click

Function = Callable[..., Any]
Decorator = Callable[[Function], Function]
#: Keyword arguments for the Python API.
Options = dict[str, Any]

key_option = click.option(
    "--key", metavar="KEY", help="A key file, or labelled data, with the senses."
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="The files' encoding, if not UTF-8 or what they declare."
)
senses_option = click.option(
    "--senses", metavar="FILE", help="A table of senses, whose other columns join each answer."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
grain_option = click.option(
    "-g",
    "--grain",
    type=click.Choice(["fine", "mixed", "coarse"], case_sensitive=False),
    default="fine",
    help="How finely senses are told apart. Mixed and coarse need a sense map.",
)


class CommandWithTest(click.Command):
    """A command that takes training data as arguments, and test data as ``--test``."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Refuse ``--test a.xml b.xml``, where click would take `b.xml` as training data."""
        for place, argument in enumerate(args):
            option, equals, _ = argument.partition("=")
            after = args[place + (1 if equals else 2) :][:1]
            if option in ("--test", "--test-key") and after and not after[0].startswith("-"):
                raise click.UsageError(
                    f"{option} takes one name, so {after[0]} would be trained on. Put training "
                    "data before it, and give each test file its own --test."
                )
        return super().parse_args(ctx, args)


def option_group(build: Callable[[Options], Any], argument: str, **options: Decorator) -> Decorator:
    """Add options to a command, and hand it what `build` makes of them as `argument`."""

    def decorate(command: Function) -> Function:
        @functools.wraps(command)
        def grouped(**values: Any) -> Any:
            built = build({name: values.pop(name) for name in options})
            return command(**values, **{argument: built})

        decorated: Function = grouped
        for option in reversed(options.values()):
            decorated = option(decorated)
        return decorated

    return decorate


def word_list(texts: tuple[str, ...]) -> list[str]:
    return [word.strip() for text in texts for word in text.split(",") if word.strip()]


def _table(values: Options) -> Options:
    pairs = [pair.partition("=") for pair in (values["columns"] or "").split(",") if pair.strip()]
    if not all(ours.strip() and theirs.strip() for ours, _, theirs in pairs):
        raise click.UsageError("write --columns as text=sentence,sense=label")
    columns = {ours.strip().lower(): theirs.strip() for ours, _, theirs in pairs}
    return {**values, "columns": columns}


def _reading(values: Options) -> Options:
    return {**_table(values), "words": word_list(values["words"])}


_TABLE = {
    "word": click.option("--word", metavar="WORD", help="The word, for files that name none."),
    "columns": click.option(
        "--columns",
        metavar="OURS=YOURS,...",
        help="Map a table's columns: text=sentence,sense=label.",
    ),
    "offsets": click.option(
        "--offsets",
        type=click.Choice(["characters", "bytes"]),
        default="characters",
        help="What a table's start and end count.",
    ),
    "encoding": encoding_option,
}

#: Gives `reading`: keyword arguments for `syntalex.read_key`.
table_options = option_group(_table, "reading", **_TABLE)

#: Gives `reading`: keyword arguments for `syntalex.read`.
reading_options = option_group(
    _reading,
    "reading",
    words=click.option("--words", multiple=True, metavar="A,B", help="Use only these words."),
    language=click.option("--language", metavar="CODE", help="The text's language, such as es."),
    **_TABLE,
)


def _systems(values: Options) -> dict[str, Any]:
    from syntalex.models.config import DEFAULT_PRESET, as_system, preset, read_config

    given = {
        **{name: preset(name) for name in values["presets"]},
        **{path: read_config(path) for path in values["configs"]},
        **{text: as_system(text) for text in values["system_texts"]},
    }
    return given or {DEFAULT_PRESET: preset(DEFAULT_PRESET)}


#: Gives `systems`: each system that was asked for, by the name that the user gave it.
system_options = option_group(
    _systems,
    "systems",
    presets=click.option(
        "--preset",
        "presets",
        multiple=True,
        metavar="NAME",
        help="fast, standard (the default), contextual, best, syntalex, oe1, oe2 or wordnet.",
    ),
    configs=click.option(
        "--config", "configs", multiple=True, metavar="FILE.toml", help="A system file."
    ),
    system_texts=click.option(
        "--system",
        "system_texts",
        multiple=True,
        metavar="LEARNER:SET+SET",
        help="Such as svm,C=0.1:unigram+pos3. Several systems are summed.",
    ),
)


def _running(values: Options) -> Options:
    click.get_current_context().with_resource(_cluster(values.pop("cluster")))
    return {"cache": not values.pop("no_cache"), **values}


def _cluster(address: str | None) -> AbstractContextManager[Any]:
    from syntalex.core.parallel import cluster

    return cluster(address) if address else nullcontext()


def _loading(values: Options) -> Options:
    # Answering draws no random numbers; the option is taken so that scripts can always pass it.
    del values["seed"]
    return _running(values)


_RUNNING = {
    "spacy_model": click.option(
        "--spacy-model", metavar="NAME", help="A spaCy pipeline's package or folder."
    ),
    "jobs": click.option(
        "-j",
        "--jobs",
        type=click.IntRange(1, 1024),
        metavar="N",
        help="Processes to use; all cores by default.",
    ),
    "cluster": click.option("--cluster", metavar="ADDRESS", help="A Dask scheduler to work on."),
    "no_cache": click.option("--no-cache", is_flag=True, help="Bypass the annotation cache."),
    "seed": click.option(
        "--seed", type=click.IntRange(0, 2**32 - 1), default=0, metavar="N", help="The random seed."
    ),
}

#: Gives `loading`: keyword arguments for `syntalex.load`.
loading_options = option_group(_loading, "loading", **_RUNNING)

#: Gives `running`: the seed, and keyword arguments for `Annotator.create`.
running_options = option_group(_running, "running", **_RUNNING)

#: Gives `training`: keyword arguments for `syntalex.train`.
training_options = option_group(
    _running,
    "training",
    tags=click.option(
        "--tags",
        type=click.Choice(["spacy", "supplied"]),
        default="spacy",
        help="Whose part-of-speech tags to use: spaCy's, or the files' own.",
    ),
    backoff=click.option(
        "--backoff",
        type=click.Choice(["auto", "none", "first-sense", "ensemble"]),
        default="auto",
        help="What answers for unseen words, where the senses are WordNet 3.0 keys.",
    ),
    **_RUNNING,
)
