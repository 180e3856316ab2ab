"""LaTeX tables, for the booktabs and graphicx packages."""

from collections.abc import Iterable, Iterator

from syntalex.reports.cells import numeric_columns, shown
from syntalex.reports.opening import opening
from syntalex.reports.report import RENDERERS, Renderer, Report
from syntalex.reports.sections import Cell, Diagonal, Passage, Table

_ROWS_ON_A_PAGE = 36
_NEEDS = r"Needs \usepackage{booktabs,graphicx}."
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
#: What the page needs to write a table the same way.
RULES = {"float": _FLOAT, "rows": _ROWS_ON_A_PAGE, "needs": _NEEDS, "escapes": _ESCAPES}


@RENDERERS.register("latex")
class Latex(Renderer):
    def render(self, report: Report) -> str:
        comments = (
            report.title,
            *(line for lines in opening(report) for line in lines),
            report.signature,
            _NEEDS,
        )
        heading = "\n".join(f"% {shown(comment)}" for comment in comments if comment)
        floats = (part for table in report.tables for part in _floats(table))
        return "\n\n".join([heading, *floats]) + "\n"


def _floats(table: Table) -> Iterator[str]:
    """A float cannot break across pages, so a long table takes several."""
    alignment = "".join("r" if numeric else "l" for numeric in numeric_columns(table))
    caption = ". ".join(filter(None, [table.title, table.full_note]))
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
    text = shown(cell)
    if isinstance(cell, Diagonal):
        return rf"\textbf{{{text}}}"
    # A sign is a minus or a plus only in mathematics.
    if not isinstance(cell, str | Passage) and text.startswith(("+", "-")):
        return " to ".join(f"${end}$" for end in text.split(" to "))
    return text.translate(_ESCAPES)
