from typing import Any

from syntalex.cli import options
from syntalex.core.errors import counted, log


@options.command
@options.inputs("TEXT...", "texts")
@options.required_output("FILE", "The thesaurus to write.")
@options.number("--neighbours", default=50, help="Neighbours for each word (50).")
@options.number("--min-count", default=5, help="Leave out words with fewer dependencies (5).")
@options.encoding
@options.loading
def command(
    texts: Any, output: str, neighbours: int, min_count: int, encoding: str, **loading: Any
) -> None:
    """Find words used alike, for the `similarity` method.

    TEXT is an English text file, a folder, or a corpus. It takes millions of words to do well.
    """
    from syntalex.annotation.annotator import Annotator
    from syntalex.formats.texts import documents_of, read_texts
    from syntalex.wordnet.thesaurus import build_thesaurus, save_thesaurus

    documents = documents_of(read_texts(*texts, encoding=encoding))
    thesaurus = build_thesaurus(documents, Annotator.create("en", **loading), neighbours, min_count)
    save_thesaurus(thesaurus, output)
    log.info(f"Wrote {output}: neighbours for {counted(len(thesaurus), 'word')}")
