"""JSON Lines, the one format that holds all of an instance. A JSON array of objects reads too."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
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
from syntalex.formats.table_format import TableFormat

#: The key under which a record keeps what a table has no column for.
ANALYSIS = "syntalex"
_SUFFIXES = (".jsonl", ".ndjson")
_EXAMPLE = '{"text": "a river [bank]", "sense": "river"}'
JSON_SIGN = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"')
_PADDING = " \t\r\n,\ufeff"
_BETWEEN_VALUES = re.compile(f"[{_PADDING}]*+")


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


_decode = json.JSONDecoder(parse_float=_AsTyped, parse_constant=lambda _: None).raw_decode


@FORMATS.register("jsonl")
class JsonLines(TableFormat):
    order = 11

    def recognises(self, source: Source) -> bool:
        named = source.path.suffix.lower() in _SUFFIXES and bool(source.opening.strip())
        return named or bool(JSON_SIGN.match(source.opening))

    def rows(self, source: Source) -> Iterator[Row]:
        return from_records(json_objects(source), json_place(source), source.options)

    def read(self, source: Source) -> Iterator[Instance]:
        document = None
        for instance in super().read(source):
            if (
                isinstance(row := instance.row, Row)
                and ANALYSIS in row.columns.positions
                and not row.problem
            ):
                try:
                    analysis = msgspec.convert(row[ANALYSIS], _Analysis)
                    instance = _analysed(instance, analysis, document)
                except (msgspec.ValidationError, DataError) as error:
                    raise DataError(f'{row.place}: "{ANALYSIS}" is not valid. {error}') from None
                document = instance.document
            yield instance


def json_objects(source: Source) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object with its first line; or in an array, which is read whole, with its number."""
    if _is_array(source):
        yield from enumerate(_decoded("".join(source.chunks()), source, 1), 1)
        return
    pending, first, depth, size = list[str](), 0, 0, 0
    for line, text in chain(enumerate(source.lines(), 1), [(0, "")]):
        pending.append(text)
        first, size = first or line, size + len(text)
        depth += text.count("{") - text.count("}")
        is_last = depth <= 0 or not line or size > MAX_RECORD_CHARACTERS
        # Braces in a text upset the count, so a fresh line is always tried.
        if is_last or len(pending) == 1:
            try:
                yield from [(first, record) for record in _decoded("".join(pending), source, first)]
            except DataError:
                if is_last:
                    raise
            else:
                pending, first, depth, size = [], 0, 0, 0


def first_object(source: Source) -> dict[str, Any]:
    """Nothing, if it is broken or does not end within the opening."""
    with suppress(ValueError, RecursionError):
        return dict(_decode(source.long_opening, source.long_opening.index("{"))[0])
    return {}


def json_place(source: Source) -> str:
    """What the number of an object follows in messages."""
    return f"{source.name}, {'object' if _is_array(source) else 'line'}"


def _is_array(source: Source) -> bool:
    return source.opening.lstrip(_PADDING).startswith("[")


def _decoded(text: str, source: Source, line: int) -> list[dict[str, Any]]:
    records, end = [], 0
    while (gap := _BETWEEN_VALUES.match(text, end)) and (start := gap.end()) < len(text):
        try:
            value, end = _decode(text, start)
            if "\\ud" in (written := text[start:end]) or "\\uD" in written:
                json.dumps(value, ensure_ascii=False).encode()
            if written.count("[") + written.count("{") > MAX_NESTING:
                _check_depth(value)
        except RecursionError:
            raise source.error(f"values may nest {MAX_NESTING} deep", line) from None
        except UnicodeError:
            raise source.error("a \\u escape gives half a character", line) from None
        except ValueError as error:
            line += getattr(error, "lineno", 1) - 1 if _is_array(source) else 0
            problem = f"this is not a JSON object ({getattr(error, 'msg', 'a number is too long')})"
            raise source.error(problem, line) from None
        records += value if isinstance(value, list) else [value]
    if not all(isinstance(record, dict) for record in records):
        raise source.error(f"expected an object such as {_EXAMPLE}", line)
    return records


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
        document = Document(analysis.document or shown.text, shown.language, id=shown.id, **layers)
        _check_layers(document)
    if document.text[slice(*analysis.context or (None,))] != shown.text:
        raise DataError("The text is not in its document; keep the lines in their order")
    if not all(0 <= start < end <= len(document.text) for start, end in analysis.satellites):
        raise DataError("A satellite lies outside the text")
    own = {name: getattr(analysis, name) for name in ("satellites", "context", "lemma", "pos")}
    start, end = instance.start + shift, instance.end + shift
    return replace(instance, document=document, start=start, end=end, **own)


def _check_layers(document: Document) -> None:
    tokens = document.tokens or ()
    for offsets in (chain(*tokens), document.sentences or (), document.paragraphs or ()):
        if any(a > b for a, b in pairwise([0, *offsets, len(document.text)])):
            raise DataError("Offsets must rise, and lie inside the text")
    if any(row is not None and len(row) != len(tokens) for row in (document.tags, document.lemmas)):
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
    if instance.document.id or (
        isinstance(row := instance.row, Row) and "document" in row.columns.roles
    ):
        record["document"] = instance.document.id
    if instance.document.language:
        record["language"] = instance.document.language
    for name, value in own_cells(instance).items():
        record[f"input_{name}" if _is_ours(name) else name] = value
    return record


@lru_cache(maxsize=1024)
def _is_ours(name: str) -> bool:
    return bool(find_roles([name], {}).keys() - {"document", "tokens", "index", *CONCORDANCE})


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
