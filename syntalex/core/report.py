"""A report is a list of tables and figures; renderers know nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

Cell = str | int | float | None


@dataclass(frozen=True)
class Table:
    """Rows under a header. A float is a fraction, and is shown as a percentage."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""


@dataclass(frozen=True)
class Report:
    """Results for people (`sections`) and for programs (`data`)."""

    title: str
    sections: Sequence[Table]
    data: dict[str, Any] = field(default_factory=dict)
