"""What a renderer is, the table of them, and how cells read."""

from abc import ABC, abstractmethod
from numbers import Integral
from typing import ClassVar

from syntalex.core.registry import Registry
from syntalex.core.report import Cell, Difference, Number, Passage, PValue, Report, Table
from syntalex.core.terminal import printable


class Renderer(ABC):
    name: ClassVar[str]

    @abstractmethod
    def render(self, report: Report) -> str:
        """The whole report, ending in a newline."""


RENDERERS: Registry[Renderer] = Registry("report format", "syntalex.reports")


def render(report: Report, format: str = "text") -> str:
    """A report as ``text``, ``markdown``, ``latex``, ``csv``, ``json`` or ``html``."""
    return RENDERERS.get(format)().render(report)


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
