"""The tables and figures that reports are made of; renderers know nothing else."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple


class Number(float):
    """A value that is shown as it is, where a plain float is shown as a percentage."""


class Difference(float):
    """A difference of fractions, shown in points with its sign."""


class PValue(float):
    """A probability under a null hypothesis."""


class Passage(NamedTuple):
    """A context with its target marked."""

    left: str
    target: str
    right: str


Cell = str | int | float | Passage | None
Point = tuple[float, float]


@dataclass(frozen=True)
class Table:
    """Rows under a header. A float is a fraction, and is shown as a percentage.

    Attributes:
        brief: How many rows the terminal shows: all by default, and with 0 not even the title.
    """

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    _: KW_ONLY
    brief: int | None = None


@dataclass(frozen=True)
class HeatMap(Table):
    """A square table of numbers, shaded on the page. Each row starts with its name."""


@dataclass(frozen=True)
class RangePlot:
    """Fractions on one axis: each row has a name, a low end, a mark and a high end."""

    title: str
    legend: tuple[str, str, str]
    rows: Sequence[tuple[str, float, float, float]]
    note: str = ""


@dataclass(frozen=True)
class LinePlot:
    """A line through each named series of points. `y` is a fraction."""

    title: str
    x_label: str
    y_label: str
    series: Mapping[str, Sequence[Point]]
    note: str = ""


@dataclass(frozen=True)
class ScatterPlot:
    """Named groups of points, each group in its own colour and shape."""

    title: str
    x_label: str
    y_label: str
    groups: Mapping[str, Sequence[Point]]
    note: str = ""
    _: KW_ONLY
    logarithmic: bool = False


@dataclass(frozen=True)
class Details:
    """Tables that the page folds away under a name. A cell with that name links to them."""

    title: str
    parts: Mapping[str, Sequence[Table]]
    note: str = ""


#: Most formats leave out plots and details, so put their main figures in a table too.
Plot = RangePlot | LinePlot | ScatterPlot
Section = Table | Plot | Details


class Part(NamedTuple):
    """Some sections of a report, and their figures for JSON."""

    sections: Sequence[Section]
    data: dict[str, Any]
