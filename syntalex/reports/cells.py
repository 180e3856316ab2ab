"""How cells read."""

from numbers import Integral

from syntalex.core.escaping import printable
from syntalex.reports.sections import (
    Cell,
    Difference,
    HeatMap,
    Interval,
    Number,
    Passage,
    PValue,
    Table,
)

#: From pale to dark. The last three take white text.
SHADES = (
    "#eaf3fb",
    "#d5e6f5",
    "#bad7ed",
    "#97c5e2",
    "#79b5d9",
    "#5aa2cf",
    "#2670b0",
    "#135fa7",
    "#08447f",
)
FIRST_DARK_SHADE = 7
_TEXT = str | Passage | None


def shown(cell: Cell) -> str:
    """A cell as people read it, on one line."""
    match cell:
        case None:
            return ""
        case str():
            return printable(" ".join(cell.splitlines()).replace("\t", " "))
        case Passage(left, target, right):
            return shown(f"{left}[{target}]{right}")
        case Interval(low, high, signed):
            sign = "+" if signed else ""
            return f"{100 * low:{sign}z.1f} to {100 * high:{sign}z.1f}"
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
        any(not isinstance(row[column], _TEXT) for row in table.rows)
        for column in range(len(table.columns))
    ]


def shades(table: HeatMap) -> list[list[int]]:
    """Each number's place in `SHADES`, from 1, or 0 where it is not above zero."""
    values = [[c if isinstance(c, int | float) else 0 for c in row[1:]] for row in table.rows]
    darkest = table.darkest or max((value for row in values for value in row), default=0)
    return [
        [min(max(round(len(SHADES) * v / darkest), 1), len(SHADES)) if v > 0 else 0 for v in row]
        for row in values
    ]
