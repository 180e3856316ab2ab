"""Answers and keys that come as tables of ids and senses."""

import json
import math
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import TypeVar

from syntalex.core.answers import Answers
from syntalex.core.errors import DataError, examples
from syntalex.core.key import Key
from syntalex.formats.base import Format, recognise
from syntalex.formats.rows import PREDICTED, Row, has_text
from syntalex.formats.source import Source
from syntalex.formats.table_format import TableFormat
from syntalex.formats.tables.delimited import Delimited
from syntalex.formats.tables.sentences import Sentences

Value = TypeVar("Value")

_PREDICTED = re.compile(rf"{PREDICTED}(?:_[0-9]+)?", re.IGNORECASE)
_HEADER_OR_SEPARATOR = re.compile(r"[,;|]|(?<!\S)\"?(?:id|sense|text)\"?(?!\S)", re.IGNORECASE)


def is_headerless(format_: Format, source: Source) -> bool:
    """Whether a file is named like a table, yet holds plain lines of ``word id sense``."""
    opening = "\n".join(source.opening.strip().splitlines()[:10])
    mapped = source.options.columns
    return isinstance(format_, Delimited) and not (mapped or _HEADER_OR_SEPARATOR.search(opening))


def key_table(format_: Format, source: Source) -> Key | None:
    """The key in a table that has ids and senses but no text; None for any other file."""
    rows = format_.rows(source) if isinstance(format_, TableFormat) else iter(())
    first = next(rows, None)
    if first is None or has_text(roles := first.columns.roles) or "id" not in roles:
        return None
    ids, words, senses = _entries(chain([first], rows), Row.senses)
    return Key(ids, words, senses).take([row for row, gold in enumerate(senses) if gold])


def answer_table(source: Source) -> Answers | None:
    """The answers in a table, or None if the file is no table.

    The answer is the ``predicted_sense``, or where there is no such column the ``sense``. Any
    ``probabilities`` beside it are kept for combining, and scores go by the top sense.
    """
    format_ = recognise(source)
    if not isinstance(format_, TableFormat) or isinstance(format_, Sentences):
        return None
    if is_headerless(format_, source):
        return None
    ids, words, rows = _entries(format_.rows(source), _answer)
    if not ids:
        raise source.error("the table has no rows")
    # Several senses with no probabilities are a hedged answer, as in an answer file.
    hedged = not any(are_probabilities for _, are_probabilities in rows)
    answers = Answers.from_rows(ids, words, [shares for shares, _ in rows], source.path.name)
    return replace(answers, hedged=hedged)


def _entries(
    rows: Iterator[Row], read: Callable[[Row], Value]
) -> tuple[list[str], list[str], list[Value]]:
    ids, words, values = [], [], []
    for row in rows:
        try:
            if not (id_ := row.cell("id").strip()):
                raise DataError(f"there is no id; the columns are {examples(row, 12)}")
            ids.append(id_)
            words.append(row.cell("word").strip())
            values.append(read(row))
        except DataError as error:
            raise DataError(f"{row.place}: {error}") from None
    return ids, words, values


def _answer(row: Row) -> tuple[dict[str, float], bool]:
    predicted = [name for name in row if _PREDICTED.fullmatch(name)]
    if predicted:
        senses = tuple(filter(None, [str(row[predicted[-1]] or "").strip()]))
    elif "sense" in row.columns.roles:
        senses = row.senses()
    else:
        raise DataError(f"there is no column called {PREDICTED} or sense")
    shares = row.get("probabilities") or {}
    with suppress(ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        shares = json.loads(shares) if isinstance(shares, str) else shares
        shares = {sense: float(share) for sense, share in shares.items()}
        # Rounding may have moved the top sense, or someone may have corrected it.
        top = min(shares, key=lambda sense: (-shares[sense], sense))
        total = sum(shares.values())
        if senses == (top,) and min(shares.values()) >= 0 and math.isfinite(total):
            return {sense: share / max(total, 1) for sense, share in shares.items()}, True
    return dict.fromkeys(senses, 1 / max(len(senses), 1)), False
