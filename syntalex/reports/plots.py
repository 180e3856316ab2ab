"""Plots as SVG that can stand inside a page."""

from __future__ import annotations

import io
import re
import textwrap
import warnings
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING, Any

from syntalex.reports.cells import shown
from syntalex.reports.sections import LinePlot, Plot, RangePlot, ScatterPlot

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333")
_MARKERS = "os^DvPX*<>"
_STYLE = Path(__file__).parent / "templates" / "plots.mplstyle"
_NO_METADATA = dict.fromkeys(["Date", "Creator", "Format", "Type"])
_LONGEST_LABEL = 64


def svg(plot: Plot) -> str:
    import matplotlib.style
    from matplotlib.figure import Figure

    # The browser draws the text, so glyphs that matplotlib's font lacks do not matter.
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings(action="ignore"):
        height = 0.3 + 0.27 * len(plot.rows) if isinstance(plot, RangePlot) else 3.4
        figure = Figure(figsize=(5.5, height))
        axes = figure.add_subplot()
        entries = _ranges(axes, plot) if isinstance(plot, RangePlot) else _points(axes, plot)
        labels = [_label(name) for name in entries]
        axes.legend(entries.values(), labels, loc="upper left", bbox_to_anchor=(1.01, 1))
        stream = io.StringIO()
        figure.savefig(stream, format="svg", bbox_inches="tight", metadata=_NO_METADATA)
    opening, _, rest = stream.getvalue().partition("<svg")[2].partition(">")
    return "<svg" + re.sub(r' xmlns\S*="[^"]*"', "", opening) + ">" + rest


def _ranges(axes: Axes, plot: RangePlot) -> dict[str, Any]:
    names, *columns = zip(*plot.rows, strict=True)
    low, mark, high = ([100 * value for value in column] for column in columns)
    places = range(len(names))
    axes.hlines(places, low, high, color="#c5d9ea", linewidth=5)
    axes.set_yticks(places, [_label(name) for name in names])
    axes.set(ylim=(len(names) - 0.5, -0.5), xlabel="Accuracy (%)")
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="y", visible=False)
    looks = [(low, "#7d8998", "o"), (mark, _COLOURS[1], "D"), (high, _COLOURS[0], "o")]
    return {
        name: axes.plot(values, places, marker, color=colour, markersize=6)[0]
        for name, (values, colour, marker) in zip(plot.legend, looks, strict=True)
    }


def _points(axes: Axes, plot: LinePlot | ScatterPlot) -> dict[str, Any]:
    from matplotlib.ticker import LogFormatter

    if isinstance(plot, LinePlot):
        groups, scale, line = plot.series, 100, "-"
        axes.set_xlim(0, 1.04 * max(x for points in groups.values() for x, _ in points))
    else:
        groups, scale, line = plot.groups, 1, ""
        if plot.logarithmic:
            axes.loglog()
            for axis in (axes.xaxis, axes.yaxis):
                axis.set_major_formatter("{x:g}")
                axis.set_minor_formatter(LogFormatter(minor_thresholds=(2, 0.5)))
    axes.set(xlabel=_label(plot.x_label), ylabel=_label(plot.y_label))
    entries = {}
    for (name, points), colour, marker in zip(groups.items(), cycle(_COLOURS), cycle(_MARKERS)):
        xs, ys = [x for x, _ in points], [scale * y for _, y in points]
        [entries[name]] = axes.plot(xs, ys, marker + line, color=colour, markersize=5, alpha=0.9)
    return entries


def _label(name: str) -> str:
    return "\n".join(textwrap.wrap(shown(name), _LONGEST_LABEL, max_lines=2, placeholder="…"))
