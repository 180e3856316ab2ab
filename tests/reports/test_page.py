"""The HTML page, in a real browser."""

import csv
import io
import random
import re
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

import syntalex
from syntalex.core.corpus import Document, Instance
from syntalex.reports.report import Report
from syntalex.reports.sections import (
    Diagonal,
    Difference,
    HeatMap,
    Interval,
    LinePlot,
    Passage,
    PValue,
    Table,
)

pytestmark = pytest.mark.slow

SCRIPT = "<script>window.ran=1</script>"
SYSTEMS = 37
PAIRS = SYSTEMS * (SYSTEMS - 1) // 2


@pytest.fixture
def show(browser, tmp_path):
    """Open a report offline. It must raise no error, and ask for nothing else."""
    path, pages, requests, errors = tmp_path / "report.html", [], set(), []

    def show(report, width=1280, **options):
        path.write_text(report.render("html"), encoding="utf-8")
        page = browser.new_page(offline=True, viewport={"width": width, "height": 700}, **options)
        page.on("request", lambda request: requests.add(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(path.as_uri())
        pages.append(page)
        return page

    yield show
    for page in pages:
        page.close()
    assert (requests, errors) == ({path.as_uri()}, [])


@pytest.fixture(scope="module")
def many():
    """As many systems as Senseval-2 had, on twenty words."""
    rng, ids = random.Random(0), [str(number) for number in range(200)]
    words = [f"word{number % 20}" for number in range(200)]
    key = syntalex.Key(ids, words, [("a",)] * 200)

    def answers(skill):
        rows = [{"a" if rng.random() < skill else rng.choice("bc"): 1.0} for _ in ids]
        return syntalex.Answers.from_rows(ids, words, rows)

    return syntalex.compare({f"system{n}": answers(0.05 + n / 45) for n in range(SYSTEMS)}, key)


def section(page, title):
    heading = page.get_by_role("heading", name=title, exact=True, level=2)
    return page.locator("section").filter(has=heading)


def column(table, number):
    return table.locator(f"tbody td:nth-child({number})").all_text_contents()


def downloaded(page, title, format):
    with page.expect_download() as event:
        page.get_by_label(f"Download {title} as {format}", exact=True).first.click()
    return event.value.suggested_filename, event.value.path().read_text("utf-8")


def test_users_text_stays_text(show, sample_train, sample_test):
    text = f"{SCRIPT} a line <img src=x onerror=window.ran=1>"
    start = text.index("line")
    odd = Instance(Document(text), start, start + 4, "line.n", "odd", (f"</td>{SCRIPT}",))
    test = [*sample_test, odd, replace(odd, word=f'">{SCRIPT}', id="odder")]
    systems = {f"</text>{SCRIPT}": "nb:unigram", "svm": "svm:collocation", "tree": "tree:surface"}
    answers = {name: syntalex.train(sample_train, s).answer(test) for name, s in systems.items()}
    senses = {("line.n", "queue"): {"definition": f'" onclick="x">{SCRIPT}'}}
    page = show(syntalex.compare(answers, test, senses=senses))

    assert f"</text>{SCRIPT}" in page.locator(".summary").inner_text()
    assert section(page, "Complementarity").locator("td").count() == 9
    section(page, "Words, the hardest first").get_by_role("link", name="line.n").click()
    error = page.locator("details[open] tr").filter(has_text="onerror")
    assert error.locator(".context").text_content().strip() == text
    assert error.locator("mark").text_content() == "line"
    matrix = page.locator("details[open] .heat")
    assert f"</td>{SCRIPT}" in matrix.inner_text()
    name = matrix.get_by_role("rowheader", name="queue")
    assert name.get_attribute("title") == senses["line.n", "queue"]["definition"]
    assert matrix.locator(".diagonal").count() == matrix.locator("tbody tr").count()
    assert page.evaluate("window.ran") is None and page.locator("script, img").count() == 1


def test_print_has_every_row_in_colour(show, many, pdf_text, tmp_path):
    show(many, color_scheme="dark").pdf(path=tmp_path / "r.pdf", format="A4")
    text = pdf_text(tmp_path / "r.pdf")

    def between(title, following):
        return re.search(rf"^\s*{title}$(.*?)^\s*{following}$", text, re.M | re.S)[1]

    accuracy = between("Accuracy", "Complementarity")
    assert len(re.findall(r"system\d+ +[\d.]+ +[\d.]+ to", accuracy)) == SYSTEMS
    pairs = between("Pairs", "Differences between systems")
    assert len(set(re.findall(r"(system\d+) +(system\d+) .* to .* <?\d\.\d{3}", pairs))) == PAIRS
    kappas = re.findall(r"\d\.\d\d", between("Agreement", "What combining gains"))
    assert len(kappas) == 2 * PAIRS

    [sheet] = [n for n, own in enumerate(text.split("\f"), 1) if "What each pair could" in own]
    command = ["pdftoppm", "-r", "40", "-f", str(sheet), "-l", str(sheet), tmp_path / "r.pdf"]
    pixels = subprocess.check_output(command).split(b"\n", 3)[3]
    red, _, blue = np.frombuffer(pixels, np.uint8).reshape(-1, 3).T.astype(int)
    assert (blue - red > 40).mean() > 0.05 and (red == 255).mean() > 0.3


def test_a_table_downloads_as_the_command_prints_it(show):
    odd = '=1+1, "[x]" 5%_\\input{f} $& %s 行'
    cells = [Difference(-0.012), Interval(-0.02, 0.1, True), PValue(1e-9), 1234, None]
    rows = [[f"{odd}{n}", *cells, Passage("-a ", "b", " c")] for n in range(40)]
    tables = [
        Table(f"../{odd}", [odd, *"abcdef"], rows, odd),
        HeatMap("Map", ["Gold", "-x", "y"], [["-x", Diagonal(2), 0], ["y", 1, Diagonal(0)]]),
    ]
    page = show(Report("R", tables))
    for table in tables:
        name, text = downloaded(page, table.title, "CSV")
        assert re.fullmatch(r"[\w-]+\.csv", name) and text == Report("", [table]).render("csv")
        assert downloaded(page, table.title, "LaTeX")[1] == Report("", [table]).render("latex")


def test_plots_and_maps_download_as_valid_svg(show):
    name = f"{SCRIPT} & 行\uffff"
    plot = LinePlot("Line", "x", "y", {name: [(1, 0.5), (2, 0.6)]})
    heat = HeatMap("Map", ["", name], [[name, 0.125]])
    page = show(Report("R", [plot, heat]), color_scheme="dark")
    for title in ("Line", "Map"):
        file, text = downloaded(page, title, "SVG")
        root = ElementTree.fromstring(text)
        assert (file, root.tag) == (f"{title.lower()}.svg", "{http://www.w3.org/2000/svg}svg")
        assert name[:-1] in "".join(root.itertext()) and "var(" not in text


def test_a_copied_map_has_its_headings_over_its_columns(show):
    rows = [["one", None, 0.1, 0], ["two", 0.2, None, Diagonal(3)]]
    report = Report("R", [HeatMap("Map", ["System", "a", "b", "c"], rows)])
    page = show(report, permissions=["clipboard-read"])
    page.evaluate("getSelection().selectAllChildren(document.querySelector('.frame'))")
    page.keyboard.press("ControlOrMeta+C")
    copied = page.evaluate("navigator.clipboard.readText()").strip("\n")
    assert [line.split("\t") for line in copied.splitlines()] == [
        ["System", "a", "b", "c"],
        ["one", "", "10.0", "0"],
        ["two", "20.0", "", "3"],
    ]


def test_the_filter_gives_one_systems_pairs_or_one_word(show, many):
    page = show(many)
    pairs = section(page, "Pairs")
    pairs.get_by_label("Filter Pairs").fill("system1")
    assert f"{SYSTEMS - 1} of {PAIRS} rows" in pairs.locator("output").inner_text()
    _, *rows = csv.reader(io.StringIO(downloaded(page, "Pairs", "CSV")[1]))
    assert len(rows) == SYSTEMS - 1 and all("system1" in row[:2] for row in rows)
    pairs.get_by_label("Filter Pairs").fill("system1 system20")
    assert (column(pairs, 1), column(pairs, 2)) == (["system1"], ["system20"])
    pairs.get_by_label("Filter Pairs").fill("")
    assert len(column(pairs, 1)) == PAIRS
    by_word = section(page, "Pairs by word")
    by_word.get_by_label("Filter Pairs by word").fill("Word1")
    assert set(column(by_word, 1)) == {"word1"}


def test_numbers_and_intervals_sort_as_numbers_by_keyboard(show):
    lows = {"a": 0.09, "b": -0.2, "c": 0.1, "d": -0.03}
    rows = [
        [name, Interval(low, 0.5, True), 1000 * n] for n, (name, low) in enumerate(lows.items())
    ]
    page = show(Report("R", [Table("T", ["Name", "Interval", "Count"], [["e", None, 200], *rows])]))
    for title, orders in {"Interval": ["cadbe", "bdace"], "Count": ["dcbea", "aebcd"]}.items():
        heading, signs = page.get_by_role("columnheader", name=title), set()
        for order, state in zip(["", *orders], [None, "descending", "ascending"], strict=True):
            if order:
                heading.press("Enter" if state == "descending" else "Space")
                assert "".join(column(page, 1)) == order
            assert heading.get_attribute("aria-sort") == state
            signs.add(heading.evaluate("h => getComputedStyle(h, '::after').content"))
        assert len(signs) == 3


@pytest.mark.parametrize("width", [1280, 420])
def test_the_wheel_moves_the_page_while_headings_and_names_stay(show, many, width):
    page = show(many, width)
    pairs = section(page, "Pairs")
    assert pairs.locator("tbody tr:visible").count() == 15
    pairs.get_by_role("button", name=f"Show all {PAIRS} rows").click()
    frame, row = pairs.locator(".frame"), pairs.locator("tbody tr").nth(60)
    row.locator("td").first.hover()
    before = page.evaluate("scrollY")
    page.mouse.wheel(0, 100)
    page.wait_for_function(f"() => scrollY === {before + 100}")
    frame.evaluate("frame => frame.scrollLeft = 5000")
    head = pairs.locator("thead").element_handle()
    page.wait_for_function("head => Math.abs(head.getBoundingClientRect().top) < 2", arg=head)
    a, b, last = (row.locator("td").nth(n).bounding_box() for n in (0, 1, -1))
    assert 0 < a["x"] < b["x"] and b["x"] + b["width"] < last["x"] <= width - last["width"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("way_back", ["button", "key"])
def test_an_open_word_leads_back_to_its_place(show, many, way_back):
    page = show(many, 420)
    link = section(page, "Words, the hardest first").get_by_role("link").nth(9)
    link.press("Enter")
    summary = page.locator("details[open] summary")
    assert summary.inner_text() == link.inner_text() and 0 <= summary.bounding_box()["y"] < 700
    if way_back == "key":
        page.keyboard.press("Escape")
    else:
        page.get_by_role("button", name="Back to the list").last.click()
    assert page.locator("details[open]").count() == 0 and 0 < link.bounding_box()["y"] < 700
    assert link.evaluate("link => link === document.activeElement")


LOWEST_CONTRAST = """() => {
  const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const linear = (c) => (c <= 10 ? c / 3294.6 : ((c / 255 + 0.055) / 1.055) ** 2.4);
  const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
  const behind = (node) => {
    const colour = channels(getComputedStyle(node).backgroundColor);
    return colour[3] === 0 ? behind(node.parentElement) : colour;
  };
  const texts = [...document.querySelectorAll("main :not(style, .nil)")].filter((node) =>
    [...node.childNodes].some((c) => c.nodeType === 3 && c.data.trim()) && node.checkVisibility());
  return Math.min(...texts.map((node) => {
    const style = getComputedStyle(node);
    const ink = channels(node.matches("text") ? style.fill : style.color);
    const ratio = light(ink) / light(behind(node));
    return Math.max(ratio, 1 / ratio);
  }));
}"""


@pytest.mark.parametrize(("scheme", "paper"), [("light", "255, 255, 255"), ("dark", "20, 24, 31")])
def test_all_text_has_readable_contrast(show, many, scheme, paper):
    ramp = HeatMap("Ramp", ["", *"abcdefghi"], [["x", *range(1, 10)]])
    marked = Table("Marked", ["Context"], [[Passage("a ", "b", " c")]])
    report = Report("R", [*many.sections, ramp, marked], summary=many.summary, signature="v")
    page = show(report.with_caveats(["Mind this"]), color_scheme=scheme)
    assert paper in page.locator(".syntalex").evaluate("e => getComputedStyle(e).backgroundColor")
    assert page.evaluate(LOWEST_CONTRAST) >= 4.5
