"""Time reading, and each command that takes a table, on generated tables.

    python benchmarks/tables.py [--rows 50 500000] [--preset fast] [--only-reading]

Every sentence is different. Times are CPU seconds, with those of any workers.
"""

import argparse
import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

import syntalex

ROWS_PER_WORD = 500
# Writing a workbook is slow, so it gets a sample.
MOST_XLSX_ROWS = 20_000
SYLLABLES = [a + b for a, b in product("bdfgklmnprstvz", "aeiou")]


def generate(folder: Path, rows: int) -> None:
    """A table with marked targets and three senses a word, and the same as running text."""
    pick = random.Random(0)
    vocabulary = ["".join(pick.choices(SYLLABLES, k=pick.randint(1, 3))) for _ in range(20_000)]
    vocabulary += ["the", "of", "and", "to", "with"] * 1000
    words = ["".join(its) + "x" for its in product(SYLLABLES, repeat=2)]
    with open(folder / "t.csv", "w", newline="") as table, open(folder / "t.txt", "w") as text:
        writer = csv.writer(table)
        writer.writerow(["id", "word", "text", "sense"])
        for row in range(rows):
            word, sense = words[row // ROWS_PER_WORD % len(words)], pick.randrange(3)
            cues = pick.choices(vocabulary[50 * sense : 50 * sense + 50], k=2)
            left, right = (" ".join([*pick.choices(vocabulary, k=11), cue]) for cue in cues)
            writer.writerow([row, word, f"{left} [{word}], {right}.", f"{word}{sense}"])
            text.write(f"{left} {word}, {right}.\n\n")


def time_reading(folder: Path, rows: int) -> None:
    table = folder / "t.csv"
    for name in ("offsets.tsv", "offsets.jsonl", "offsets.xlsx"):
        most = MOST_XLSX_ROWS if name.endswith("xlsx") else rows
        sample = (i for _, i in zip(range(most), syntalex.stream(table), strict=False))
        syntalex.write(sample, folder / name)
    for path in (table, *sorted(folder.glob("offsets.*"))):
        start = time.process_time()
        count = sum(1 for _ in syntalex.stream(path))
        seconds, megabytes = time.process_time() - start, path.stat().st_size / 1e6
        print(
            f"  read {path.name:14} {megabytes / seconds:5.1f} MB/s {count / seconds:8,.0f} rows/s",
            flush=True,
        )


def time_commands(folder: Path, preset: str) -> None:
    for command in (
        "inspect t.csv",
        "convert t.csv -o out.jsonl",
        f"train t.csv --preset {preset} -o m.slx",
        "predict m.slx t.csv -o out.csv",
        "score out.csv t.csv",
        "suggest m.slx t.txt -o next.csv",
        "tag m.slx t.txt -o tags.jsonl",
        f"audit t.csv --preset {preset}",
    ):
        arguments = [sys.executable, "-m", "syntalex", *command.split()]
        with tempfile.TemporaryFile("w+") as notes:
            child = subprocess.Popen(arguments, cwd=folder, stdout=subprocess.DEVNULL, stderr=notes)
            _, status, usage = os.wait4(child.pid, 0)
            if status:
                notes.seek(0)
                sys.exit(f"{command} failed: {notes.read()}")
        seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
        print(f"  {command.split()[0]:8} {seconds:7.1f} s {megabytes:7,.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[50, 500_000])
    parser.add_argument("--preset", default="fast")
    parser.add_argument("--only-reading", action="store_true")
    arguments = parser.parse_args()
    for rows in arguments.rows:
        with tempfile.TemporaryDirectory() as name:
            generate(folder := Path(name), rows)
            print(f"{rows:,} rows, {(folder / 't.csv').stat().st_size / 1e6:.1f} MB")
            if not arguments.only_reading:
                time_commands(folder, arguments.preset)
            time_reading(folder, rows)


if __name__ == "__main__":
    main()
