import csv
import html
import io
import json
import pickle
import shutil
import subprocess

import pytest
from markdown_it import MarkdownIt

import syntalex
from syntalex.formats.marked import marked_instance
from syntalex.reports.report import Report
from syntalex.reports.sections import (
    Diagonal,
    Difference,
    HeatMap,
    Interval,
    LinePlot,
    Number,
    Passage,
    PValue,
    ScatterPlot,
    Table,
)

SCRIPT = "<script>window.ran=1</script>"


def one_cell(text):
    return Report(text, [Table(text, [text, "n"], [[text, 1]], text)], note=text)


def test_numbers_read_alike_everywhere_but_in_csv_and_json():
    cells = [0.6789, Difference(0.012), PValue(1e-9), Number(2.5), 12345, None]
    report = Report("R", [Table("T", list("abcdef"), [cells])])
    assert report.render().splitlines()[-1].split() == ["67.9", "+1.2", "<0.001", "2.50", "12,345"]
    assert r"| 67.9 | +1.2 | \<0.001 | 2.50 | 12,345 |" in report.render("markdown")
    assert r"67.9 & $+1.2$ & \textless{}0.001" in report.render("latex")
    assert report.render("csv") == "a,b,c,d,e,f\n0.6789,0.012,1e-09,2.5,12345,\n"
    assert json.loads(report.render("json"))["T"][0]["a"] == 0.6789


def test_only_the_terminal_shortens_a_table_and_says_so():
    report = Report("R", [Table("T", ["n"], [[n] for n in range(100, 130)], brief=2)])
    assert "28 more" in report.render() and "129" not in report.render()
    assert all(
        "129" in report.render(name) for name in ("full", "markdown", "latex", "csv", "html")
    )


def test_users_text_stays_text():
    assert "\x1b" not in one_cell("a\x1b[2Jb").render()
    rows = list(csv.reader(io.StringIO(one_cell("=1+1").render("csv"))))
    assert rows == [["'=1+1", "n"], ["'=1+1", "1"]]
    latex = one_cell("[x] art%1_\n\\input{f}").render("latex")
    assert r"{[}x{]} art\%1\_ \textbackslash{}input\{f\} & 1 \\" in latex
    page = MarkdownIt("js-default", {"html": True}).render(one_cell("<b>*a*|b").render("markdown"))
    assert "<td>&lt;b&gt;*a*|b</td>" in page and "<b>" not in page


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex on the PATH")
def test_latex_compiles_with_every_row_and_column_on_a_page(tmp_path):
    odd = '[x] *a_b%1 \\input{f} ~^<>|&#$ é … "q"'
    tables = [
        Table(odd, [odd, "n"], [[odd, Difference(-0.1)], ["* b", PValue(0)]], odd),
        Table("Wide", ["a long name"] * 38, [[0.5] * 38]),
        Table("Long", ["n"], [[n] for n in range(2200)]),
        Table("Marked", ["a", "b"], [[Diagonal(3), Interval(-0.1, 0.2, signed=True)]]),
        Table("Empty", ["n"], []),
    ]
    body = Report(odd, tables).render("latex")
    start = r"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}"
    (tmp_path / "r.tex").write_text(f"{start}\n{body}\\end{{document}}", encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-draftmode", "r.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert done.returncode == 0, done.stdout[-1000:]
    assert b"Overfull" not in done.stdout and b"too large" not in done.stdout
    assert body.count(r"\\") == sum(len(t.rows) for t in tables) + body.count(r"\toprule")


def test_plots_draw_any_label_as_text_and_the_same_each_time():
    series = {f"_{SCRIPT}": [(1, 0.5), (20, 0.7)], "$x^$ 行": [(2, 0.6)]}
    plots = [LinePlot("L", "x", "y", series), ScatterPlot("S", "x", "y", series, logarithmic=True)]
    shown = Report("R", plots)._repr_html_()
    assert shown.count("_&lt;script&gt;") == shown.count("$x^$ 行") == 2
    assert "<script" not in shown and "<html" not in shown and "http" not in shown
    assert shown == Report("R", plots)._repr_html_()


def test_the_terminal_names_the_tables_that_it_leaves_out():
    main = Table("Main", ["a", "aside"], [[1, 2]], minor=["aside"], fine_print="How it is made.")
    report = Report("R", [main, Table("Extra", ["n"], [[77]], brief=0)])
    assert "--full adds: Extra." in report.render()
    for text in ("aside", "How it is made.", "77"):
        assert text not in report.render() and text in report.render("full")


@pytest.mark.parametrize("format", ["text", "full", "markdown", "html"])
def test_a_report_opens_with_sentences_and_caveats_and_ends_with_its_signature(format):
    report = Report("R", [Table("Figures", ["n"], [[1]])], summary=["It won."], signature="v1")
    text = report.with_caveats(["Two were skipped"], {"Data": "my.csv"}).render(format)
    places = [text.index(part) for part in ("my.csv", "It won.", "Two were", "Figures", "v1")]
    assert places == sorted(places) and not report.caveats


def test_intervals_and_the_diagonal_in_each_format():
    report = Report("", [Table("T", ["i", "d"], [[Interval(-0.02, 0.1, True), Diagonal(7)]])])
    assert report.render().splitlines()[-1] == "-2.0 to +10.0  [7]"
    assert "| -2.0 to +10.0 | **7** |" in report.render("markdown")
    assert r"$-2.0$ to $+10.0$ & \textbf{7}" in report.render("latex")
    assert report.render("csv") == "i from,i to,d\n-0.02,0.1,7\n"


@pytest.mark.parametrize(
    ("text", "left", "right"),
    [
        ("in a [line] now", "in a ", " now"),
        ("we all stood in a [line] for ten long hours", "… in a ", " for ten …"),
        (
            "一二三四五六七八九十百[行]一二三四五六七八九十百",
            "… 二三四五六七八九十百",
            "一二三四五六七八九十 …",
        ),
    ],
)
def test_a_cut_context_shows_that_it_is_cut(text, left, right):
    passage = Passage.around(marked_instance(text, "1", "w"), 10)
    assert (passage.left, passage.right) == (left, right)


def test_a_report_is_plain_data_and_can_be_pickled(sample_train):
    report = syntalex.evaluate(sample_train, ["majority", "nb:surface"], folds=2)
    again = pickle.loads(pickle.dumps(report))
    assert json.loads(json.dumps(again.data)) == json.loads(report.render("json"))
    assert again.render("full") == report.render("full")


@pytest.mark.slow
def test_figures_are_pdf_files_under_safe_and_distinct_names(tmp_path, pdf_text, caplog):
    sections = [
        LinePlot("../Up/$x^$", "Size", "y", {"$x^$": [(1, 0.5), (2, 0.6)]}),
        HeatMap("up x", ["", "ours", "行"], [["ours", None, 0.125], ["行", 0.125, None]]),
        Table("No figure", ["n"], [[1]]),
    ]
    line, heat = Report("R", sections).save_figures(tmp_path / "new")
    assert [line, heat] == [tmp_path / "new" / name for name in ("up-x.pdf", "up-x-2.pdf")]
    assert "$x^$" in pdf_text(line) and pdf_text(heat).count("12.5") == 2
    assert "lacks letters of 'up-x-2.pdf'" in caplog.text


def test_the_command_writes_figures_and_refuses_a_file_for_them(run, sample, tmp_path):
    asking = "evaluate", sample / "train.xml", "--system", "nb:surface", "--system", "majority"
    done = run(*asking, "--learning-curve", "--figures", tmp_path / "figures")
    names = ["agreement", "complementarity", "learning-curve", "what-combining-gains"]
    assert sorted(path.stem for path in (tmp_path / "figures").glob("*.pdf")) == names
    assert "Wrote 4 figures" in done.stderr and "Wrote" not in done.stdout
    done = run(*asking, "--figures", tmp_path / "figures" / "agreement.pdf", status=2)
    assert "is a file; name a folder" in done.stderr
    assert "no plots" in run("inspect", sample / "train.xml", "--figures", tmp_path).stderr


@pytest.mark.parametrize(
    "command", [["inspect"], ["audit", "--preset", "fast"], ["evaluate", "--preset", "fast"]]
)
def test_what_went_to_stderr_is_in_any_report_with_the_datas_names(run, sample, tmp_path, command):
    key, page = tmp_path / "short.key", tmp_path / "page.html"
    key.write_text("".join((sample / "test.key").read_text().splitlines(True)[1:]))
    senses = tmp_path / "senses.csv"
    senses.write_bytes(b"sense,definition\nqueue,caf\xe9\n")
    reading = "--key", key, "--senses", senses, "--encoding", "utf-8"
    done = run(*command, sample / "test.xml", *reading, "--html", page)
    assert "lacks 1 instance" in done.stderr and "1 character not in utf-8" in done.stderr
    printed, written = " ".join(done.stdout.split()), html.unescape(page.read_text("utf-8"))
    for text in (*done.stderr.splitlines(), f"Data: {sample / 'test.xml'}; Key: {key}"):
        assert text in printed and text in written
