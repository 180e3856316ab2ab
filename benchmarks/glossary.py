"""Learning from a glossary, against peer C; and telling a sense that training lacks.

python benchmarks/glossary.py [accuracy] [labels] [wordnet] [unknown] [speed]
"""

import csv
import logging
import random
import sys
import tempfile
from functools import cache, partial
from pathlib import Path

import glossary_data as data
import numpy as np
from measure import SYNTALEX, corpora, measure, print_table
from sklearn.metrics import roc_auc_score

import syntalex

PEER = [sys.executable, Path(__file__).parent / "peers" / "sentences.py"]
ENCODERS = ("contextual", "best")
PRESETS = ("fast", "standard", *ENCODERS)
TASKS = [
    ("Senseval-3", data.senseval3, 0),
    ("Senseval-3", data.senseval3, 10),
    ("CoarseWSD-20", data.coarse_wsd, 0),
    ("UAD", partial(data.acronyms, "uad"), 0),
    ("SciAD", partial(data.acronyms, "sciad"), 0),
    ("Russian", data.russian, 10),
]


def answers(task, preset, labels, text=(), glossary=True):
    senses = task.senses if glossary is True else glossary
    options = {"senses": senses, "unlabelled": text, "language": task.language}
    return syntalex.train(labels, preset, **options).answer(task.test)


def write_files(task, folder, draws=()):
    def write(name, header, rows):
        with (folder / name).open("w", newline="", encoding="utf-8") as stream:
            csv.writer(stream).writerows([header, *rows])
        return folder / name

    def rows(corpus):
        return ([i.word, i.senses[0], i.document.text, i.start, i.end] for i in corpus)

    defined = ([*key, columns["definition"]] for key, columns in task.senses.items())
    header = ["word", "sense", "text", "start", "end"]
    return (
        write("glossary.csv", ["word", "sense", "definition"], defined),
        write("test.csv", header, rows(task.test)),
        *(write(f"labels-{n}.csv", header, rows(labels)) for n, labels in enumerate(draws)),
    )


@cache
def peer(load, count, folder):
    """Its accuracy and its seconds."""
    task, out = load(), folder / "answers.csv"
    glossary, test, *labels = write_files(task, folder, task.draws(count) if count else ())
    cost = measure([*PEER, task.language, glossary, test, out, *labels])
    columns = zip(*csv.reader(out.open(encoding="utf-8")), strict=True)
    return np.mean([task.accuracy(column[1:]) for column in columns]), cost.seconds


def mean_accuracy(task, preset, count, text=(), glossary=True):
    given = (answers(task, preset, labels, text, glossary) for labels in task.draws(count))
    return f"{np.mean([task.accuracy(each.best()) for each in given]):.1f}"


def accuracy(folder):
    def rows():
        for name, load, count in TASKS:
            task = load()
            ours = [
                " / ".join(mean_accuracy(task, preset, count, text) for text in (task.text, ()))
                for preset in ("fast", *ENCODERS)
            ]
            yield [name, count or "none", f"{peer(load, count, folder)[0]:.1f}", *ours]

    print_table(["Data", "Labels a word", "Peer C", "`fast`", "`contextual`", "`best`"], rows())


def labels(folder):
    """What definitions add, and what ones that say nothing, or the wrong thing, cost."""
    task = data.senseval3()
    texts = list(task.senses.values())
    glossaries = {
        "none": None,
        "the dictionary's": task.senses,
        '"sense 1"': {key: {"definition": f"sense {n}"} for n, key in enumerate(task.senses)},
        "other words'": dict(
            zip(task.senses, random.Random(0).sample(texts, len(texts)), strict=True)
        ),
    }
    counts = (2, 10, 50, None)
    print_table(
        ["Preset", "Definitions", *(str(count or "all") for count in counts)],
        (
            [preset, name, *(mean_accuracy(task, preset, n, (), senses) for n in counts)]
            for preset in ("fast", "contextual")
            for name, senses in glossaries.items()
        ),
    )


def wordnet(folder):
    test = syntalex.read(corpora() / "raganato" / "ALL")

    def row(preset):
        cost = measure(
            [*SYNTALEX, "train", "--senses", "wordnet", "--preset", preset, "-o", folder / "m"]
        )
        score = syntalex.score(syntalex.load(folder / "m").answer(test), test)
        return [preset, f"{100 * score.f1:.1f}", f"{cost.seconds:.1f}"]

    print_table(["Preset", "F1 on ALL", "Seconds to train"], map(row, ENCODERS))


def unknown(folder):
    coarse, senseval = (data.without_a_sense(load()) for load in (data.coarse_wsd, data.senseval3))
    russian = data.russian(with_other=True)
    tasks = coarse, senseval, (russian, [i.senses == ("other",) for i in russian.test])

    def row(preset):
        given = [answers(task, preset, task.training, glossary=None) for task, _ in tasks]
        areas = [roc_auc_score(new, a.unknown) for a, (_, new) in zip(given, tasks, strict=True)]
        sure = (given[0].confidence()[np.array(coarse[1])] >= 0.9).mean()
        return [preset, *(f"{area:.3f}" for area in areas), f"{sure:.1%}"]

    columns = ["Preset", "CoarseWSD-20", "Senseval-3", "Russian", "Confident in CoarseWSD-20"]
    print_table(columns, map(row, PRESETS))


def speed(folder):
    def row(name, load):
        theirs = peer(load, 0, folder)[1]
        glossary, test = write_files(load(), folder)
        ours = measure(
            [*SYNTALEX, "train", "--senses", glossary, "-o", folder / "m"],
            [*SYNTALEX, "predict", folder / "m", test, "-o", folder / "b.csv"],
            cache=tempfile.mkdtemp(dir=folder),
        ).seconds
        return [name, f"{theirs:.1f}", f"{ours:.1f}", f"{theirs / ours:.1f}"]

    loaders = {name: load for name, load, count in TASKS if not count}
    columns = ["Data", "Peer C, seconds", "`contextual`, seconds", "Times as fast"]
    print_table(columns, (row(name, load) for name, load in loaders.items()))

    from syntalex.wordnet.database import load_wordnet

    glosses = [gloss.partition(";")[0] for gloss in load_wordnet().glosses[:25_000]]
    with (folder / "large.csv").open("w", newline="", encoding="utf-8") as stream:
        rows = ([f"T{n // 3}X", f"s{n}", gloss] for n, gloss in enumerate(glosses))
        csv.writer(stream).writerows([["word", "sense", "definition"], *rows])
    command = [*SYNTALEX, "train", "--senses", folder / "large.csv", "-o", folder / "m"]
    print(f"\n25,000 senses: {measure(command, cache=tempfile.mkdtemp(dir=folder)).seconds:.1f} s")


if __name__ == "__main__":
    logging.getLogger("syntalex").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as scratch:
        for part in (accuracy, labels, wordnet, unknown, speed):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(Path(scratch))
