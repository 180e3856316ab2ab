from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from math import isnan
from typing import TYPE_CHECKING

import click

import syntalex
from syntalex.cli.options import Options, loading_options, reading_options, senses_option
from syntalex.cli.output import check_destination, output_option, output_stream, write_lines
from syntalex.core.errors import DataError, counted, examples, log

if TYPE_CHECKING:
    from syntalex.core.corpus import Instance
    from syntalex.formats.prediction_tables import Batches
    from syntalex.models.model import Model

_FORMATS = ("senseval", "jsonl", "csv", "tsv", "xlsx", "text")
_SENSES_SHOWN = 5


@click.command()
@click.argument("model_file", metavar="MODEL")
@click.argument("data", nargs=-1)
@click.option(
    "--text", "texts", multiple=True, help='A sentence to answer: "She waited in [line]."'
)
@output_option
@click.option(
    "--format",
    "format_",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="By default, what the output's name says; else a table for a table, text for --text, "
    "and Senseval answers for the rest.",
)
@click.option("--probabilities", is_flag=True, help="Give every sense with its probability.")
@click.option(
    "--min-confidence",
    type=click.FloatRange(0, 1),
    default=0.0,
    metavar="P",
    help="Leave unanswered what the model is less sure of.",
)
@senses_option
@reading_options
@loading_options
def command(
    model_file: str,
    data: tuple[str, ...],
    texts: tuple[str, ...],
    output: str | None,
    format_: str | None,
    probabilities: bool,
    min_confidence: float,
    senses: str | None,
    reading: Options,
    loading: Options,
) -> None:
    """Answer test data, or one sentence.

    A table comes back with its own columns and row order, and the answers beside them.
    """
    from syntalex.formats.rows import Row
    from syntalex.formats.writing import format_of

    if bool(data) == bool(texts):
        raise click.UsageError("give either DATA or --text")
    if isnan(min_confidence):
        raise click.UsageError("--min-confidence must be a number from 0 to 1")
    check_destination(output, [model_file, *data, senses])
    model = syntalex.load(model_file, **loading)
    if senses:
        model = model.with_senses(syntalex.read_senses(senses, **reading))
    if texts:
        instances, usual = _targets(model, texts, reading["word"]), "text"
    else:
        instances = syntalex.stream(*data, part="test", **reading)
        first = next(instances)
        instances = chain([first], instances)
        usual = first.row.columns.format if isinstance(first.row, Row) else "senseval"
    format_ = format_ or (format_of(output) if format_of(output) in _FORMATS else usual)
    batches = _confident(model.answer_stream(instances), min_confidence)
    # Whatever is wrong with a few sentences is found before anything is printed.
    _write(list(batches) if texts else batches, model, output, format_, probabilities)


def _targets(model: Model, texts: Iterable[str], word: str | None) -> Iterator[Instance]:
    """Each text's marked target, or where none is marked, every word that the model knows."""
    from syntalex.formats.locating import find_mark

    for number, text in enumerate(texts, 1):
        has_mark = find_mark(text, model.lexicon.knows) or find_mark(text)
        marked = list(model.instances([text], word)) if has_mark else []
        # Brackets around a word that the model lacks are a mark too, unless they hold a remark.
        if marked and (" " not in marked[0].target or marked[0].word in model.lexicon.senses):
            found = marked
        else:
            wanted = word and model.lexicon.own_name(word)
            occurrences = syntalex.Tagger(model).occurrences(text)
            found = [i for i in occurrences if not wanted or i.word == wanted] or marked
        if not found:
            raise DataError(
                f"found none of the model's words ({examples(model.words, 8)}) in {text!r:.80}; "
                'mark the target as "... [word] ..."'
            )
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
    from syntalex.formats.answer_files import answer_lines
    from syntalex.formats.prediction_tables import prediction_rows, with_own_keys
    from syntalex.formats.predictions import json_line
    from syntalex.formats.writing import Losses, note_losses, write_table

    if format_ == "senseval":
        write_lines((line for _, a in batches for line in answer_lines(a, probabilities)), output)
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
    from syntalex.core.terminal import printable
    from syntalex.formats.marked import marked_text

    for corpus, answers in batches:
        for instance, best, shares in zip(
            corpus, answers.best(), answers.probabilities(), strict=True
        ):
            lines = [marked_text(instance), f"  {instance.word}: {best or '(no answer)'}"]
            for sense, share in list(shares.items())[:most]:
                details = model.details(sense, instance.word)
                about = "".join(f"  {name}: {value}" for name, value in details.items())
                lines.append(f"  {share:7.1%}  {sense}{about}")
            yield printable("\n".join(lines)) + "\n"
