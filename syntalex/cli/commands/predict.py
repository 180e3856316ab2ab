from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, Any

import click

import syntalex
from syntalex.cli import options
from syntalex.cli.output import output_stream, write_lines
from syntalex.core.errors import counted, log

if TYPE_CHECKING:
    from syntalex.core.corpus import Instance
    from syntalex.formats.answers.beside_rows import Batches
    from syntalex.models.model import Model

_FORMATS = "senseval jsonl csv tsv xlsx text"
_FORMAT = (
    "By default, what the output's name says; else a table for a table, text for --text, and "
    "Senseval answers for the rest."
)
_SENSES_SHOWN = 5
_UNKNOWN_SHOWN = 0.2


@options.command
@options.model
@click.argument("data", nargs=-1)
@options.text("TEXT", "--text", "texts", multiple=True, help='A sentence: "She waited in [line]."')
@options.output
@options.choice(_FORMATS, "--format", default=None, help=_FORMAT)
@options.flag("--probabilities", help="Give every sense with its probability.")
@options.min_confidence
@options.reading
@options.loading
def command(model_file: str, data: Any, texts: Any, reading: Any, **given: Any) -> None:
    """Answer test data, or one sentence.

    A table comes back with its own columns and row order, and the answers beside them.
    """
    from syntalex.formats.rows import Row
    from syntalex.formats.writing import format_of

    output, threshold = given.pop("output"), given.pop("min_confidence")
    format_, probabilities = given.pop("format"), given.pop("probabilities")
    if bool(data) == bool(texts):
        raise click.UsageError("give either DATA or --text")
    model = syntalex.load(model_file, **given)
    if reading["senses"] is not None:
        model = model.with_senses(reading["senses"])
    if texts:
        instances, usual = _targets(model, texts, reading["word"]), "text"
    else:
        instances = syntalex.stream(*data, part="test", all_rows=True, **reading)
        first = next(instances)
        instances = chain([first], instances)
        usual = first.row.columns.format if isinstance(first.row, Row) else "senseval"
    format_ = format_ or (format_of(output) if format_of(output) in _FORMATS.split() else usual)
    batches = _confident(model.answer_stream(instances), threshold)
    # Whatever is wrong with a few sentences is found before anything is printed.
    _write(list(batches) if texts else batches, model, output, format_, probabilities)


def _targets(model: Model, texts: Iterable[str], word: str | None) -> Iterator[Instance]:
    for number, text in enumerate(texts, 1):
        found = model.finder.in_sentence(text, word)
        for place, instance in enumerate(found, 1):
            yield replace(instance, id=f"{number}.{place}" if len(found) > 1 else str(number))


def _confident(batches: Batches, threshold: float) -> Batches:
    withheld = 0
    for corpus, answers in batches:
        kept = answers.confident(threshold) if threshold else answers
        withheld += int(answers.answered.sum() - kept.answered.sum())
        yield corpus, kept
    if withheld:
        log.warning(f"Left {counted(withheld, 'instance')} unanswered, under --min-confidence")


def _write(
    batches: Batches, model: Model, output: str | None, format_: str, probabilities: bool
) -> None:
    from syntalex.formats.answers.beside_rows import prediction_rows, with_own_keys
    from syntalex.formats.answers.lines import answer_lines
    from syntalex.formats.answers.records import json_line
    from syntalex.formats.running_text import is_all_words
    from syntalex.formats.writing import Losses, note_losses, write_table

    if format_ == "senseval":
        lines = (answer_lines(a, probabilities, words=not is_all_words(c[0])) for c, a in batches)
        write_lines(chain.from_iterable(lines), output)
    elif format_ == "jsonl":
        write_lines(map(json_line, with_own_keys(batches, model.details)), output)
    elif format_ == "text":
        write_lines(_readable(batches, model, None if probabilities else _SENSES_SHOWN), output)
    else:
        losses, about = Losses(), model.lexicon.detail_names
        rows = prediction_rows(batches, model.details, about, probabilities, losses)
        write_table(rows, output, format_, output_stream)
        note_losses(losses, format_)


def _readable(batches: Batches, model: Model, most: int | None) -> Iterator[str]:
    from syntalex.core.escaping import printable
    from syntalex.formats.marked import marked_text

    for corpus, answers in batches:
        rows = answers.best(), answers.probabilities(), answers.unknown_or_zero.tolist()
        for instance, best, shares, unknown in zip(corpus, *rows, strict=True):
            lines = [marked_text(instance), f"  {instance.word}: {best or '(no answer)'}"]
            if instance.problem:
                lines = [f"{instance.place}: (no answer) {instance.problem}"]
            for sense, share in list(shares.items())[:most]:
                details = model.details(sense, instance.word)
                about = "".join(f"  {name}: {value}" for name, value in details.items())
                lines.append(f"  {share:7.1%}  {sense}{about}")
            if unknown >= _UNKNOWN_SHOWN:
                lines.append(f"  The chance that it is none of the word's senses is {unknown:.0%}.")
            yield printable("\n".join(lines)) + "\n"
