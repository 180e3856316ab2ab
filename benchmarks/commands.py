"""Each command and its Python call, on a small input and a large one, with the preset `fast`.

python benchmarks/commands.py [COMMAND...]
"""

import csv
import os
import random
import sys
import tempfile
from itertools import product
from pathlib import Path

from measure import SYNTALEX, corpora, measure, print_table

import syntalex

SMALL, LARGE, ROWS_PER_WORD = 50, 50_000, 500
# Each command's arguments, and the same work in Python. Later ones read what earlier ones wrote.
JOBS = {
    "inspect": ("t.csv", "inspect(read('t.csv')).render()"),
    "convert": ("t.csv -o out.jsonl", "write(stream('t.csv'), 'out.jsonl')"),
    "train": ("t.csv --preset fast -o m.slx", "train(read('t.csv'), 'fast').save('m.slx')"),
    "predict": (
        "m.slx t.csv --probabilities -o a.answers --format senseval",
        "load('m.slx').answer(stream('t.csv'))",
    ),
    "score": ("a.answers t.csv", "score(read_answers('a.answers'), 't.csv')"),
    "combine": (
        "a.answers b.answers -o c.answers",
        "combine([read_answers('a.answers'), read_answers('b.answers')])",
    ),
    "compare": (
        "a.answers b.answers --key t.csv",
        "compare(['a.answers', 'b.answers'], 't.csv').render()",
    ),
    "tag": ("m.slx t.txt -o tags.jsonl", "list(Tagger(load('m.slx')).tag(open('t.txt')))"),
    "explain": ("m.slx", "explain(load('m.slx')).render()"),
    "evaluate": ("t.csv --preset fast", "evaluate(read('t.csv'), 'fast').render()"),
    "audit": ("t.csv --preset fast", "audit(read('t.csv'), 'fast').render()"),
    "suggest": ("m.slx t.txt -o next.csv", "suggest(load('m.slx'), 't.txt')"),
    "discover": ("t.csv --preset fast", "discover('t.csv', system='fast').render()"),
    "export-arff": (
        "t.csv --features unigram -o arff",
        "export_arff(read('t.csv'), 'unigram', 'more')",
    ),
    "train-predictor": (
        "t.csv --config pick.toml -o oe.toml",
        "train_predictor(read('t.csv'), 'pick.toml')",
    ),
    "thesaurus": ("english.txt --min-count 1 -o thesaurus.tsv", None),
    "rank-senses": (
        "english.txt --method overlap",
        "rank_senses([Path('english.txt')], methods=['overlap']).render()",
    ),
}
PICK = 'kind = "select"\nmembers = ["nb:unigram", "ridge:nearby"]\nfolds = 5\n'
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
            word, sense = words[row % max(rows // ROWS_PER_WORD, 10)], pick.randrange(3)
            cues = pick.choices(vocabulary[50 * sense : 50 * sense + 50], k=2)
            left, right = (" ".join([*pick.choices(vocabulary, k=11), cue]) for cue in cues)
            writer.writerow([row, word, f"{left} [{word}], {right}.", f"{word}{sense}"])
            text.write(f"{left} {word}, {right}.\n\n")


def prepare(folder: Path, rows: int) -> None:
    generate(folder, rows)
    os.chdir(folder)
    english = syntalex.stream(corpora() / "coarsewsd-20", part="test")
    texts = (i.document.text for _, i in zip(range(max(rows // 10, SMALL)), english, strict=False))
    Path("english.txt").write_text("\n\n".join(texts), "utf-8")
    Path("pick.toml").write_text(PICK)
    measure(
        [*SYNTALEX, "train", "t.csv", "--system", "nb:nearby", "-o", "m.slx"],
        [*SYNTALEX, "predict", "m.slx", "t.csv", "--format", "senseval", "-o", "b.answers"],
    )


def costs(name: str, folder: Path) -> tuple[str, str]:
    """The seconds of the command and of the call, each in a new process; and the peak memory."""
    os.chdir(folder)
    arguments, call = JOBS[name]
    command = measure([*SYNTALEX, name, *arguments.split()], cache=tempfile.mkdtemp(dir=folder))
    seconds = [command.seconds]
    if call:
        names = ", ".join(n for n in syntalex.__all__ if f"{n}(" in call)
        code = f"from pathlib import Path; from syntalex import {names}; {call}"
        seconds.append(
            measure([sys.executable, "-c", code], cache=tempfile.mkdtemp(dir=folder)).seconds
        )
    return " / ".join(f"{s:.1f}" for s in seconds), f"{command.megabytes:.0f}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        prepare(Path(small), SMALL)
        prepare(Path(large), LARGE)
        print_table(
            ["Command", f"{SMALL} rows", f"{LARGE:,} rows", "Peak MB"],
            (
                [f"`{n}`", costs(n, Path(small))[0], *costs(n, Path(large))]
                for n in sys.argv[1:] or JOBS
            ),
        )
