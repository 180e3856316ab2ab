"""The tables and figures that reports are made of; renderers know nothing else."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple, Self

from syntalex.core.corpus import Instance


class Number(float):
    """A value that is shown as it is, where a plain float is shown as a percentage."""


class Difference(float):
    """A difference of fractions, shown in points with its sign."""


class PValue(float):
    """A probability under a null hypothesis."""


class Diagonal(int):
    """A count on a confusion matrix's diagonal, which is marked."""


class Interval(NamedTuple):
    """The ends of a confidence interval of fractions, or of differences if it is `signed`."""

    low: float
    high: float
    signed: bool = False


class Term(str):
    """A name that the page explains where it is pointed at."""

    definition: str

    @classmethod
    def of(cls, name: str, definition: str) -> Self:
        term = cls(name)
        term.definition = definition
        return term


class Passage(NamedTuple):
    """A context with its target marked."""

    left: str
    target: str
    right: str

    @classmethod
    def around(cls, instance: Instance, width: int) -> Self:
        """At most `width` characters a side, with an ellipsis wherever the text goes on."""
        left, right = instance.left, instance.right
        # The broken word at a cut goes too, unless the script has few spaces to cut at.
        if len(left) > width:
            broken, _, whole = left[-width:].partition(" ")
            left = "… " + (whole if len(broken) < width // 2 else left[-width:])
        if len(right) > width:
            whole, _, broken = right[:width].rpartition(" ")
            right = (whole if len(broken) < width // 2 else right[:width]) + " …"
        return cls(left, instance.target, right)


Cell = str | int | float | Interval | Passage | None
Point = tuple[float, float]


@dataclass(frozen=True)
class Table:
    """Rows under a header. A float is a fraction, and is shown as a percentage.

    Attributes:
        brief: How many rows the terminal shows: all by default, and with 0 not even the title.
        minor: The columns that the terminal leaves out, unless it is asked for everything.
        fine_print: More of the note, which the terminal leaves out likewise.
    """

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    _: KW_ONLY
    brief: int | None = None
    minor: Sequence[str] = ()
    fine_print: str = ""

    @property
    def full_note(self) -> str:
        return " ".join(filter(None, [self.note, self.fine_print]))


@dataclass(frozen=True)
class HeatMap(Table):
    """A square table of numbers, shaded on the page. Each row starts with its name.

    Attributes:
        darkest: The value of the darkest shade; by default, the greatest in the table.
    """

    _: KW_ONLY
    darkest: float | None = None


@dataclass(frozen=True)
class RangePlot:
    """Fractions on one axis: each row has a name, a low end, a bar to beat, a mark, a high end."""

    title: str
    legend: tuple[str, str, str, str]
    rows: Sequence[tuple[str, float, float, float, float]]
    note: str = ""


@dataclass(frozen=True)
class LinePlot:
    """A line through each named series of points. `y` is a fraction.

    Attributes:
        bands: For some of the series, each point's interval.
    """

    title: str
    x_label: str
    y_label: str
    series: Mapping[str, Sequence[Point]]
    note: str = ""
    _: KW_ONLY
    bands: Mapping[str, Sequence[Interval]] = field(default_factory=dict)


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


class Later(NamedTuple):
    """Stands for the value of one of a report's keys, which is built only if it is asked for."""

    build: Callable[[], Any]


class Part(NamedTuple):
    """Some sections of a report, their figures for JSON, and what they come to in sentences."""

    sections: Sequence[Section]
    data: dict[str, Any]
    summary: Sequence[str] = ()
