"""Drawing plots: as SVG that can stand inside a page, and as PDF for a paper."""

from __future__ import annotations

import io
import re
import textwrap
import warnings
from itertools import cycle
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from syntalex.reports.cells import FIRST_DARK_SHADE, SHADES, shades, shown
from syntalex.reports.sections import Diagonal, HeatMap, LinePlot, Plot, RangePlot, ScatterPlot

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# The page's dark theme knows this colour, `_TRACK` and those of the style file.
_INK, _TRACK = "#1c2430", "#c5d9ea"
# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", _INK)
_MARKERS = "os^DvPX*<>"
_STYLE = Path(__file__).parent / "templates" / "plots.mplstyle"
_WIDTH = 5.2
_LONGEST_LABEL = 72
_LONGEST_IN_A_MAP = 40
_NOT_IN_XML = re.compile("[\ufffe\uffff]")


def svg(plot: Plot) -> str:
    stream = io.StringIO()
    # The browser draws the text, so glyphs that matplotlib's font lacks do not matter.
    with warnings.catch_warnings(action="ignore"):
        _draw(plot, stream, "svg", ["Date", "Creator", "Format", "Type"])
    opening, _, rest = stream.getvalue().partition("<svg")[2].partition(">")
    return "<svg" + re.sub(r' xmlns\S*="[^"]*"', "", opening) + ">" + rest


def pdf(plot: Plot | HeatMap, stream: IO[bytes]) -> bool:
    """Write the plot, and say whether the font had all its letters."""
    with warnings.catch_warnings(record=True, action="always") as raised:
        _draw(plot, stream, "pdf", ["CreationDate"])
    return not any("missing from" in str(warning.message) for warning in raised or ())


def _draw(plot: Plot | HeatMap, stream: IO[Any], format: str, unstated: list[str]) -> None:
    import matplotlib.style
    from matplotlib.figure import Figure

    with matplotlib.style.context(["default", _STYLE]):
        figure = Figure()
        axes = figure.add_axes((0, 0, 1, 1))
        if isinstance(plot, HeatMap):
            figure.set_size_inches(_heat_map(axes, plot))
        elif isinstance(plot, RangePlot):
            figure.set_size_inches(_WIDTH, 0.36 * len(plot.rows) + 0.1)
            _legend(axes, _ranges(axes, plot))
        else:
            figure.set_size_inches(_WIDTH - 0.5, 2.8)
            _legend(axes, _points(axes, plot))
        metadata = dict.fromkeys(unstated)
        figure.savefig(stream, format=format, bbox_inches="tight", metadata=metadata)


def _legend(axes: Axes, entries: dict[str, Any]) -> None:
    """Above the plot, which then fits a column or a phone."""
    widths = [len(name) + 5 for name in entries] or [1]
    fit = len(widths) if sum(widths) <= _LONGEST_LABEL else _LONGEST_LABEL // max(widths)
    columns = max(fit, 1)
    labels = [_label(name, _LONGEST_LABEL - 12) for name in entries]
    axes.legend(entries.values(), labels, loc="lower left", bbox_to_anchor=(0, 1), ncols=columns)


def _ranges(axes: Axes, plot: RangePlot) -> dict[str, Any]:
    names, *columns = zip(*plot.rows, strict=True)
    low, bar, mark, high = ([100 * value for value in column] for column in columns)
    places = range(len(names))
    axes.hlines(places, low, high, color=_TRACK, linewidth=5)
    for place, name in enumerate(names):
        label = _label(name, _LONGEST_LABEL, lines=1)
        axes.text(0, place - 0.3, label, transform=axes.get_yaxis_transform())
    axes.set(ylim=(len(names) - 0.5, -0.8), yticks=[], xlabel="Accuracy (%)")
    left, right = axes.get_xlim()
    axes.hlines(places, left, low, color=_TRACK, linewidth=1, linestyle="dotted")
    axes.set_xlim(left, right)
    axes.spines["left"].set_visible(False)
    looks: list[tuple[list[float], str, dict[str, Any]]] = [
        (low, "o", {"color": "#7d8998"}),
        (bar, "|", {"color": _INK, "markersize": 11, "markeredgewidth": 1.8, "zorder": 3}),
        (mark, "D", {"color": _COLOURS[1]}),
        (high, "o", {"color": _COLOURS[0]}),
    ]
    return {
        name: axes.plot(values, places, marker, **look)[0]
        for name, (values, marker, look) in zip(plot.legend, looks, strict=True)
    }


def _heat_map(axes: Axes, table: HeatMap) -> tuple[float, float]:
    """Draw it, and give its size in inches."""
    from matplotlib.colors import ListedColormap
    from matplotlib.patches import Rectangle

    levels, colours = shades(table), ListedColormap(["#f6f7f9", *SHADES])
    axes.grid(visible=False)
    axes.pcolormesh(levels, cmap=colours, vmin=-0.5, vmax=len(SHADES) + 0.5, edgecolor="w", lw=0.5)
    for y, (_, *cells) in enumerate(table.rows):
        for x, cell in enumerate(cells):
            colour = "white" if levels[y][x] >= FIRST_DARK_SHADE else _INK
            if cell or isinstance(cell, float | Diagonal):
                look: dict[str, Any] = {"ha": "center", "va": "center", "in_layout": False}
                axes.text(x + 0.5, y + 0.5, shown(cell), color=colour, fontsize=7.5, **look)
            if isinstance(cell, Diagonal):
                axes.add_patch(Rectangle((x, y), 1, 1, fill=False, color=_COLOURS[1]))
    across = [_label(name, _LONGEST_IN_A_MAP, lines=1) for name in table.columns[1:]]
    down = [_label(shown(row[0]), _LONGEST_IN_A_MAP, lines=1) for row in table.rows]
    axes.set_xticks([x + 0.5 for x in range(len(across))], across, rotation=90)
    axes.set_yticks([y + 0.5 for y in range(len(down))], down)
    axes.invert_yaxis()
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)
    return 0.36 * len(across), 0.26 * len(down)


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
        if isinstance(plot, LinePlot) and (band := plot.bands.get(name)):
            lows, highs = [100 * ends.low for ends in band], [100 * ends.high for ends in band]
            axes.fill_between(xs, lows, highs, color=colour, alpha=0.2, linewidth=0)
    return entries


def _label(name: str, width: int = _LONGEST_LABEL, lines: int = 2) -> str:
    """A name that is too long loses its middle, as alike names differ at their ends."""
    text, most = _NOT_IN_XML.sub("\ufffd", shown(name)), width * lines
    if len(text) > most:
        text = f"{text[: most // 2]}…{text[-(most // 2 - 1) :]}"
    return "\n".join(textwrap.wrap(text, width))
