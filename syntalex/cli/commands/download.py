import click

from syntalex.core.errors import log
from syntalex.core.language import DEFAULT_LANGUAGE, language_code


@click.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--language", metavar="CODE", help="The language that a preset will be used on.")
def command(names: tuple[str, ...], language: str | None) -> None:
    """Fetch ahead of time what work offline will need.

    NAME is a preset (standard by default), NLTK data such as nltk:senseval, or an encoder's
    Hugging Face name with an optional @commit.
    """
    from syntalex.models.config import DEFAULT_PRESET
    from syntalex.models.resources import download

    for name in names or [DEFAULT_PRESET]:
        download(name, language_code(language) or DEFAULT_LANGUAGE)
        log.info(f"{name} is ready")
