"""LaTeX tables, for the booktabs and graphicx packages."""

from collections.abc import Iterable, Iterator, Sequence

from syntalex.core.report import Cell, Difference, Report, Table
from syntalex.reports.base import RENDERERS, Renderer, numeric_columns, shown

_ROWS_ON_A_PAGE = 36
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
        comments = [
            report.title,
            *report.note.splitlines(),
            r"Needs \usepackage{booktabs,graphicx}.",
        ]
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
        rows = table.rows[start : start + _ROWS_ON_A_PAGE]
        yield _float(
            alignment, table.columns, rows, f"{table.title}, continued" if start else caption
        )


def _float(
    alignment: str, columns: Sequence[str], rows: Sequence[Sequence[Cell]], caption: str
) -> str:
    return "\n".join(
        [
            r"\begin{table}[htbp]",
            r"\centering",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{alignment}}}",
            r"\toprule",
            _row(columns),
            r"\midrule",
            *map(_row, rows),
            r"\bottomrule",
            r"\end{tabular}}",
            rf"\caption{{{_escaped(caption)}}}",
            r"\end{table}",
        ]
    )


def _row(cells: Iterable[Cell]) -> str:
    return " & ".join(map(_escaped, cells)) + r" \\"


def _escaped(cell: Cell) -> str:
    return f"${shown(cell)}$" if isinstance(cell, Difference) else shown(cell).translate(_ESCAPES)
