import click

import syntalex
from syntalex.core.errors import log
from syntalex.words.language import known_language


@click.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--language", metavar="CODE", help="The language that a preset will be used on.")
def command(names: tuple[str, ...], language: str | None) -> None:
    """Fetch ahead of time what work offline will need.

    NAME is a preset (standard by default), NLTK data such as nltk:senseval, or an encoder's
    Hugging Face name with an optional @commit.
    """
    from syntalex.annotation.annotator import Annotator
    from syntalex.features.contextual import Contextual
    from syntalex.formats.base import NAMED_CORPORA
    from syntalex.resources.nltk_data import NLTK, is_nltk_name, nltk_corpus
    from syntalex.systems.config import DEFAULT_PRESET, preset, preset_names

    annotator = Annotator.create(known_language(language))
    for name in names or [DEFAULT_PRESET]:
        if name in NAMED_CORPORA.classes():
            next(syntalex.stream(name))
        elif is_nltk_name(name):
            nltk_corpus(name.removeprefix(NLTK))
        elif name in preset_names():
            preset(name).fetch(annotator)
            if annotator.language == "en" and f"all-words-{name}" in preset_names():
                preset(f"all-words-{name}").fetch_encoders("en")
        else:
            Contextual(encoder=name).settled(syntalex.Corpus([]), annotator.language)
        log.info(f"{name} is ready")
