from pathlib import Path
from typing import Any

import click

import syntalex
from syntalex.cli import options
from syntalex.cli.paths import protect
from syntalex.core.errors import counted, log

_ANSWERS = "Learn from the test answers of systems that were trained on DATA, such as nb=run1."


@options.command
@options.labelled
@options.required_output("FILE.toml", "The system to write.")
@options.text("NAME", "--preset", help="oe1, or oe2 (the default).")
@options.file("FILE.toml", "--config", help='A system file of kind "select".')
@options.text("LEARNER=FILE", "--answers", multiple=True, help=_ANSWERS)
@options.file("KEY", "--test-key", help="The key to those answers.")
@options.training
def command(
    data: options.Labelled, preset: str, config: str, answers: Any, test_key: str, **settings: Any
) -> None:
    """Learn which system suits which words, for other data.

    \b
      syntalex train-predictor one-corpus.xml -o oe.toml
      syntalex train another-corpus.xml --config oe.toml -o model.slx
    """
    if preset and config:
        raise click.UsageError("give either --preset or --config")
    files, encoding = [_named_file(text) for text in answers], data.reading["encoding"]
    protect(*(path for _, path in files))
    system = syntalex.train_predictor(
        data.read(),
        Path(config) if config else preset or "oe2",
        answers=[(name, syntalex.read_answers(path, encoding)) for name, path in files],
        key=syntalex.read_key(test_key, encoding=encoding) if test_key else None,
        **settings,
    )
    output = settings["output"]
    log.info(f"Wrote {output}, from {counted(len(system.profiles), 'word')}; use it with --config")


def _named_file(text: str) -> tuple[str, str]:
    """Learners and file names may hold `=` too, so the file is the longest ending that exists."""
    cuts = [place for place, character in enumerate(text) if character == "="]
    if Path(text).exists() or not cuts:
        return Path(text).name, text
    cut = next((place for place in cuts if Path(text[place + 1 :]).exists()), cuts[-1])
    return text[:cut], text[cut + 1 :]
