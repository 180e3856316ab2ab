"""LaTeX tables, for the booktabs package."""

from collections.abc import Iterable

from syntalex.core.report import Cell, Difference, Report, Table
from syntalex.reports.base import RENDERERS, Renderer, numeric_columns, shown

_ESCAPES = str.maketrans(
    {
        **{character: "\\" + character for character in "&%$#_{}"},
        # A bracket or a star at the start of a row would be read as part of the line break.
        **{character: "{" + character + "}" for character in "[]*"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


@RENDERERS.register("latex")
class Latex(Renderer):
    def render(self, report: Report) -> str:
        comments = [report.title, *report.note.splitlines(), r"Needs \usepackage{booktabs}."]
        heading = "\n".join(f"% {shown(comment)}" for comment in comments)
        return "\n\n".join([heading, *map(_table, report.tables)]) + "\n"


def _table(table: Table) -> str:
    alignment = "".join("r" if numeric else "l" for numeric in numeric_columns(table))
    caption = ". ".join(filter(None, [table.title, table.note]))
    return "\n".join(
        [
            r"\begin{table}",
            r"\centering",
            rf"\begin{{tabular}}{{{alignment}}}",
            r"\toprule",
            _row(table.columns),
            r"\midrule",
            *map(_row, table.rows),
            r"\bottomrule",
            r"\end{tabular}",
            rf"\caption{{{_escaped(caption)}}}",
            r"\end{table}",
        ]
    )


def _row(cells: Iterable[Cell]) -> str:
    return " & ".join(map(_escaped, cells)) + r" \\"


def _escaped(cell: Cell) -> str:
    return f"${shown(cell)}$" if isinstance(cell, Difference) else shown(cell).translate(_ESCAPES)
