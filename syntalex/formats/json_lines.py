"""JSON Lines, the one format that holds all of an instance. A JSON array of objects reads too."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, pairwise
from typing import Any

import msgspec

from syntalex.core.corpus import Document, Instance, Span
from syntalex.core.errors import DataError
from syntalex.core.limits import MAX_NESTING, MAX_RECORD_CHARACTERS
from syntalex.formats.base import FORMATS
from syntalex.formats.rows import CONCORDANCE, Row, find_roles, from_records
from syntalex.formats.source import Source
from syntalex.formats.tables import TableFormat

#: The key under which a record keeps what a table has no column for.
ANALYSIS = "syntalex"
_SUFFIXES = (".jsonl", ".ndjson", ".json")
_SIGN = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"')
_BETWEEN_RECORDS = re.compile(r"[\s,\[\]\ufeff]*+")


class _Analysis(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Offsets count in the whole document. Where a record's text is only its `context`, the
    document and its tokens are written once, with the first record that points into it.
    """

    satellites: tuple[Span, ...] = ()
    lemma: str | None = None
    pos: str | None = None
    context: Span | None = None
    document: str | None = None
    tokens: tuple[Span, ...] | None = None
    tags: tuple[str, ...] | None = None
    lemmas: tuple[str, ...] | None = None
    sentences: tuple[int, ...] | None = None
    paragraphs: tuple[int, ...] | None = None


_OF_DOCUMENT = ("tokens", "tags", "lemmas", "sentences", "paragraphs")


class _AsTyped(float):
    """A number that remembers its spelling, since ``1.0`` and ``1.10`` may be labels."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __str__(self) -> str:
        return self._text


@FORMATS.register("jsonl")
class JsonLines(TableFormat):
    order = 11

    def recognises(self, source: Source) -> bool:
        named = source.path.suffix.lower() in _SUFFIXES[:2] and bool(source.opening.strip())
        return named or bool(_SIGN.match(source.opening))

    def rows(self, source: Source) -> Iterator[Row]:
        return from_records(_objects(source), f"{source.name}, line", source.options)

    def read(self, source: Source) -> Iterator[Instance]:
        document = None
        for instance in super().read(source):
            if isinstance(row := instance.row, Row) and ANALYSIS in row.columns.positions:
                try:
                    analysis = msgspec.convert(row[ANALYSIS], _Analysis)
                    instance = _analysed(instance, analysis, document)
                except (msgspec.ValidationError, DataError) as error:
                    raise DataError(f'{row.place}: "{ANALYSIS}" is not valid. {error}') from None
                document = instance.document
            yield instance


def _objects(source: Source) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object with its line, whether or not it keeps to that line."""
    decode = json.JSONDecoder(parse_float=_AsTyped, parse_constant=lambda _: None).raw_decode
    text, position, counted_to, line = "", 0, 0, 1
    for chunk in chain(source.chunks(), [None]):
        line += text.count("\n", counted_to, position)
        text, position, counted_to = text[position:] + (chunk or ""), 0, 0
        while (gap := _BETWEEN_RECORDS.match(text, position)) and gap.end() < len(text):
            position = gap.end()
            line, counted_to = line + text.count("\n", counted_to, position), position
            if text[position] != "{":
                problem = 'expected an object such as {"text": "a river [bank]", "sense": "river"}'
                raise source.error(problem, line)
            try:
                record, end = decode(text, position)
                if "\\ud" in (written := text[position:end]) or "\\uD" in written:
                    json.dumps(record, ensure_ascii=False).encode()
                if written.count("[") + written.count("{") > MAX_NESTING:
                    _check_depth(record)
            except RecursionError:
                raise source.error(f"values may nest {MAX_NESTING} deep", line) from None
            except UnicodeError:
                raise source.error("a \\u escape gives half a character", line) from None
            except ValueError as error:
                if chunk is not None and len(text) - position <= MAX_RECORD_CHARACTERS:
                    break
                raise source.error(
                    f"this is not a JSON object of at most {MAX_RECORD_CHARACTERS:,} characters "
                    f"({getattr(error, 'msg', 'a number is too long')})",
                    line,
                ) from None
            position = end
            yield line, record
        else:
            position = len(text)


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(MAX_NESTING):
        inside = (v.values() if isinstance(v, dict) else v for v in level)
        level = [v for values in inside for v in values if isinstance(v, dict | list)]
    if level:
        raise RecursionError


def _analysed(instance: Instance, analysis: _Analysis, previous: Document | None) -> Instance:
    shown, shift = instance.document, analysis.context[0] if analysis.context else 0
    if analysis.context and analysis.document is None and previous:
        document = previous
    else:
        layers = {name: getattr(analysis, name) for name in _OF_DOCUMENT}
        document = Document(analysis.document or shown.text, shown.language, **layers)
        _check_layers(document)
    if document.text[slice(*analysis.context or (None,))] != shown.text:
        raise DataError("The text is not in its document; keep the lines in their order")
    if not all(0 <= start < end <= len(document.text) for start, end in analysis.satellites):
        raise DataError("A satellite lies outside the text")
    return replace(
        instance,
        document=document,
        start=instance.start + shift,
        end=instance.end + shift,
        satellites=analysis.satellites,
        context=analysis.context,
        lemma=analysis.lemma,
        pos=analysis.pos,
    )


def _check_layers(document: Document) -> None:
    tokens = document.tokens or ()
    for offsets in (chain(*tokens), document.sentences or (), document.paragraphs or ()):
        if any(a > b for a, b in pairwise([0, *offsets, len(document.text)])):
            raise DataError("Offsets must rise, and lie inside the text")
    if any(its is not None and len(its) != len(tokens) for its in (document.tags, document.lemmas)):
        raise DataError("There must be one tag and one lemma for each token")


def table_record(instance: Instance) -> dict[str, Any]:
    """An instance in our own columns, followed by any others of its row."""
    shift, text = instance.context_span[0], instance.document.text
    record: dict[str, Any] = {
        "id": instance.id,
        "word": instance.word,
        "text": text[slice(*instance.context)] if instance.context else text,
        "start": instance.start - shift,
        "end": instance.end - shift,
        "target": instance.target,
        "sense": list(senses) if len(senses := instance.senses) > 1 else next(iter(senses), None),
    }
    if instance.document.language:
        record["language"] = instance.document.language
    for name, value in own_cells(instance).items():
        record[f"input_{name}" if _is_ours(name) else name] = value
    return record


@lru_cache(maxsize=1024)
def _is_ours(name: str) -> bool:
    return bool(find_roles([name], {}).keys() - CONCORDANCE)


def own_cells(instance: Instance) -> dict[str, Any]:
    """The cells of an instance's row that we did not read."""
    cells = instance.row.others() if isinstance(instance.row, Row) else instance.row or {}
    return {name: cell for name, cell in cells.items() if name != ANALYSIS}


def full_records(instances: Iterable[Instance]) -> Iterator[dict[str, Any]]:
    """Records from which the instances read back equal."""
    previous = None
    for instance in instances:
        document = instance.document
        analysis = _Analysis(instance.satellites, instance.lemma, instance.pos, instance.context)
        if not (instance.context and document is previous):
            analysis.document = document.text if instance.context else None
            for name in _OF_DOCUMENT:
                setattr(analysis, name, getattr(document, name))
        record = table_record(instance)
        if written := msgspec.to_builtins(analysis):
            record[ANALYSIS], previous = written, document
        yield record
