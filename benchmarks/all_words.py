"""Train on SemCor, and score on the unified all-words test sets.

    python benchmarks/all_words.py [--corpora FOLDER] [--presets standard,best] [--warm]

FOLDER holds raganato/ALL. Each preset starts with an empty annotation cache, unless --warm.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import numpy as np

import syntalex

SENTENCE = "She sat on the [bank] of the river."


def measured(*arguments: object) -> str:
    """Run the command, and describe its wall time, its CPU time and its largest process."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "syntalex", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    return f"{wall:.1f} s, {cpu:.1f} s of CPU, {usage.ru_maxrss / 2**20:.2f} GB"


def report_scores(model_file: Path, test: syntalex.Corpus) -> None:
    model = syntalex.load(model_file)
    answers = model.answer(test)
    score, parts = syntalex.score(answers, test), defaultdict(list)
    for instance, source, credit in zip(test, answers.sources, score.credits, strict=True):
        parts[instance.id.partition(".")[0]].append(credit)
        parts[f"source {source}"].append(credit)
        seen = model.lexicon.senses.get(instance.word, {})
        if seen and not any(sense in seen for sense in instance.senses):
            parts["unseen senses of seen words"].append(credit)
    print(f"  F1 {score.f1:.1%}")
    for name, credits in sorted(parts.items()):
        print(f"    {name}: {np.mean(credits):.1%} of {len(credits):,}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", default=os.environ.get("SYNTALEX_CORPORA", "."))
    parser.add_argument("--presets", default="standard,best")
    parser.add_argument("--backoff", default="auto")
    parser.add_argument("--warm", action="store_true", help="use the usual annotation cache")
    parser.add_argument("--keep", metavar="FOLDER", help="keep the models here")
    options = parser.parse_args()
    test = syntalex.read(Path(options.corpora, "raganato", "ALL", "ALL.data.xml"))
    for preset in options.presets.split(","):
        with tempfile.TemporaryDirectory() as scratch:
            if not options.warm:
                os.environ["SYNTALEX_CACHE"] = scratch
            model = Path(options.keep or scratch, f"{preset}.slx")
            system = "--preset", preset, "--backoff", options.backoff
            print(f"{preset}\n  train:", measured("train", "nltk:semcor", *system, "-o", model))
            print(f"  model file: {model.stat().st_size / 2**20:.0f} MB")
            print("  first sentence:", measured("predict", model, "--text", SENTENCE), flush=True)
            report_scores(model, test)


if __name__ == "__main__":
    main()
