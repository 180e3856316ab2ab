"""Time and memory as the data grows. Every generated text is different.

python benchmarks/scale.py [million] [senseval2] [one-word]
"""

import random
import re
import sys
import tempfile
from itertools import accumulate, product
from pathlib import Path

from measure import SENSEVAL2_TEST, SENSEVAL2_TRAIN, SYNTALEX, corpora, measure, print_table

SYLLABLES = [a + b for a, b in product("bdfgklmnprstvz", "aeiou")]
VOCABULARY = 50_000
SENSES = 4


def generate(folder, instances, words):
    """Sentences of 25 words by Zipf's law, with the words interleaved, as a table and as text."""
    pick = random.Random(0)
    vocabulary = ["the", "of", "and", "to"]
    vocabulary += [
        "".join(pick.choices(SYLLABLES, k=pick.randint(1, 4))) for _ in range(VOCABULARY)
    ]
    weights = list(accumulate(1 / rank for rank in range(1, len(vocabulary) + 1)))
    targets = ["".join(its) + "x" for its in product(SYLLABLES, repeat=2)][:words]
    with open(folder / "data.csv", "w") as table, open(folder / "text.txt", "w") as text:
        table.write("word,sense,text\n")
        for number in range(instances):
            word, sense = targets[number % words], pick.randrange(SENSES)
            tokens = pick.choices(vocabulary, cum_weights=weights, k=24)
            tokens[pick.randrange(24)] = vocabulary[100 + 30 * sense + pick.randrange(40)]
            left, right = " ".join(tokens[:12]), " ".join(tokens[12:])
            table.write(f"{word},{word}{sense},{left} [{word}] {right}.\n")
            text.write(f"{left} {word} {right}.\n\n")


def multiplied(source, target, times):
    """Senseval-2 with each instance `times` over, each copy with a new word near its target."""
    head, *instances = re.split(r"(?=<instance )", source.read_text("latin-1"))
    with open(target, "w", encoding="latin-1") as file:
        file.write(head)
        for number, piece in enumerate(instances):
            instance, closing, rest = piece.partition("</instance>")
            for copy in range(times):
                renamed = instance.replace(' id="', f' id="{copy}', 1)
                file.write(renamed.replace("<head", f"w{number}x{copy} <head", 1) + closing)
            file.write(rest)


def cells(cost):
    return f"{cost.seconds:.1f} s, {cost.megabytes:,.0f} MB"


def million(scratch):
    def rows():
        data, largest = scratch / "data.csv", scratch / "1000000.slx"
        # Both sizes are answered by the larger model, so that only the input differs.
        for instances in (1_000_000, 100_000):
            generate(scratch, instances, 1000)
            model = scratch / f"{instances}.slx"
            yield [
                f"{instances:,}",
                cells(measure([*SYNTALEX, "train", data, "-o", model, "--preset", "fast"])),
                cells(measure([*SYNTALEX, "predict", largest, data, "--format", "jsonl"])),
                cells(measure([*SYNTALEX, "tag", largest, scratch / "text.txt"])),
                f"{model.stat().st_size / 2**20:,.0f} MB",
            ]

    print_table(["Instances of 1,000 words", "`train`", "`predict`", "`tag`", "Model file"], rows())


def senseval2(scratch):
    def rows():
        model, train, test = scratch / "model.slx", scratch / "train.xml", scratch / "test.xml"
        for times in (1, 10):
            multiplied(corpora() / SENSEVAL2_TRAIN, train, times)
            multiplied(corpora() / SENSEVAL2_TEST, test, times)
            for preset in ("fast", "standard"):
                cache = scratch / f"cache-{times}"
                training = measure(
                    [*SYNTALEX, "train", train, "-o", model, "--preset", preset], cache=cache
                )
                answering = measure([*SYNTALEX, "predict", model, test], cache=cache)
                yield f"{times}x", preset, cells(training), cells(answering)

    print_table(["Senseval-2", "Preset", "`train`", "`predict`"], rows())


def one_word(scratch):
    learners, sizes, costs = ("ridge", "svm", "nb", "tree"), (10_000, 100_000), {}
    for size in sizes:
        generate(scratch, size, 1)
        for learner in learners:
            files = scratch / "data.csv", "-o", scratch / "model.slx"
            costs[learner, size] = measure(
                [*SYNTALEX, "train", *files, "--system", f"{learner}:unigram+collocation"]
            )
    print_table(
        ["Learner", *(f"{size:,} examples" for size in sizes)],
        ([learner, *(cells(costs[learner, size]) for size in sizes)] for learner in learners),
    )


if __name__ == "__main__":
    parts = {"million": million, "senseval2": senseval2, "one-word": one_word}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder))
