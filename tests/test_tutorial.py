"""The tutorial's own commands and code, run in order as a reader would."""

import csv
import json
import re
import shlex
import shutil
import subprocess
import sys


def fill_in(path):
    with open(path, newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    with open(path, "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(row | {"sense": row["suggested_sense"]} for row in rows)


def test_the_tutorial(run, sample, tmp_path):
    folder = shutil.copytree(sample / "tutorial", tmp_path / "tutorial")
    page = (sample.parent / "docs" / "engineers.md").read_text("utf-8")
    done = {}
    for line in "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL)).splitlines():
        _, command, *arguments = shlex.split(line)
        done.setdefault(command, []).append(run(command, *arguments, cwd=folder))
        if command == "audit":
            table = folder / "labelled.csv"
            table.write_text(table.read_text().replace("rock band.,fish", "rock band.,music"))
        if command == "suggest":
            fill_in(folder / "next.csv")

    assert re.search(r"line 22 +bass +fish .* music .*He plays", done["audit"][0].stdout)
    assert "lead: metal" in done["predict"][0].stdout
    assert "from 67 examples" in done["train"][1].stderr
    with open(folder / "answered.csv", encoding="utf-8") as file:
        said = [(row["desk"], row["pronunciation"]) for row in csv.DictReader(file)]
    assert said == [("outdoors", "bæs"), ("arts", "beɪs"), ("health", "lɛd"), ("sport", "liːd")]
    tags = map(json.loads, (folder / "tags.jsonl").read_text("utf-8").splitlines())
    assert [tag["sense"] for tag in tags][:4] == ["fish", "advantage", "music", "metal"]

    [code] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    command = [sys.executable, "-X", "utf8", "-c", code]
    printed = subprocess.check_output(command, cwd=folder, encoding="utf-8")
    assert f"This prints `{printed.strip()}`." in page
