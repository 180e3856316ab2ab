"""Excel workbooks. Every visible sheet that has our columns is read."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, time
from itertools import chain
from pathlib import Path
from typing import IO, Any

from syntalex.core.errors import DataError, SyntalexError, examples, log
from syntalex.core.limits import FREE_DECOMPRESSED_BYTES, MAX_COMPRESSION_RATIO
from syntalex.formats.base import FORMATS
from syntalex.formats.folders import one_part
from syntalex.formats.rows import Numbered, Row, has_text, under_header
from syntalex.formats.source import Source
from syntalex.formats.table_format import TableFormat

_MOST_ROWS = 2**20
_LONGEST_CELL = 32_767
# What a cell costs besides its text, in characters.
_CELL_OVERHEAD = 8
_FIXED_DIGITS = re.compile(r"(0{1,20})(?:\.(0{1,20}))?")
_ESCAPED = re.compile("_x(00[01][0-9A-F])_")
_MERGED = re.compile(rb"""mergeCell\s[^<>]*?ref=["']([A-Z]{1,3})([0-9]{1,7}):[A-Z]+([0-9]{1,7})""")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f]")

#: A sheet's title, and its rows' cells.
_Sheet = tuple[str, Iterable[list[str]]]


@FORMATS.register("xlsx")
class Workbook(TableFormat):
    order = 10

    def recognises(self, source: Source) -> bool:
        return source.path.suffix.lower() in (".xlsx", ".xlsm")

    def rows(self, source: Source) -> Iterator[Row]:
        file = io.BytesIO(b"".join(source.blocks()))
        room = max(FREE_DECOMPRESSED_BYTES, len(file.getbuffer()) * MAX_COMPRESSION_RATIO)
        sheets = {}
        with _reading(source):
            archive = zipfile.ZipFile(file)
            if sum(member.file_size for member in archive.infolist()) > room:
                raise _too_large(source)
            for title, cells in _visible_sheets(file, archive):
                place = f"{source.name}, sheet {title!r}, row"
                rows = under_header(_grid(cells, source, room), place, source.options)
                if (first := next(rows, None)) is not None:
                    sheets[title] = first, rows
        titles = [title for title, (first, _) in sheets.items() if has_text(first.columns.roles)]
        titles = titles or list(sheets)[:1]
        if others := [title for title in sheets if title not in titles]:
            log.warning(f"{source.name}: skipped sheets with no text column: {examples(others)}")
        names = {Path(title): title for title in titles}
        for name in one_part(source.name, list(names), source.options.part):
            first, rows = sheets[names[name]]
            yield from chain([first], rows)


def _visible_sheets(file: IO[bytes], archive: zipfile.ZipFile) -> Iterator[_Sheet]:
    import openpyxl

    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            # The size that a sheet declares is often wrong.
            sheet.reset_dimensions()
            # A sheet that is read as a stream does not list its merged cells.
            merged = _MERGED.findall(archive.read(sheet._worksheet_path))
            yield sheet.title, _unmerged(([_cell(c) for c in row] for row in sheet.rows), merged)


def _unmerged(rows: Iterable[list[str]], merged: list[tuple[bytes, ...]]) -> Iterator[list[str]]:
    """A cell that is merged down a column stands in each of its rows that holds anything."""
    from openpyxl.utils import column_index_from_string

    starting: dict[int, list[tuple[int, int]]] = {}
    for letters, first, last in merged:
        column = column_index_from_string(letters.decode()) - 1
        starting.setdefault(int(first), []).append((column, int(last)))
    above: dict[int, tuple[str, int]] = {}
    for number, cells in enumerate(rows, 1):
        above = {column: held for column, held in above.items() if held[1] >= number}
        for column, (cell, _) in above.items() if any(cells) else ():
            cells += [""] * (column + 1 - len(cells))
            cells[column] = cell
        above |= {c: (cells[c], last) for c, last in starting.get(number, ()) if c < len(cells)}
        yield cells


class _Typed(str):
    """The text of a number or a date, which goes back into a workbook as what it was."""

    original: tuple[Any, str]


def _cell(cell: Any) -> str:
    text = _shown(cell.value, cell.number_format)
    if cell.value is None or isinstance(cell.value, str):
        return text
    typed = _Typed(text)
    typed.original = cell.value, cell.number_format
    return typed


@contextmanager
def _reading(source: Source) -> Iterator[None]:
    try:
        yield
    except (SyntalexError, MemoryError):
        raise
    # The libraries let whatever their zip and XML parsers raise come through.
    except Exception as error:
        raise source.error(
            f"this is not a readable workbook ({error!s:.80}); save it again as .xlsx or CSV, "
            "without a password"
        ) from None


def _too_large(source: Source) -> DataError:
    return source.error(
        f"it unpacks to over {MAX_COMPRESSION_RATIO} times its size; save the table as CSV"
    )


def _grid(rows: Iterable[list[str]], source: Source, room: int) -> Iterator[Numbered]:
    with _reading(source):
        for number, cells in enumerate(rows, 1):
            # Gaps and shared strings let a small sheet stand for a huge one.
            room -= _CELL_OVERHEAD * len(cells) + sum(map(len, cells))
            if room < 0 or number > _MOST_ROWS:
                raise _too_large(source)
            yield number, cells


def _shown(value: Any, number_format: str | None = None) -> str:
    """A cell as its author saw it, though never rounded: ``01`` is a number with a format."""
    if value is None:
        return ""
    if isinstance(value, str):
        return _ESCAPED.sub(lambda m: chr(int(m[1], 16)), value) if "_x" in value else value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        if number_format and (fixed := _FIXED_DIGITS.fullmatch(number_format)):
            shown = f"{value:0{len(fixed[0])}.{len(fixed[2] or '')}f}"
            if float(shown) == value:
                return shown
        return str(value).removesuffix(".0")
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value)


def write_workbook(rows: Iterable[Sequence[Any]], file: IO[bytes]) -> None:
    """Write one sheet, in which all text is text and none is a formula."""
    import openpyxl
    from openpyxl.cell import WriteOnlyCell

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("syntalex")

    def cell(value: Any) -> Any:
        if isinstance(value, _Typed):
            written = WriteOnlyCell(sheet, value.original[0])
            written.number_format = value.original[1]
            return written
        if not isinstance(value, str):
            return str(value) if getattr(value, "tzinfo", None) else value
        if len(value) > _LONGEST_CELL:
            raise DataError(f"an xlsx cell holds {_LONGEST_CELL:,} characters; write CSV instead")
        written = WriteOnlyCell(sheet, _CONTROL.sub(lambda m: f"_x{ord(m[0]):04X}_", value))
        written.data_type = "s"
        return written

    try:
        for number, row in enumerate(rows, 1):
            if number > _MOST_ROWS:
                raise DataError(f"an xlsx sheet holds {_MOST_ROWS:,} rows; write CSV instead")
            sheet.append([cell(value) for value in row])
    finally:
        book.save(file)
