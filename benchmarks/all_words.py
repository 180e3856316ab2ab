"""Train on SemCor, score on the unified test set ALL, and time `tag` on other text.

python benchmarks/all_words.py [PRESET...]
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from measure import SYNTALEX, corpora, measure, median, print_table

import syntalex

WORDS_TAGGED = 100_000


def row(preset, test, text, scratch):
    model_file = scratch / f"{preset}.slx"
    training = measure(
        [*SYNTALEX, "train", "nltk:semcor", "--preset", preset, "-o", model_file],
        cache=scratch / preset,
    )
    command = [*SYNTALEX, "tag", model_file, text, "-o", scratch / "tags.jsonl"]
    tagging = median(measure(command, cache=scratch / f"{preset}-{run}") for run in range(3))
    model = syntalex.load(model_file)
    credits = syntalex.score(model.answer(test), test).credits
    seen = [model.lexicon.senses.get(instance.word, {}) for instance in test]
    is_new = np.array(
        [bool(s) and s.keys().isdisjoint(i.senses) for s, i in zip(seen, test, strict=True)]
    )
    parts = credits, credits[[not senses for senses in seen]], credits[is_new]
    return [
        f"`{preset}`",
        *(f"{100 * part.mean():.1f} of {len(part):,}" for part in parts),
        f"{training.seconds:.0f} s, {training.megabytes / 1024:.1f} GB",
        f"{model_file.stat().st_size / 2**20:.0f}",
        f"{WORDS_TAGGED / tagging.seconds:,.0f}",
    ]


if __name__ == "__main__":
    test = syntalex.read(corpora() / "raganato" / "ALL")
    prose = " ".join(
        i.document.text for i in syntalex.stream(corpora() / "senseval3/EnglishLS.test")
    )
    with tempfile.TemporaryDirectory() as folder:
        (text := Path(folder, "text.txt")).write_text(
            " ".join(prose.split()[:WORDS_TAGGED]), "utf-8"
        )
        print_table(
            [
                "Preset",
                "ALL",
                "Words that SemCor lacks",
                "Senses that it lacks",
                "Training",
                "File, MB",
                "`tag`, words a second",
            ],
            (
                row(p, test, text, Path(folder))
                for p in sys.argv[1:] or ["standard", "contextual", "best"]
            ),
        )
