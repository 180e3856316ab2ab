"""ARFF files with a string attribute, as biomedical sets such as MSH WSD come."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from syntalex.core.corpus import Instance
from syntalex.core.errors import counted, log
from syntalex.core.limits import MAX_COLUMNS
from syntalex.formats.base import FORMATS
from syntalex.formats.rows import Columns, Row
from syntalex.formats.source import Source
from syntalex.formats.table_format import TableFormat

_QUOTED = r"""(?:"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+')"""
_SIGN = re.compile(r"(?:\s++|%[^\n]*+)*+@relation\b", re.IGNORECASE)
_ATTRIBUTE = re.compile(rf"@attribute\s++({_QUOTED}|[^\s{{]++)\s*+(\S.*)", re.IGNORECASE)
_WEIGHT = r"\{\s*+[0-9.]++\s*+\}"
_BARE = rf"""(?!["'])(?:[^,\s]|\ ++(?![%,\s]|{_WEIGHT}))*+"""
_VALUE = re.compile(rf"\s*+({_QUOTED}|{_BARE})(?:\s*+,|\s++|(?=%)|\Z)")
# What may follow a row's values: its weight, and a comment.
_TRAILER = re.compile(rf"[\s,]*+({_WEIGHT})?\s*+(?:%.*)?")
_SPARSE_ROW = re.compile(rf"""\{{((?:{_QUOTED}|[^}}'"])*+)\}}""")
_COMMENT = re.compile(r"(?<=[\s}])%[^}'\"]*+$")
_STRING = re.compile(r"\sstring\s*?(?:%.*)?$", re.IGNORECASE | re.MULTILINE)
_SPARSE_INDEX = re.compile(r"\s*+([0-9]{1,9})\s")
_ESCAPE = re.compile(r"""\\([\\"'%nrt])""")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t"}
_TERM_FILE = re.compile(r"(.+)_pmids_tagged", re.IGNORECASE)


class _Attribute(NamedTuple):
    name: str
    kind: str


@FORMATS.register("arff")
class TextArff(TableFormat):
    """liac-arff would refuse the stray backslashes of real files, which are text here."""

    order = 11

    def recognises(self, source: Source) -> bool:
        return bool(_SIGN.match(source.opening))

    def read(self, source: Source) -> Iterator[Instance]:
        if (term := _TERM_FILE.fullmatch(source.path.stem)) and not source.options.word:
            source = replace(source, options=replace(source.options, word=term[1]))
        return super().read(source)

    def is_corpus(self, source: Source) -> bool:
        return bool(_STRING.search(source.opening)) and super().is_corpus(source)

    def rows(self, source: Source) -> Iterator[Row]:
        lines = ((n, text) for n, line in source.filled_lines() if (text := line.strip())[0] != "%")
        attributes = _header(lines, source)
        columns = Columns([a.name for a in attributes], f"{source.name}, line", source.options)
        strings = [n for n, a in enumerate(attributes) if a.kind.lower().startswith("string")]
        nominals = [n for n, a in enumerate(attributes) if a.kind.startswith("{")]
        for role, candidates in (("text", strings), ("sense", nominals[-1:])):
            free = [position for position in candidates if position not in columns.roles.values()]
            if len(free) == 1:
                columns.roles.setdefault(role, free[0])
        # A sparse row leaves out a nominal attribute's first value.
        omitted = [
            (_dense(a.kind[1:-1])[0] or [""])[0] if a.kind[0] == "{" else "" for a in attributes
        ]
        weighted, declared = 0, set(_dense(attributes[-1].kind[1:-1])[0] if attributes else ())
        for number, line in lines:
            if sparse := _SPARSE_ROW.match(line):
                cells, rest = _sparse(sparse[1].rstrip(), list(omitted)), line[sparse.end() :]
            else:
                cells, rest = _dense(line)
            if (trailer := _TRAILER.fullmatch(rest)) and trailer[1]:
                weighted += 1
            if len(cells) != len(attributes) and len(strings) == 1:
                cells = _around(_COMMENT.sub("", line).strip(), strings[0], len(attributes))
            if len(cells) != len(attributes):
                raise source.error(
                    f"expected {len(attributes)} values, with text in quotes", number
                )
            # A sense key holds a %, so only the header tells that one starts a comment.
            if (bare := cells[-1].partition("%")[0]) in declared and cells[-1] not in declared:
                cells[-1] = bare
            yield Row(columns, list(map(_unquoted, cells)), number)
        if weighted:
            log.warning(f"{source.name}: passed over the weights of {counted(weighted, 'row')}")


def _header(lines: Iterator[tuple[int, str]], source: Source) -> list[_Attribute]:
    attributes = []
    for number, line in lines:
        if match := _ATTRIBUTE.fullmatch(_COMMENT.sub("", line).strip()):
            attributes.append(_Attribute(_unquoted(match[1]), match[2]))
            if len(attributes) > MAX_COLUMNS:
                raise source.error(f"a table may have {MAX_COLUMNS:,} columns", number)
        elif line.lower().startswith("@data"):
            return attributes
        elif not line.lower().startswith("@relation"):
            raise source.error("expected @attribute NAME TYPE, or @data", number)
    raise source.error("there is no @data line; is the file cut off?")


def _dense(line: str) -> tuple[list[str], str]:
    """A row's values, which commas or tabs part, and what follows them."""
    cells, position = [], 0
    while not _TRAILER.fullmatch(line, position):
        if not (match := _VALUE.match(line, position)) or match.end() == position:
            return [], ""
        cells.append(match[1])
        position = match.end()
    return cells, line[position:]


def _sparse(inside: str, cells: list[str]) -> list[str]:
    position = 0
    while position < len(inside):
        index = _SPARSE_INDEX.match(inside, position)
        value = _VALUE.match(inside, index.end()) if index else None
        if not index or not value or int(index[1]) >= len(cells):
            return []
        cells[int(index[1])], position = value[1].strip(), value.end()
    return cells


def _around(line: str, text: int, count: int) -> list[str]:
    """Split a line whose one quoted text holds bare quotes, or ends in a backslash."""
    *before, rest = line.split(",", text)
    cells = [cell.strip() for cell in (*before, *rest.rsplit(",", count - text - 1))]
    return cells if len(cells) == count and _is_quoted(cells[text]) else []


def _is_quoted(value: str) -> bool:
    return len(value) > 1 and value[0] == value[-1] and value[0] in "\"'"


def _unquoted(value: str) -> str:
    if _is_quoted(value):
        return _ESCAPE.sub(lambda match: _ESCAPED.get(match[1], match[1]), value[1:-1])
    return "" if value == "?" else value
