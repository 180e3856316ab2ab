"""The labelling page, through the real command and Chromium."""

import json
import re
import subprocess
import sys
from contextlib import ExitStack
from typing import NamedTuple

import psutil
import pytest
import requests
from bank_texts import GLOSSARY, sense_of, sentences
from playwright.sync_api import expect

import syntalex

pytestmark = pytest.mark.slow
expect.set_options(timeout=20_000)

SCRIPT = "<img src=x onerror=window.ran=1>"


class Server(NamedTuple):
    process: subprocess.Popen
    address: str

    def post(self, action, body=None, **headers):
        origin, _, token = self.address.partition("/#")
        headers = {"x-token": token, **headers}
        return requests.post(f"{origin}/api/{action}", json=body or {}, headers=headers, timeout=60)


@pytest.fixture
def start(tmp_path):
    """Starts the command on some texts, with the glossary unless other options are given."""
    (tmp_path / "glossary.jsonl").write_text("\n".join(map(json.dumps, GLOSSARY)))
    with ExitStack() as stack:

        def start(*options, texts=None, preset="fast"):
            rows = ({"id": f"d{n}", "text": text} for n, text in enumerate(texts or sentences()))
            (tmp_path / "texts.jsonl").write_text("\n".join(map(json.dumps, rows)))
            command = [
                sys.executable,
                "-m",
                "syntalex",
                "label",
                "texts.jsonl",
                "-o",
                "labels.jsonl",
            ]
            command += [*(options or ["--senses", "glossary.jsonl"]), "--preset", preset]
            process = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True)
            stack.enter_context(process)
            stack.callback(process.kill)
            found = (re.search(r"http://\S+", line) for line in process.stderr)
            return Server(process, next(filter(None, found))[0])

        yield start


@pytest.fixture
def visit(browser):
    """Opens a tab, which may neither raise an error nor ask another server for anything."""
    context, faults = browser.new_context(), []

    def visit(server):
        page, origin = context.new_page(), server.address.partition("#")[0]
        page.on("pageerror", faults.append)
        page.on("request", lambda r: r.url.startswith(origin) or faults.append(r.url))
        page.goto(server.address)
        page.wait_for_selector("body:not([aria-busy]) [data-key]")
        return page

    yield visit
    context.close()
    assert not faults


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_selector("body:not([aria-busy])")


def fill(page, name, definition):
    for text, key in ((name, "Tab"), (definition, "Enter")):
        page.keyboard.type(text)
        press(page, key)


def shown(page):
    return page.locator(".passage").text_content()


def label_rightly(page, times=1):
    for _ in range(times):
        press(page, "1" if sense_of(shown(page)) == "river" else "2")


@pytest.fixture
def labels(tmp_path):
    return lambda: list(map(json.loads, (tmp_path / "labels.jsonl").read_text().splitlines()))


@pytest.mark.parametrize("preset", ["fast", "contextual"])
def test_from_a_glossary_to_a_model_by_keyboard(start, visit, labels, run, tmp_path, preset):
    page = visit(server := start(preset=preset))
    expect(page.locator("mark")).to_have_text("bank")
    expect(page.locator(".sense").first).to_contain_text("the land beside a river")
    label_rightly(page, 12)
    expect(page.locator("#accuracy")).to_contain_text("100% right (21% to 100%), on 1 random draw")
    expect(page.locator(".sense.guess b")).to_have_text(sense_of(shown(page)))
    press(page, "Enter", "s", "x", "n")
    expect(page.locator(".tally")).to_contain_text("14 labelled · 1 with none of these · 2 skipped")
    assert all(row["sense"] == sense_of(row["text"]) for row in labels()[:-1])
    assert all(re.fullmatch(r"d\d+", row["document"]) for row in labels())
    press(page, "u")
    assert len(labels()) == 13
    press(page, "Control+s")
    expect(page.locator("#status")).to_have_text("Wrote labels.slx")
    model = syntalex.load(tmp_path / "labels.slx")
    assert model.predict(["Otters swam to the [bank].", "A [bank] loan."]) == ["river", "money"]
    run("evaluate", "labels.jsonl", "--preset", "fast", cwd=tmp_path)
    server.process.terminate()
    assert server.process.wait() == 0 and "Traceback" not in server.process.stderr.read()


def test_undo_shows_the_occurrence_again_and_more_context_is_a_key_away(start, visit, labels):
    texts = [f"{'Once upon a time it rained. ' * 30}\n\n{text}" for text in sentences(river=3)]
    page = visit(start(texts=texts))
    first = shown(page)
    press(page, "m")
    assert "Once upon" in shown(page) and "Once upon" not in first
    press(page, "2", "u")
    assert shown(page) == first and labels() == []
    press(page, "1", "1", "1")
    expect(page.locator("main")).to_contain_text("Nothing is left")


def test_senses_are_found_in_groups_and_edited(start, visit, labels):
    texts = list(sentences(river=30, money=20))
    page = visit(start("--words", "bank", texts=texts))
    press(page, "g")
    groups = syntalex.discover(texts, words="bank", system="fast")["words"]["bank"]["groups"]
    expect(page.locator(".group > span")).to_have_text(
        [", ".join(g["typical_words"]) for g in groups]
    )
    left_out = page.locator(".line").nth(1).text_content()
    press(page, "ArrowDown", " ", "a")
    fill(page, "shore", "land by water")
    assert len(labels()) == 29 and left_out not in [row["text"] for row in labels()]
    press(page, "ArrowRight", "a")
    fill(page, "firm", "")
    assert {(sense_of(r["text"]), r["sense"]) for r in labels()} == {
        ("river", "shore"),
        ("money", "firm"),
    }

    press(page, "l", "e")
    page.keyboard.press("Control+a")
    page.keyboard.type("river")
    page.keyboard.press("Tab")
    expect(page.locator("#status")).to_contain_text("shore is now river")
    page.get_by_label("Merge firm into").select_option("river")
    page.get_by_role("button", name="Merge").last.click()
    expect(page.locator("#status")).to_contain_text("firm is now river")
    with page.expect_response(re.compile("/api/(again|offer)")):
        page.keyboard.press("Escape")
    page.wait_for_selector("body:not([aria-busy])")
    expect(page.locator(".sense")).to_have_text([re.compile("river.*land by water.*49 labels")])
    press(page, "u")
    assert {row["sense"] for row in labels()} == {"river", "firm"}


def test_review_puts_a_wrong_label_first_and_corrects_it(start, visit, labels):
    page = visit(start())
    label_rightly(page, 5)
    wrong, is_river = shown(page), sense_of(shown(page)) == "river"
    press(page, "2" if is_river else "1")
    label_rightly(page, 14)
    press(page, "r")
    expect(page.locator(".labels li").first.locator(".passage")).to_have_text(wrong)
    expect(page.locator(".labels li").first).to_contain_text("The other labels suggest")
    press(page, "1" if is_river else "2")
    assert all(row["sense"] == sense_of(row["text"]) for row in labels())
    press(page, "/")
    page.keyboard.type("OTTERS\n")
    expect(page.locator(".labels li")).to_have_count(sum("otters" in r["text"] for r in labels()))
    press(page, "Delete")
    assert len(labels()) == 19


def test_a_kill_loses_nothing_and_the_page_says_so(start, visit, labels):
    page = visit(server := start())
    label_rightly(page, 3)
    server.process.kill()
    expect(page.locator("#alert")).to_contain_text("The server is gone")
    press(page, "1")
    assert len(labels()) == 3 and "Saved" not in page.inner_text("#status")
    page = visit(start())
    expect(page.locator(".tally")).to_contain_text("3 labelled")
    assert shown(page) not in [row["text"] for row in labels()]


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
def test_a_full_disk_refuses_a_label_and_keeps_the_others(start, visit, labels, tmp_path):
    page = visit(server := start())
    label_rightly(page, 3)
    process, size = psutil.Process(server.process.pid), (tmp_path / "labels.jsonl").stat().st_size
    process.rlimit(psutil.RLIMIT_FSIZE, (size + 20, psutil.RLIM_INFINITY))
    refused = shown(page)
    label_rightly(page)
    expect(page.locator("#alert")).to_contain_text("Not saved")
    assert len(labels()) == 3 and shown(page) == refused
    process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
    label_rightly(page)
    expect(page.locator("#alert")).to_be_hidden()
    assert labels()[-1]["text"] == refused


def test_two_tabs_get_different_occurrences(start, visit, labels):
    server = start()
    tabs = visit(server), visit(server)
    for _ in range(4):
        assert shown(tabs[0]) != shown(tabs[1])
        for tab in tabs:
            label_rightly(tab)
    assert len({row["text"] for row in labels()}) == 8


def test_only_the_page_itself_may_read_or_write(start):
    server = start()
    [listening] = [
        c for c in psutil.Process(server.process.pid).net_connections() if c.status == "LISTEN"
    ]
    assert listening.laddr.ip == "127.0.0.1"
    assert server.post("overview").json()["words"][0]["word"] == "bank"
    for headers in (
        {"x-token": ""},
        {"x-token": "é"},
        {"origin": "null"},
        {"origin": "http://localhost:1"},
        {"host": "other.invalid"},
    ):
        refused = server.post("overview", **headers)
        assert refused.status_code == 403 and "bank" not in refused.text
    page = requests.get(server.address, timeout=60)
    assert "frame-ancestors 'none'" in page.headers["content-security-policy"]
    assert server.address.partition("#")[2] not in page.text
    for action, body in [
        ("label", {}),
        ("undo", {"word": "bank", "steps": [7]}),
        ("groups", {"word": "x", "count": 0}),
    ]:
        assert server.post(action, body).status_code == 422


def test_texts_and_names_stay_text_in_a_narrow_dark_window(start, visit):
    texts = [f"{SCRIPT} ישבנו שם כל הערב הארוך על הגדה של הנהר הגדול ודיברנו על דברים חשובים"]
    texts += [
        f"{SCRIPT} בבוקר המוקדם מאוד ראינו ציפורים רבות מעל הגדה המזרחית הרחוקה ליד הכפר הישן"
    ]
    page = visit(start("--words", "הגדה", "--language", "he", texts=texts))
    page.set_viewport_size({"width": 340, "height": 700})
    page.emulate_media(color_scheme="dark")
    assert shown(page) in texts and page.locator(".passage").get_attribute("dir") == "rtl"
    press(page, "a")
    fill(page, SCRIPT, SCRIPT + "x" * 80)
    for view in "lgr":
        press(page, view)
        expect(page.locator(".sense b")).to_have_text(SCRIPT)
        assert page.evaluate("[window.ran, document.images.length]") == [None, 0]
        assert page.evaluate("document.documentElement.scrollWidth") <= 340
    ground = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert max(map(int, re.findall(r"\d+", ground))) < 50


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("t.jsonl -o l.jsonl", "--words"),
        ("t.jsonl --words bank -o l.csv", "must end in .jsonl"),
        ("t.jsonl --words bank -o t.jsonl", "also an input"),
        ("t.jsonl --words crane -o l.jsonl", "none of the words"),
        ("gone.txt --words bank -o l.jsonl", "gone.txt"),
        ("t.jsonl --words bank -o l.jsonl --model l.jsonl", "a file of its own"),
    ],
)
def test_a_mistake_gets_one_message_before_there_is_a_page(run, tmp_path, arguments, message):
    (tmp_path / "t.jsonl").write_text('{"text": "A bank."}')
    done = run("label", *arguments.split(), "--preset", "fast", cwd=tmp_path, status=2, timeout=60)
    assert message in done.stderr


def test_a_key_never_gives_another_sense_than_the_one_shown(start, visit, labels):
    page = visit(server := start())
    press(page, "1", "g")
    server.post("rename", {"word": "bank", "sense": "river", "name": "money"})
    with page.expect_response(re.compile("overview")):
        pass
    press(page, "1")
    expect(page.locator("#alert")).to_contain_text("no longer has the sense 'river'")
    assert len(labels()) == 1
