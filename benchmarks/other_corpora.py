"""The presets' accuracy on the other corpora.

python benchmarks/other_corpora.py [PRESET...]
"""

import sys

from measure import FOUR_WORDS, corpora, print_table

import syntalex


def accuracies(preset):
    four = [syntalex.evaluate(syntalex.read(f"nltk:{w}"), preset)["accuracy"] for w in FOUR_WORDS]
    yield from (*four, sum(four) / len(four))
    training, test = (syntalex.read(corpora() / "coarsewsd-20", part=p) for p in ("train", "test"))
    yield syntalex.evaluate(training, preset, test=test)["word_accuracy"]
    spanish = corpora() / "senseval2-spanish"
    test = syntalex.read(spanish / "test.xml", key=spanish / "key")
    yield syntalex.evaluate(syntalex.read(spanish / "training.xml"), preset, test=test)["accuracy"]
    yield syntalex.evaluate(syntalex.read(corpora() / "senseval3/EnglishLS.train"), preset)[
        "accuracy"
    ]


if __name__ == "__main__":
    presets = sys.argv[1:] or ["majority", "fast", "standard", "contextual", "best"]
    print_table(
        ["Preset", *FOUR_WORDS, "Mean of four", "CoarseWSD-20", "Spanish", "Senseval-3"],
        ([preset, *(f"{100 * share:.1f}" for share in accuracies(preset))] for preset in presets),
    )
