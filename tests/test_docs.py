"""The examples in the README, the manual and the contributors' guide."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT

import syntalex

PAGES = "researchers systems deployment glossary tagging labelling evaluation"


def blocks(page):
    return re.findall(r"```(sh|python)\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "page",
    ["README.md", *(f"docs/{name}.md" for name in PAGES.split())],
)
def test_a_pages_examples_run(page, run, fast_model_file, tmp_path):
    for folder in ("data", "models"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(fast_model_file, tmp_path / "model.slx")
    printed = ""
    for language, code in blocks(page):
        if language == "python":
            printed += subprocess.check_output(
                [sys.executable, "-c", code], cwd=tmp_path, text=True
            )
            continue
        for program, *arguments in map(shlex.split, re.split(r" && |\n", code.strip())):
            if program == "syntalex":
                printed += run(*arguments, cwd=tmp_path).stdout
    assert printed and ("['queue']" in printed or "waited in" not in str(blocks(page)))
    for quoted in re.findall(r"```text\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL):
        assert " ".join(quoted.split()) in " ".join(printed.split())


def test_each_new_part_is_one_file(run, tmp_path):
    shutil.copytree(Path(syntalex.__file__).parent, tmp_path / "syntalex")
    guide = (ROOT / "CONTRIBUTING.md").read_text("utf-8")
    files = re.findall(r"`(syntalex/\S+\.py)`.*?```python\n(.*?)```", guide, re.DOTALL)
    assert len(files) == 5
    for name, code in files:
        (tmp_path / name).write_text(code)
    (tmp_path / "line.bars").write_text("queue|Wait in [line].\nphone|The [line] is dead.\n")
    (tmp_path / "own.toml").write_text('kind = "tempered"\nsystem = "centroid:topic+length"')
    run("train", "line.bars", "-o", "m.slx", "--config", "own.toml", cwd=tmp_path)
    run("predict", "m.slx", "line.bars", "--probabilities", "-o", "a", cwd=tmp_path)
    run("combine", "a", "a", "--method", "squares", "-o", "b", cwd=tmp_path)
    assert (
        json.loads(run("score", "b", "line.bars", "--json", cwd=tmp_path).stdout)["recall"] > 0.99
    )


def test_the_reference_names_the_whole_public_api():
    documented = re.findall(
        r"^::: .*\.(\w+)$", (ROOT / "docs/api.md").read_text("utf-8"), re.MULTILINE
    )
    assert set(syntalex.__all__) == set(documented)
    assert all(getattr(syntalex, name) for name in syntalex.__all__)


def test_the_readmes_first_command_needs_no_download(run, tmp_path):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    offline = {"SYNTALEX_DOWNLOADS": str(tmp_path / "downloads"), "HF_HUB_OFFLINE": "1"}
    commands = map(shlex.split, blocks("README.md")[0][1].split(" && "))
    done = [run(*c[1:], cwd=tmp_path, env=offline) for c in commands if c[0] == "syntalex"]
    assert "of 48 instances" in done[-1].stdout and not (tmp_path / "downloads").exists()


def test_the_manual_is_short():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    assert sum(len(page.read_text("utf-8").split()) for page in pages) <= 15_500
