"""LaTeX tables, for the booktabs and graphicx packages."""

from collections.abc import Iterable, Iterator

from syntalex.reports.cells import numeric_columns, shown
from syntalex.reports.report import RENDERERS, Renderer, Report
from syntalex.reports.sections import Cell, Difference, Table

_ROWS_ON_A_PAGE = 36
_FLOAT = r"""\begin{table}[htbp]
\centering
\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%%
\begin{tabular}{%s}
\toprule
%s
\midrule
%s\bottomrule
\end{tabular}}
\caption{%s}
\end{table}"""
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
        needs = r"Needs \usepackage{booktabs,graphicx}."
        comments = report.title, *report.note.splitlines(), needs
        heading = "\n".join(f"% {shown(comment)}" for comment in comments)
        floats = (part for table in report.tables for part in _floats(table))
        return "\n\n".join([heading, *floats]) + "\n"


def _floats(table: Table) -> Iterator[str]:
    """A float cannot break across pages, so a long table takes several."""
    alignment = "".join("r" if numeric else "l" for numeric in numeric_columns(table))
    caption = ". ".join(filter(None, [table.title, table.note]))
    for start in range(0, max(len(table.rows), 1), _ROWS_ON_A_PAGE):
        if start:
            # LaTeX holds only a few dozen floats that wait for a page.
            yield r"\clearpage"
        rows = "".join(f"{_row(row)}\n" for row in table.rows[start : start + _ROWS_ON_A_PAGE])
        title = _escaped(f"{table.title}, continued" if start else caption)
        yield _FLOAT % (alignment, _row(table.columns), rows, title)


def _row(cells: Iterable[Cell]) -> str:
    return " & ".join(map(_escaped, cells)) + r" \\"


def _escaped(cell: Cell) -> str:
    return f"${shown(cell)}$" if isinstance(cell, Difference) else shown(cell).translate(_ESCAPES)
