"""CSV: each table under its title, with a blank line between tables."""

import csv
import io
from collections.abc import Iterator

from syntalex.core.escaping import as_cell
from syntalex.reports.cells import shown
from syntalex.reports.report import RENDERERS, Renderer, Report
from syntalex.reports.sections import Cell, Interval, Passage, Table


@RENDERERS.register("csv")
class Csv(Renderer):
    """Fractions run from 0 to 1. A report of one table has no title row."""

    def render(self, report: Report) -> str:
        stream = io.StringIO()
        writer = csv.writer(stream, lineterminator="\n")
        for table in report.tables:
            if stream.tell():
                writer.writerow([])
            if len(report.tables) > 1:
                writer.writerow([_value(table.title)])
            writer.writerows(map(_value, row) for row in _rows(table))
        return stream.getvalue()


def _rows(table: Table) -> Iterator[list[Cell]]:
    """The header and the rows, in which an interval takes two columns."""
    split = {n for row in table.rows for n, cell in enumerate(row) if isinstance(cell, Interval)}
    header: list[Cell] = []
    for number, name in enumerate(table.columns):
        header += [f"{name} from", f"{name} to"] if number in split else [name]
    yield header
    for row in table.rows:
        cells: list[Cell] = []
        for number, cell in enumerate(row):
            cells += cell[:2] if isinstance(cell, Interval) else [cell] * (1 + (number in split))
        yield cells


def _value(cell: Cell) -> Cell:
    if isinstance(cell, str | Passage):
        return as_cell(shown(cell))
    return f"{cell:z.6g}" if isinstance(cell, float) else cell
