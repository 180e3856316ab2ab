"""CSV: each table under its title, with a blank line between tables."""

import csv
import io

from syntalex.core.escaping import as_cell
from syntalex.reports.cells import shown
from syntalex.reports.report import RENDERERS, Renderer, Report
from syntalex.reports.sections import Cell, Passage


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
            writer.writerows(map(_value, row) for row in (table.columns, *table.rows))
        return stream.getvalue()


def _value(cell: Cell) -> Cell:
    if isinstance(cell, str | Passage):
        return as_cell(shown(cell))
    return f"{cell:z.6g}" if isinstance(cell, float) else cell
