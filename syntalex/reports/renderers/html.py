"""One HTML page that needs no network, and the same for a notebook."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from html import escape
from itertools import takewhile
from typing import Any

from syntalex.core.escaping import as_cell
from syntalex.reports.cells import FIRST_DARK_SHADE, SHADES, numeric_columns, shades, shown
from syntalex.reports.figure_files import file_stem
from syntalex.reports.opening import opening
from syntalex.reports.plots import svg
from syntalex.reports.renderers.latex import RULES
from syntalex.reports.report import RENDERERS, Renderer, Report
from syntalex.reports.sections import (
    Cell,
    Details,
    Diagonal,
    HeatMap,
    Interval,
    Passage,
    Table,
    Term,
)

#: A long table shows this many rows until it is unfolded.
_FOLDED_ROWS = 15
_MOST_NAME_COLUMNS = 3
_LONGEST_NAME = 40
_ROWS_AT_ONCE = 500


@RENDERERS.register("html")
class Page(Renderer):
    template = "page.html"

    def render(self, report: Report) -> str:
        return "".join(self.pieces(report))

    def pieces(self, report: Report) -> Iterator[str]:
        from jinja2 import Environment, PackageLoader

        environment = Environment(
            loader=PackageLoader("syntalex.reports"),
            autoescape=True,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        names = [name for s in report.sections if isinstance(s, Details) for name in s.parts]
        anchors = {name: f"part-{number}" for number, name in enumerate(names)}
        helpers: dict[str, Any] = {
            "opening": opening(report),
            "shown": shown,
            "svg": svg,
            "file_stem": file_stem,
            "numeric_columns": numeric_columns,
            "name_columns": _name_columns,
            "attributes": _attributes,
            "table_body": lambda table, linked: _body(table, anchors if linked else {}),
            "heat_map_body": _heat_map_body,
            "kind": _kind,
            "anchors": anchors,
            "shades": SHADES,
            "first_dark_shade": FIRST_DARK_SHADE,
            "folded_rows": _FOLDED_ROWS,
            "latex_rules": RULES,
        }
        return environment.get_template(self.template).generate(report=report, **helpers)


@RENDERERS.register("notebook")
class Notebook(Page):
    """The page's content alone, with styles that touch nothing around it."""

    template = "report.html"


def _kind(section: object) -> str:
    kinds = {HeatMap: "heat", Table: "table", Details: "details"}
    return next((name for kind, name in kinds.items() if isinstance(section, kind)), "plot")


def _name_columns(table: Table) -> int:
    """How many columns name a row, and so stay in view."""
    first = table.rows[0][:-1] if table.rows else ()
    names = takewhile(lambda cell: isinstance(cell, str), first[:_MOST_NAME_COLUMNS])
    return max(len(list(names)), 1)


def _body(table: Table, anchors: Mapping[str, str]) -> Iterator[str]:
    """A table's rows. There can be 200,000 cells, which a template is slow to fill."""
    # Few of them differ. Equal terms may differ in their definitions.
    known = lru_cache(2**16, typed=True)(_cell)
    for start in range(0, len(table.rows), _ROWS_AT_ONCE):
        lines = []
        for row in table.rows[start : start + _ROWS_AT_ONCE]:
            cells = [_cell(cell) if type(cell) is Term else known(cell) for cell in row]
            if row and isinstance(name := row[0], str) and name in anchors:
                link = f'<a href="#{anchors[name]}">{escape(shown(name))}</a>'
                cells[0] = f"<td{_attributes(name)}>{link}"
            lines.append(f"<tr>{''.join(cells)}</tr>\n")
        yield "".join(lines)


def _cell(cell: Cell) -> str:
    """A cell's end tag is optional, and would be a sixth of the page."""
    if isinstance(cell, Passage):
        left, target, right = (escape(shown(piece)) for piece in cell)
        return f'<td class="context"{_attributes(cell)}>{left}<mark>{target}</mark>{right}'
    is_prose = isinstance(cell, str) and len(cell) > _LONGEST_NAME and " " in cell
    return f"<td{' class=prose' * is_prose}{_attributes(cell)}>{escape(shown(cell))}"


def _attributes(cell: Cell) -> str:
    """What the page's script sorts by and writes to CSV, and a term's definition."""
    if isinstance(cell, Interval):
        return f' data-v="{cell.low:z.6g} {cell.high:z.6g}"'
    if isinstance(cell, int | float):
        return f" data-v={cell:z.6g}" if isinstance(cell, float) else f" data-v={cell:d}"
    text = shown(cell)
    own = f' data-csv="{escape(safe)}"' if (safe := as_cell(text)) != text else ""
    if isinstance(cell, Term) and cell.definition:
        own += f' title="{escape(shown(cell.definition))}"'
    return own


def _heat_map_body(table: HeatMap) -> Iterator[str]:
    for (name, *cells), levels in zip(table.rows, shades(table), strict=True):
        row = "".join(map(_shaded, cells, levels))
        yield f'<tr><th scope="row"{_attributes(name)}>{escape(shown(name))}{row}</tr>\n'


@lru_cache(2**12, typed=True)
def _shaded(cell: Cell, level: int) -> str:
    if isinstance(cell, Diagonal):
        return f'<td class="s{level} diagonal"{_attributes(cell)}>{shown(cell)}'
    # A count of nothing is there to be copied, but not to be seen.
    name = "nil" if isinstance(cell, int) and not cell else f"s{level}"
    return f"<td class={name}{_attributes(cell)}>{escape(shown(cell))}"
