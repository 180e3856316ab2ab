"""Plain text for the terminal."""

import textwrap
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from rich.cells import cell_len

from syntalex.reports.cells import numeric_columns, shown
from syntalex.reports.report import RENDERERS, Renderer, Report
from syntalex.reports.sections import LinePlot, Table

_LINE_WIDTH = 100
_BAR_WIDTH = 70
_GAP = "  "
_wrap = partial(textwrap.wrap, break_long_words=False, break_on_hyphens=False)


@RENDERERS.register("text")
class Text(Renderer):
    def render(self, report: Report) -> str:
        blocks = [[shown(report.title), *_wrapped(report.note)]]
        for section in report.sections:
            if isinstance(section, Table) and section.brief != 0:
                blocks.append(list(_lines(section)))
            elif isinstance(section, LinePlot):
                blocks.append(list(_bars(section)))
        return "\n\n".join("\n".join(block) for block in blocks if any(block)) + "\n"


def _lines(table: Table) -> Iterator[str]:
    rows = [[shown(cell) for cell in row] for row in table.rows[: table.brief]]
    headings, widths = _headings([shown(name) for name in table.columns], rows)
    numeric = numeric_columns(table)

    def line(cells: Sequence[str]) -> str:
        pads = (" " * (width - cell_len(cell)) for cell, width in zip(cells, widths, strict=True))
        padded = zip(cells, pads, numeric, strict=True)
        return _GAP.join(
            pad + cell if right else cell + pad for cell, pad, right in padded
        ).rstrip()

    if table.title:
        yield shown(table.title)
    height = max(map(len, headings), default=0)
    yield from map(line, zip(*([""] * (height - len(h)) + h for h in headings), strict=True))
    yield line(["-" * width for width in widths])
    yield from map(line, rows)
    if hidden := len(table.rows) - len(rows):
        yield f"... and {hidden:,} more; the other formats show them all"
    yield from _wrapped(table.note)


def _bars(plot: LinePlot) -> Iterator[str]:
    """The plot's first series, as a bar for each point."""
    for name, points in islice(plot.series.items(), 1):
        yield shown(f"{plot.title}: {name}")
        for x, y in points:
            yield f"{x:>9,.0f}{_GAP}{'█' * round(_BAR_WIDTH * y)} {shown(y)}"


def _headings(names: list[str], rows: list[list[str]]) -> tuple[list[list[str]], list[int]]:
    """Each column's heading, folded if the table would be too wide, and the columns' widths."""
    least = [max((cell_len(row[c]) for row in rows), default=1) for c in range(len(names))]
    headings = [[name] for name in names]
    if sum(map(max, least, map(cell_len, names))) + len(_GAP) * len(names) > _LINE_WIDTH:
        headings = [_wrap(name, max(width, 8)) for name, width in zip(names, least, strict=True)]
    return headings, [max([w, *map(cell_len, h)]) for w, h in zip(least, headings, strict=True)]


def _wrapped(note: str) -> list[str]:
    return [line for text in note.splitlines() for line in _wrap(shown(text), _LINE_WIDTH)]
