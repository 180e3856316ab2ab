"""The presets' accuracy on each corpus.

python benchmarks/other_corpora.py [PRESET...]
"""

import sys
from dataclasses import replace

import glossary_data
from measure import FOUR_WORDS, SENSEVAL2_TEST, SENSEVAL2_TRAIN, corpora, print_table

import syntalex
from syntalex.systems.config import as_system
from syntalex.systems.multiwords import Multiwords

HOMOGRAPH_COLUMNS = {"word": "homograph", "sense": "wordid", "text": "sentence"}


def unhelped(system):
    """The system, with no help from the multiwords in sense keys."""
    return system.system if isinstance(system, Multiwords) else system.with_children(unhelped)


def accuracies(preset):
    def tested(training, test, system=preset, figure="accuracy", **options):
        return syntalex.evaluate(training, system, test=test, **options)[figure]

    folder = corpora()
    parts = (
        syntalex.read(folder / SENSEVAL2_TRAIN),
        syntalex.read(folder / SENSEVAL2_TEST, key=folder / "senseval2/key"),
    )
    plain = (syntalex.Corpus(replace(i, satellites=()) for i in part) for part in parts)
    yield "Senseval-2, with no particles or multiwords", tested(*plain, unhelped(as_system(preset)))
    task = glossary_data.senseval3()
    yield "Senseval-3", tested(task.training, task.test)
    senses = None if preset == "majority" else task.senses
    yield "Senseval-3, with its dictionary", tested(task.training, task.test, senses=senses)
    four = [syntalex.evaluate(syntalex.read(f"nltk:{w}"), preset)["accuracy"] for w in FOUR_WORDS]
    yield "The four words", sum(four) / len(four)
    task = glossary_data.coarse_wsd()
    yield "CoarseWSD-20", tested(task.training, task.test, figure="word_accuracy")
    reading = {"columns": HOMOGRAPH_COLUMNS, "offsets": "bytes"}
    yield (
        "Homographs",
        tested(
            *(syntalex.read(folder / "homographs" / part, **reading) for part in ("train", "eval"))
        ),
    )
    spanish = folder / "senseval2-spanish"
    test = syntalex.read(spanish / "test.xml", key=spanish / "key")
    yield "Spanish", tested(syntalex.read(spanish / "training.xml"), test)


if __name__ == "__main__":
    presets = sys.argv[1:] or ["majority", "fast", "standard", "contextual", "best"]
    print_table(
        ["Data", *(f"`{preset}`" for preset in presets)],
        (
            [row[0][0], *(f"{100 * share:.1f}" for _, share in row)]
            for row in zip(*map(accuracies, presets), strict=True)
        ),
    )
