"""How cells read."""

from numbers import Integral

from syntalex.core.escaping import printable
from syntalex.reports.sections import Cell, Difference, Number, Passage, PValue, Table


def shown(cell: Cell) -> str:
    """A cell as people read it, on one line."""
    match cell:
        case None:
            return ""
        case str():
            return printable(" ".join(cell.splitlines()).replace("\t", " "))
        case Passage(left, target, right):
            return shown(f"{left}[{target}]{right}")
        case PValue():
            return "<0.001" if cell < 0.001 else f"{cell:.3f}"
        case Difference():
            return f"{100 * cell:+z.1f}"
        case Number():
            return f"{cell:z,.2f}"
    return f"{cell:,}" if isinstance(cell, Integral) else f"{100 * cell:z.1f}"


def numeric_columns(table: Table) -> list[bool]:
    """For each column, whether it holds numbers, which are set to the right."""
    return [
        any(not isinstance(row[column], str | Passage | None) for row in table.rows)
        for column in range(len(table.columns))
    ]
