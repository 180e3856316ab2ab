"""One HTML page that needs no network, and the same for a notebook."""

from collections.abc import Mapping
from html import escape
from typing import Any

from syntalex.reports.cells import numeric_columns, shown
from syntalex.reports.plots import svg
from syntalex.reports.report import RENDERERS, Renderer, Report
from syntalex.reports.sections import Cell, Details, HeatMap, Passage, Table

_SHADES = 9


@RENDERERS.register("html")
class Page(Renderer):
    template = "page.html"

    def render(self, report: Report) -> str:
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
            "shown": shown,
            "svg": svg,
            "numeric_columns": numeric_columns,
            "table_body": lambda table, linked: _body(table, anchors if linked else {}),
            "heat_map_body": _heat_map_body,
            "kind": _kind,
            "anchors": anchors,
        }
        return environment.get_template(self.template).render(report=report, **helpers)


@RENDERERS.register("notebook")
class Notebook(Page):
    """The page's content alone, with styles that touch nothing around it."""

    template = "report.html"


def _kind(section: object) -> str:
    kinds = {HeatMap: "heat", Table: "table", Details: "details"}
    return next((name for kind, name in kinds.items() if isinstance(section, kind)), "plot")


def _body(table: Table, anchors: Mapping[str, str]) -> str:
    """A table's rows. There can be a hundred thousand cells, which a template is slow to fill."""
    rows = ("".join(_cell(c, {} if n else anchors) for n, c in enumerate(r)) for r in table.rows)
    return "".join(f"<tr>{row}</tr>\n" for row in rows)


def _cell(cell: Cell, anchors: Mapping[str, str]) -> str:
    if isinstance(cell, Passage):
        left, target, right = (escape(shown(piece)) for piece in cell)
        return f'<td class="context">{left}<mark>{target}</mark>{right}</td>'
    text = escape(shown(cell))
    if isinstance(cell, str) and cell in anchors:
        return f'<td><a href="#{anchors[cell]}">{text}</a></td>'
    if isinstance(cell, str | None):
        return f"<td>{text}</td>"
    return f'<td class="n" data-v="{cell:.6g}">{text}</td>'


def _heat_map_body(table: HeatMap) -> str:
    values = [cell for _, *cells in table.rows for cell in cells if isinstance(cell, int | float)]
    most = max(values, default=0)

    def shaded(cell: Cell) -> str:
        if not isinstance(cell, int | float) or cell <= 0:
            return "<td></td>"
        text = shown(cell) if isinstance(cell, int) or len(table.rows) < 20 else f"{100 * cell:.0f}"
        return f'<td class="s{max(round(_SHADES * cell / most), 1)}">{text}</td>'

    return "".join(
        f"<tr><th>{escape(shown(name))}</th>{''.join(map(shaded, cells))}</tr>\n"
        for name, *cells in table.rows
    )
