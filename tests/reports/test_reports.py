import csv
import io
import json
import shutil
import subprocess
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt

import syntalex
from syntalex.core.corpus import Document, Instance
from syntalex.reports.report import Report
from syntalex.reports.sections import Difference, LinePlot, Number, PValue, ScatterPlot, Table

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
    assert all("129" in report.render(name) for name in ("markdown", "latex", "csv", "html"))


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


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.mark.slow
def test_the_page_works_in_a_browser_without_network(browser, sample_train, sample_test, tmp_path):
    text = f"{SCRIPT} a line <img src=x onerror=window.ran=1>"
    start = text.index("line")
    odd = Instance(Document(text), start, start + 4, "line.n", "odd", (f"</td>{SCRIPT}",))
    test = [*sample_test, odd, replace(odd, word=f'">{SCRIPT}', id="odder")]
    systems = {f"</text>{SCRIPT}": "nb:unigram", "svm": "svm:collocation", "tree": "tree:surface"}
    answers = {name: syntalex.train(sample_train, s).answer(test) for name, s in systems.items()}
    path = tmp_path / "report.html"
    path.write_text(syntalex.compare(answers, test).render("html"), encoding="utf-8")

    page, requests, errors = browser.new_page(offline=True), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(path.as_uri())

    def section(title):
        return page.locator("section").filter(has=page.get_by_role("heading", name=title))

    assert section("Complementarity").locator("td").count() == 9
    assert section("From Baseline to Optimal").locator("svg").is_visible()
    words = section("Words, the hardest first")
    for descending in (True, False):
        words.get_by_text("Instances", exact=True).click()
        sizes = list(map(int, words.locator("td:nth-child(2)").all_inner_texts()))
        assert len(sizes) == 5 and sizes == sorted(sizes, reverse=descending)

    words.get_by_role("link", name="line.n").click()
    error = page.locator("details[open] tr").filter(has_text="onerror")
    assert error.locator(".context").inner_text() == text
    assert error.locator("mark").inner_text() == "line"
    assert f"</td>{SCRIPT}" in page.locator("details[open] .heat").inner_text()
    assert page.evaluate("window.ran") is None and page.locator("script, img").count() == 1
    assert (requests, errors) == ([path.as_uri()], [])
