"""CSV and TSV files, as programs write them and as spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from syntalex.core.errors import DataError
from syntalex.core.escaping import as_cell
from syntalex.core.limits import MAX_RECORD_CHARACTERS
from syntalex.formats.base import FORMATS
from syntalex.formats.rows import (
    OPENING_ROWS,
    PREDICTED,
    Numbered,
    Row,
    filled,
    find_header,
    find_roles,
    has_text,
    under_header,
)
from syntalex.formats.source import Source
from syntalex.formats.table_format import TableFormat

_SEPARATORS = ",;\t|"
_BY_SUFFIX = {".csv": ",", ".tsv": "\t", ".tab": "\t"}
_DECLARED = re.compile(r'"?sep=(.)"?\1*\s*', re.IGNORECASE)


@FORMATS.register("csv")
class Delimited(TableFormat):
    """The separator is the one under which the header names our columns."""

    order = 12

    def recognises(self, source: Source) -> bool:
        is_named = source.path.suffix.lower() in _BY_SUFFIX
        if not is_named and source.opening.lstrip().startswith(("<", "{", "@")):
            return False
        separator, skipped, names = _layout(source)
        if is_named:
            return bool(names)
        # Prose may have a line that says "Text", or two commas around a word.
        if (len(names) == 1 and skipped > 1) or (not skipped and separator != "\t"):
            return False
        roles = find_roles(names, source.options.columns)
        return has_text(roles) or {"id", "sense"} <= roles.keys() or PREDICTED in names

    def rows(self, source: Source) -> Iterator[Row]:
        separator, _, _ = _layout(source)
        grid = _grid(source, source.lines(keep_line_ends=True), separator)
        format_ = "tsv" if separator == "\t" else "csv"
        return under_header(grid, f"{source.name}, line", source.options, format_)


def _layout(source: Source) -> tuple[str, int, list[str]]:
    """The separator, and what `find_header` gives under it."""
    lines = list(islice(io.StringIO(source.opening, newline=None), 10 * OPENING_ROWS))
    declared = _DECLARED.fullmatch(lines[0]) if lines else None
    usual = _BY_SUFFIX.get(source.path.suffix.lower(), "\t")
    candidates = []
    for separator in dict.fromkeys(usual + _SEPARATORS):
        opening: list[Numbered] = []
        # The opening may end inside a quoted cell.
        with suppress(DataError):
            opening.extend(islice(filled(_grid(source, lines, separator)), OPENING_ROWS))
        if opening:
            skipped, names = find_header(opening, source.options)
            known = len(find_roles(names, source.options.columns))
            too_wide = sum(len(cells) > len(names) for _, cells in opening[skipped:])
            is_declared = bool(declared and declared[1] == separator)
            rank = is_declared, known, len(names) > 1, -too_wide
            candidates.append((rank, (separator, skipped, names)))
    return max(candidates, key=lambda candidate: candidate[0])[1] if candidates else (usual, 0, [])


def _grid(source: Source, lines: Iterable[str], separator: str) -> Iterator[Numbered]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARACTERS))
    lines = iter(lines)
    first = next(lines, "")
    lines = chain(["\n" if _DECLARED.fullmatch(first) else first], lines)
    # A header written "text, sense" shows that spaces stand outside the quotes.
    padded = bool(re.search(r'(?i)(?:^|[,;|])[ "]*(?:text|sense)"? *[,;|] |[,;|] +"?text', first))
    rows = _tabbed(lines) if separator == "\t" else _quoted(source, lines, separator, padded)
    for number, cells in rows:
        for cell in cells:
            if cell[:1] == "'":
                cells = [c[1:] if c and as_cell(c[1:]) == c else c for c in cells]
                break
        yield number, cells


def _quoted(
    source: Source, lines: Iterator[str], separator: str, padded: bool
) -> Iterator[Numbered]:
    reader = csv.reader(lines, delimiter=separator, strict=not padded, skipinitialspace=padded)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise source.error(
            f"a quote is left open or misplaced ({error}); put the whole cell in double quotes, "
            'and write a quote inside it as ""',
            number,
        ) from None


def _tabbed(lines: Iterator[str]) -> Iterator[Numbered]:
    """Spreadsheets quote the cells of a TSV file, and most programs leave quotes as text."""
    ahead: list[str] = []
    number = 1

    def following(taken: list[str]) -> Iterator[str]:
        yield taken[0]
        while line := ahead.pop() if ahead else next(lines, ""):
            taken.append(line)
            yield line

    while line := ahead.pop() if ahead else next(lines, ""):
        taken, cells = [line], None
        if line[0] == '"' or '\t"' in line:
            with suppress(csv.Error):
                cells = next(csv.reader(following(taken), delimiter="\t", strict=True))
            if cells is None or any("\n" in cell and "\t" in cell for cell in cells):
                ahead.extend(reversed(taken[1:]))
                taken, cells = [line], None
        yield number, cells or line.rstrip("\r\n").split("\t")
        number += len(taken)
