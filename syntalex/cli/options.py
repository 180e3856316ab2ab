"""Options that several commands share. Most reach a command under the Python API's own names."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import click

import syntalex
from syntalex.cli.paths import INPUT, OUTPUT, Command, protect

Function = Callable[..., Any]
Decorator = Callable[[Function], Function]
#: Keyword arguments for the Python API.
Options = dict[str, Any]


def command(function: Function) -> click.Command:
    return click.command(cls=Command)(function)


def text(metavar: str, *names: str, help: str, **more: Any) -> Decorator:
    return click.option(*names, metavar=metavar, help=help, **more)


def file(metavar: str, *names: str, help: str, **more: Any) -> Decorator:
    return click.option(*names, type=INPUT, metavar=metavar, help=help, **more)


def flag(*names: str, help: str) -> Decorator:
    return click.option(*names, is_flag=True, help=help)


def number(*names: str, help: str, bounds: tuple[int, int] = (1, 10**9), **more: Any) -> Decorator:
    return click.option(*names, type=click.IntRange(*bounds), metavar="N", help=help, **more)


def choice(choices: str, *names: str, help: str, **more: Any) -> Decorator:
    """The first of the choices is the default, unless another is given."""
    kind = click.Choice(choices.split(), case_sensitive=False)
    return click.option(*names, type=kind, help=help, **{"default": choices.split()[0], **more})


def required_output(metavar: str, help: str) -> Decorator:
    return click.option("-o", "--output", type=OUTPUT, required=True, metavar=metavar, help=help)


def inputs(metavar: str, name: str) -> Decorator:
    return click.argument(name, metavar=metavar, nargs=-1, required=True)


def stack(*decorators: Decorator) -> Decorator:
    return lambda function: functools.reduce(lambda f, add: add(f), reversed(decorators), function)


def group(argument: str, build: Function, names: str, *decorators: Decorator) -> Decorator:
    """Add options, and hand the command what `build` makes of the named ones, as `argument`."""

    def decorate(function: Function) -> Function:
        @functools.wraps(function)
        def grouped(**values: Any) -> Any:
            built = build(**{name: values.pop(name) for name in names.split()})
            return function(**values, **{argument: built})

        return stack(*decorators)(grouped)

    return decorate


def word_list(ctx: click.Context, parameter: click.Parameter, texts: tuple[str, ...]) -> list[str]:
    return [word.strip() for listed in texts for word in listed.split(",") if word.strip()]


def _columns(ctx: click.Context, parameter: click.Parameter, given: str | None) -> dict[str, str]:
    pairs = [pair.partition("=") for pair in (given or "").split(",") if pair.strip()]
    if not all(ours.strip() and theirs.strip() for ours, _, theirs in pairs):
        raise click.UsageError("write --columns as text=sentence,sense=label")
    return {ours.strip().lower(): theirs.strip() for ours, _, theirs in pairs}


def _chance(ctx: click.Context, parameter: click.Parameter, given: float) -> float:
    if not 0 <= given <= 1:
        raise click.UsageError("--min-confidence must be a number from 0 to 1")
    return given


def _reading(senses: str | None, **options: Any) -> Options:
    return {**options, "senses": syntalex.read_senses(senses, **options) if senses else None}


class Labelled(NamedTuple):
    """DATA with its key, and `reading`."""

    data: tuple[str, ...]
    key: str | None
    part: str | None
    reading: Options

    def read(self, part: str = "train") -> "syntalex.Corpus":
        return syntalex.read(*self.data, key=self.key, part=self.part or part, **self.reading)

    def besides(self, unlabelled: tuple[str, ...] = ()) -> Options:
        """What there is to learn from besides the labels, as `syntalex.train` takes it."""
        from syntalex.formats.texts import UnlabelledTexts

        reading = {name: self.reading[name] for name in self.reading.keys() - {"words", "senses"}}
        texts = UnlabelledTexts(unlabelled, reading | {"part": "all"})
        return {
            "senses": self.reading["senses"],
            "unlabelled": texts,
            "language": reading["language"],
        }


def _tests(tests: tuple[str, ...], test_key: str | None) -> Callable[[Options], Any]:
    if test_key and not tests:
        raise click.UsageError("--test-key needs --test; the key of DATA is given with --key")
    # Labels stay as typed here, to be spelled as the training data spells them.
    read = functools.partial(syntalex.stream, *tests, key=test_key, part="test", all_rows=True)
    return lambda reading: syntalex.Corpus(read(**reading)) if tests else None


def _systems(preset: tuple[str, ...], config: tuple[str, ...], system: tuple[str, ...]) -> Any:
    from syntalex.systems import config as configs

    # Mistakes show before any data is read, but what a preset is depends on the data.
    for name in preset:
        configs.preset(name)
    given: list[Any] = [*preset, *map(Path, config), *system]
    nodes = [node for written in given for node in configs.as_system(written).nodes()]
    protect(*filter(None, (getattr(node, "thesaurus", "") for node in nodes)))
    return list(dict.fromkeys(given)) or None


def _join_cluster(ctx: click.Context, parameter: click.Parameter, address: str | None) -> None:
    from syntalex.core.parallel import cluster

    if address:
        ctx.with_resource(cluster(address))


output = text("FILE", "-o", "--output", type=OUTPUT, help="By default, standard output.")
encoder = text("FOLDER", "--encoder", help="Where the model's own encoder is now.")
model = stack(click.argument("model_file", metavar="MODEL"), encoder)
encoding = text("NAME", "--encoding", help="The files' encoding, if not UTF-8 or as declared.")
senses = file("FILE", "--senses", help="A glossary or table of senses, or `wordnet`.")
sense_map = file("FILE", "--sensemap", help="The senses' hierarchy, for mixed and coarse grains.")
thesaurus = file("FILE", "--thesaurus", help="What `syntalex thesaurus` wrote, for `similarity`.")
grain = choice("fine mixed coarse", "-g", "--grain", help="Mixed and coarse need a sense map.")
seed = functools.partial(number, "--seed", bounds=(0, 2**32 - 1), default=0, help="A random seed.")
min_confidence = text(
    "P", "--min-confidence", default=0.0, callback=_chance, help="Leave out less certain answers."
)
unlabelled = file("TEXT", "--unlabelled", multiple=True, help="Your own text, to adapt to.")
columns = text(
    "OURS=YOURS,...", "--columns", callback=_columns, help="Such as text=sentence,id=key."
)
table = stack(
    text("WORD", "--word", help="The word, for files that name none."),
    columns,
    choice("characters bytes", "--offsets", help="What a table's start and end count."),
    encoding,
)
#: Gives `reading`: keyword arguments for `syntalex.read`.
reading = group(
    "reading",
    _reading,
    "words language senses word columns offsets encoding",
    text("A,B", "--words", multiple=True, callback=word_list, help="Use only these words."),
    text("CODE", "--language", help="The text's language, such as es."),
    senses,
    table,
)
_key = file("KEY", "--key", help="A key file, or labelled data, with the senses.")
_part = choice("train dev test all", "--part", default=None, help="Which of DATA's files to read.")
_with_key = stack(_key, _part, reading, group("data", Labelled, "data key part reading"))
labelled = stack(inputs("DATA...", "data"), _with_key)
maybe_labelled = stack(click.argument("data", nargs=-1), _with_key)
#: Gives `read_test`, which takes `reading`.
tests = group(
    "read_test",
    _tests,
    "tests test_key",
    file("DATA", "--test", "tests", multiple=True, help="The test data."),
    file("KEY", "--test-key", help="The senses of the test data."),
)
_PRESETS = (
    "fast, standard (the default), contextual, best, ensemble, syntalex, oe1, oe2 or wordnet."
)
_SYSTEM = "Such as svm,C=0.1:unigram+pos3. Several systems are summed."
#: Gives `systems`: each system that was asked for, as the user wrote it; or None.
systems = group(
    "systems",
    _systems,
    "preset config system",
    text("NAME", "--preset", multiple=True, help=_PRESETS),
    file("FILE.toml", "--config", multiple=True, help="A system file."),
    file("LEARNER:SET+SET", "--system", multiple=True, help=_SYSTEM),
)
lines = flag("--lines", help="Each line of a text file is a document.")
guided_preset = choice(
    "fast standard contextual best",
    "--preset",
    "system",
    default=None,
    help="By default contextual, or without its extra fast.",
)
cache = click.option(
    "--cache/--no-cache", default=True, help="Whether to use the annotation cache."
)
spacy_model = text("NAME", "--spacy-model", help="A spaCy pipeline's package or folder.")
jobs = number("-j", "--jobs", bounds=(1, 1024), help="Processes to use; all cores by default.")
_machine = stack(
    spacy_model,
    jobs,
    text(
        "ADDRESS", "--cluster", callback=_join_cluster, expose_value=False, help="A Dask scheduler."
    ),
    cache,
)
# Answering draws no random numbers; the seed is taken so that scripts can always pass it.
loading = stack(_machine, seed(expose_value=False))
running = stack(_machine, seed())
_BACKOFF = "What answers for unseen words, where the senses are WordNet 3.0 keys."
training = stack(
    choice("spacy supplied", "--tags", help="Whose part-of-speech tags: spaCy's, or the files'."),
    choice("auto none first-sense ensemble", "--backoff", help=_BACKOFF),
    running,
)
