"""Plain text for the terminal."""

import textwrap
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, zip_longest

from rich.cells import cell_len

from syntalex.reports.cells import numeric_columns, shown
from syntalex.reports.opening import opening
from syntalex.reports.report import RENDERERS, Renderer, Report
from syntalex.reports.sections import Cell, Diagonal, LinePlot, Table

_LINE_WIDTH = 100
_BAR_WIDTH = 60
_NARROWEST_TEXT = 40
_GAP = "  "
_wrap = partial(textwrap.wrap, break_long_words=False, break_on_hyphens=False)


@RENDERERS.register("text")
class Text(Renderer):
    """The opening and the main tables, in about a screen."""

    def render(self, report: Report) -> str:
        about, summary, caveats = opening(report)
        blocks = [
            [*_wrapped(report.title), *_wrapped(*about)],
            [*_wrapped(*summary, first="- ", rest="  "), *_wrapped(*caveats, rest="  ")],
        ]
        left_out = []
        for section in report.sections:
            if isinstance(section, LinePlot):
                blocks.append(list(_bars(section)))
            elif isinstance(section, Table):
                if table := self._shortened(section):
                    blocks.append(list(_lines(table, len(section.rows) - len(table.rows))))
                else:
                    left_out.append(section.title)
        signed = [shown(f"Signature: {report.signature}")] if report.signature else []
        more = f"--full adds: {'; '.join(left_out)}." if left_out else ""
        blocks.append([*_wrapped(more), *signed])
        return "\n\n".join("\n".join(block) for block in blocks if any(block)) + "\n"

    def _shortened(self, table: Table) -> Table | None:
        if table.brief == 0:
            return None
        kept = [number for number, name in enumerate(table.columns) if name not in table.minor]
        # A line that tells of one more row might as well be that row.
        rows = table.rows if len(table.rows) - 1 == table.brief else table.rows[: table.brief]
        columns = [table.columns[number] for number in kept]
        return Table(table.title, columns, [[row[n] for n in kept] for row in rows], table.note)


@RENDERERS.register("full")
class Full(Text):
    """Every table, whole."""

    def _shortened(self, table: Table) -> Table:
        return table


def _lines(table: Table, hidden: int) -> Iterator[str]:
    rows = [[_marked(cell) for cell in row] for row in table.rows]
    numeric = numeric_columns(table)
    headings, widths = _headings([shown(name) for name in table.columns], rows)
    room = max(_LINE_WIDTH - sum(width + len(_GAP) for width in widths[:-1]), _NARROWEST_TEXT)
    if widths and not numeric[-1] and widths[-1] > room:
        rows, widths[-1] = list(_folded(rows, room)), room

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
    if hidden:
        yield f"... and {hidden:,} more; --full shows them all"
    yield from _wrapped(table.full_note)


def _folded(rows: list[list[str]], room: int) -> Iterator[list[str]]:
    """The rows with a long last cell, such as a definition, going on in the lines below."""
    for *others, last in rows:
        first, *more = _wrap(last, room) if len(last) > room and last.strip() else [last]
        yield [*others, first]
        yield from ([""] * len(others) + [line] for line in more)


def _marked(cell: Cell) -> str:
    return f"[{shown(cell)}]" if isinstance(cell, Diagonal) else shown(cell)


def _bars(plot: LinePlot) -> Iterator[str]:
    """The plot's first series, as a bar for each point."""
    for name, points in islice(plot.series.items(), 1):
        yield shown(f"{plot.title} ({name}, by {plot.x_label.lower()})")
        for (x, y), band in zip_longest(points, plot.bands.get(name, ())):
            interval = f" ({shown(band)})" if band else ""
            yield f"{x:>9,.0f}{_GAP}{'█' * round(_BAR_WIDTH * y)} {shown(y)}{interval}"


def _headings(names: list[str], rows: list[list[str]]) -> tuple[list[list[str]], list[int]]:
    """Each column's heading, folded if the table would be too wide, and the columns' widths."""
    least = [max((cell_len(row[c]) for row in rows), default=1) for c in range(len(names))]
    headings = [[name] for name in names]
    if sum(map(max, least, map(cell_len, names))) + len(_GAP) * len(names) > _LINE_WIDTH:
        headings = [_wrap(name, max(width, 8)) for name, width in zip(names, least, strict=True)]
    return headings, [max([w, *map(cell_len, h)]) for w, h in zip(least, headings, strict=True)]


def _wrapped(*notes: str, first: str = "", rest: str = "") -> list[str]:
    texts = (shown(text) for note in notes for text in note.splitlines())
    wrap = partial(_wrap, width=_LINE_WIDTH, initial_indent=first, subsequent_indent=rest)
    return [line for text in texts for line in wrap(text)]
