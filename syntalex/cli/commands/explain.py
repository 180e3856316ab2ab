from typing import Any

import syntalex
from syntalex.cli import options
from syntalex.cli.reporting import shows_report


@options.command
@options.model
@options.text("WORD", "--word", help="The word to explain; all of them by default.")
@options.text("TEXT", "--text", help='A sentence to explain: "She waited in [line]."')
@options.number("--top", default=8, help="How many features to list.")
@shows_report
@options.loading
def command(model_file: str, word: str, text: str, top: int, **loading: Any) -> "syntalex.Report":
    """Show what decides a word's senses, or one answer."""
    return syntalex.explain(syntalex.load(model_file, **loading), word, text, top)
