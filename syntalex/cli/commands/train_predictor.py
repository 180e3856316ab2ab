from pathlib import Path

import click

import syntalex
from syntalex.cli.options import Options, key_option, reading_options, training_options
from syntalex.core.errors import counted, log
from syntalex.core.files import check_output


@click.command()
@click.argument("data", nargs=-1, required=True)
@click.option("-o", "--output", required=True, metavar="FILE.toml", help="The system to write.")
@key_option
@click.option("--preset", metavar="NAME", help="oe1, or oe2 (the default).")
@click.option("--config", metavar="FILE.toml", help='A system file of kind "select".')
@click.option(
    "--answers",
    multiple=True,
    metavar="LEARNER=FILE",
    help="Learn from the test answers of systems that were trained on DATA, such as nb=run1.",
)
@click.option("--test-key", metavar="KEY", help="The key to those answers.")
@reading_options
@training_options
def command(
    data: tuple[str, ...],
    output: str,
    key: str | None,
    preset: str | None,
    config: str | None,
    answers: tuple[str, ...],
    test_key: str | None,
    reading: Options,
    training: Options,
) -> None:
    """Learn which system suits which words, for other data.

    \b
      syntalex train-predictor one-corpus.xml -o oe.toml
      syntalex train another-corpus.xml --config oe.toml -o model.slx
    """
    if preset and config:
        raise click.UsageError("give either --preset or --config")
    files, encoding = [_named_file(text) for text in answers], reading["encoding"]
    check_output(output, [*data, key, config, test_key, *(path for _, path in files)])
    system = syntalex.train_predictor(
        syntalex.read(*data, key=key, **reading),
        Path(config) if config else preset or "oe2",
        answers=[(name, syntalex.read_answers(path, encoding)) for name, path in files],
        key=syntalex.read_key(test_key, encoding=encoding) if test_key else None,
        output=output,
        **training,
    )
    log.info(f"Wrote {output}, from {counted(len(system.profiles), 'word')}; use it with --config")


def _named_file(text: str) -> tuple[str, str]:
    """Learners and file names may hold `=` too, so the file is the longest ending that exists."""
    cuts = [place for place, character in enumerate(text) if character == "="]
    if Path(text).exists() or not cuts:
        return Path(text).name, text
    cut = next((place for place in cuts if Path(text[place + 1 :]).exists()), cuts[-1])
    return text[:cut], text[cut + 1 :]
