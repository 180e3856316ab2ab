from typing import Any

import syntalex
from syntalex.cli import options
from syntalex.cli.reporting import shows_report

_METHODS = "overlap, chains, ssi, similarity, pagerank or gloss; by default, all that can run."
_WORDS = "Show every sense of these words only."


@options.command
@options.inputs("TEXT...", "texts")
@options.text("A,B", "--words", multiple=True, callback=options.word_list, help=_WORDS)
@options.text("NAME", "--method", "methods", multiple=True, help=_METHODS)
@options.choice("sum vote rank arbiter", "--combiner", help="How the methods are combined.")
@options.thesaurus
@options.number("--min-count", default=1, help="Leave out rarer words.")
@options.encoding
@shows_report
@options.running
def command(texts: tuple[str, ...], encoding: str | None, **settings: Any) -> "syntalex.Report":
    """Find which WordNet senses dominate your text.

    TEXT is an English text file, a folder of them, or a corpus, whose targets are then ranked.
    No labels are needed.
    """
    from syntalex.formats.texts import read_texts

    return syntalex.rank_senses(read_texts(*texts, encoding=encoding), **settings)
