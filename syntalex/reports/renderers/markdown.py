"""Markdown with GitHub's tables."""

import re
from collections.abc import Iterable

from syntalex.reports.cells import numeric_columns, shown
from syntalex.reports.opening import opening
from syntalex.reports.report import RENDERERS, Renderer, Report
from syntalex.reports.sections import Cell, Diagonal, Table

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~$#]")


@RENDERERS.register("markdown")
class Markdown(Renderer):
    def render(self, report: Report) -> str:
        about, summary, caveats = (list(map(_escaped, lines)) for lines in opening(report))
        blocks = [report.title and f"# {_escaped(report.title)}", *about]
        blocks += ["\n".join(f"- {sentence}" for sentence in summary), *caveats]
        for table in report.tables:
            blocks += [table.title and f"## {_escaped(table.title)}", _table(table)]
            blocks += map(_escaped, table.full_note.splitlines())
        blocks.append(report.signature and _escaped(f"Signature: {report.signature}"))
        return "\n\n".join(filter(None, blocks)) + "\n"


def _table(table: Table) -> str:
    rule = _row("---:" if numeric else "---" for numeric in numeric_columns(table))
    return "\n".join([_row(table.columns), rule, *map(_row, table.rows)])


def _row(cells: Iterable[Cell]) -> str:
    return f"| {' | '.join(map(_escaped, cells))} |"


def _escaped(cell: Cell) -> str:
    text = _MARKUP.sub(r"\\\g<0>", shown(cell))
    return f"**{text}**" if isinstance(cell, Diagonal) else text
