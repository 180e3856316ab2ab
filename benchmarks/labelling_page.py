"""How soon the labelling page shows its first occurrence, and the next after a key, in Chromium.

python benchmarks/labelling_page.py
"""

import os
import random
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from measure import SYNTALEX, corpora, print_table
from playwright.sync_api import sync_playwright

import syntalex

OCCURRENCES, KEYS, SECONDS_A_KEY = 100_000, 100, 0.25
# From the key to the frame after the one in which the next occurrence is on the page.
PRESS = """key => new Promise(done => {
  const shown = () => document.querySelector("[data-key]")?.dataset.key;
  const before = shown(), start = performance.now();
  const watcher = new MutationObserver(() => {
    if (!shown() || shown() === before) return;
    watcher.disconnect();
    requestAnimationFrame(() => done(performance.now() - start));
  });
  watcher.observe(document.body, {childList: true, subtree: true});
  document.body.dispatchEvent(new KeyboardEvent("keydown", {key, code: key, bubbles: true}));
})"""


def write_text(corpus, path):
    """Each line joins the start of one sentence to the end of another, so that all differ."""
    rng, words = random.Random(0), list(corpus.words.values())
    pairs = (corpus[rng.choices(rng.choice(words), k=2)] for _ in range(OCCURRENCES))
    path.write_text("".join(f"{a.left}{a.target}{b.right}\n" for a, b in pairs), "utf-8")


def timed(browser, words, scratch):
    corpus = syntalex.read(corpora() / "coarsewsd-20", part="train", words=words)
    write_text(corpus, scratch / "text.txt")
    command = [*SYNTALEX, "label", "text.txt", "--lines", "-o", "labels.jsonl", "--no-browser"]
    command += [
        "--senses",
        corpora() / "coarsewsd-20.senses.csv",
        "--words",
        ",".join(corpus.words),
    ]
    env, page = {**os.environ, "SYNTALEX_CACHE": str(scratch)}, browser.new_page()
    start = time.perf_counter()
    with subprocess.Popen(
        command, cwd=scratch, env=env, stderr=subprocess.PIPE, text=True
    ) as server:
        page.goto(next(m[0] for line in server.stderr if (m := re.search(r"http://\S+", line))))
        page.wait_for_selector("[data-key]")
        first, waits = time.perf_counter() - start, []
        for _ in range(KEYS):
            time.sleep(SECONDS_A_KEY)
            waits.append(page.evaluate(PRESS, "Enter"))
        server.terminate()
    page.close()
    return len(corpus.words), f"{first:.1f}", *(f"{w:.0f}" for w in np.percentile(waits, [50, 95]))


def rows(browser):
    for words in (["bank"], None):
        with tempfile.TemporaryDirectory() as scratch:
            yield timed(browser, words, Path(scratch))


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        print_table(
            ["Words", "First occurrence, s", "Next, median ms", "95th percentile"], rows(chromium)
        )
