import click

from syntalex.cli.options import Options, encoding_option, loading_options
from syntalex.core.errors import counted, log
from syntalex.core.files import check_output


@click.command()
@click.argument("texts", metavar="TEXT...", nargs=-1, required=True)
@click.option("-o", "--output", required=True, metavar="FILE", help="The thesaurus to write.")
@click.option(
    "--neighbours",
    type=click.IntRange(1),
    default=50,
    metavar="N",
    help="Neighbours for each word (50).",
)
@click.option(
    "--min-count",
    type=click.IntRange(1),
    default=5,
    metavar="N",
    help="Leave out words with fewer dependencies (5).",
)
@encoding_option
@loading_options
def command(
    texts: tuple[str, ...],
    output: str,
    neighbours: int,
    min_count: int,
    encoding: str | None,
    loading: Options,
) -> None:
    """Find words used alike, for the `similarity` method.

    TEXT is an English text file, a folder, or a corpus. It takes millions of words to do well.
    """
    from syntalex.annotation.annotator import Annotator
    from syntalex.formats.texts import documents_of, read_texts
    from syntalex.knowledge.thesaurus import build_thesaurus, save_thesaurus

    check_output(output, texts)
    documents = documents_of(read_texts(*texts, encoding=encoding))
    thesaurus = build_thesaurus(documents, Annotator.create("en", **loading), neighbours, min_count)
    save_thesaurus(thesaurus, output)
    log.info(f"Wrote {output}: neighbours for {counted(len(thesaurus), 'word')}")
