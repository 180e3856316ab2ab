"""Each preset against the two peers, from Senseval-2's raw files to an answer file.

python benchmarks/senseval2.py [--bert-python PYTHON] [--plot docs/benchmarks.png]
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import SENSEVAL2_TEST, SENSEVAL2_TRAIN, SYNTALEX, corpora, measure, median, print_table

PEERS = Path(__file__).parent / "peers"
SAMPLE = Path(__file__).parent.parent / "data" / "train.xml"
# The short runs are noisy, so they are repeated.
RUNS = {"fast": 5, "standard": 3, "contextual": 3, "best": 1, "bert-large": 1}
PEER_A, PEER_B = "Peer A: IMS recipe", "Peer B: BERT nearest neighbour"


def printed(*command):
    return subprocess.check_output([*map(str, command)], text=True)


def accuracy(answers):
    score = printed(*SYNTALEX, "score", answers, corpora() / "senseval2/key", "--json")
    return 100 * json.loads(score)["recall"]


def time_presets(presets, scratch):
    """Yield each run's name, cost, accuracy and calibration error."""
    train, test = corpora() / SENSEVAL2_TRAIN, corpora() / SENSEVAL2_TEST
    model, answers = scratch / "model.slx", scratch / "answers"
    for preset in presets:
        own = Path(__file__).with_name(f"{preset}.toml")
        system = ["--config", own] if own.exists() else ["--preset", preset]
        # This fetches and converts what the system needs.
        measure([*SYNTALEX, "train", SAMPLE, "-o", model, *system])
        job = (
            [*SYNTALEX, "train", train, "-o", model, *system],
            [*SYNTALEX, "predict", model, test, "-o", answers],
        )
        caches = [scratch / f"{preset}-{run}" for run in range(RUNS[preset])]
        cost = median(measure(*job, cache=cache) for cache in caches)
        figures = accuracy(answers), f"{calibration(model, caches[0]):.3f}"
        yield preset, cost, *figures
        if preset != "fast" and not own.exists():
            yield (
                f"{preset}, cached",
                median(measure(*job, cache=caches[0]) for _ in range(3)),
                *figures,
            )


def calibration(model, cache):
    # In a process of its own: a child's peak memory starts from its parent's size.
    code = """
import os, sys, syntalex
from syntalex.scoring.calibration import calibration_error
model, test, key, os.environ["SYNTALEX_CACHE"] = sys.argv[1:]
test = syntalex.read(test, key=key)
answers = syntalex.load(model).answer(test)
print(calibration_error(answers, syntalex.score(answers, test).credits))
"""
    files = model, corpora() / SENSEVAL2_TEST, corpora() / "senseval2/key", cache
    return float(printed(sys.executable, "-c", code, *files))


def time_peers(bert_python, scratch):
    locating = "from syntalex.resources.pipelines import *; print(locate(default_pipeline('en')))"
    pipeline = printed(sys.executable, "-c", locating).strip()
    files = corpora() / SENSEVAL2_TRAIN, corpora() / SENSEVAL2_TEST, scratch / "answers"
    yield (
        PEER_A,
        measure([sys.executable, PEERS / "ims.py", *files, pipeline]),
        accuracy(files[2]),
        "",
    )
    if bert_python:
        yield PEER_B, measure([bert_python, PEERS / "bert.py", *files]), accuracy(files[2]), ""


def plot(results, path):
    from matplotlib.figure import Figure

    figure = Figure((7, 4), dpi=120, layout="constrained")
    axes = figure.subplots()
    for name, cost, score, _ in results:
        if not name.endswith("cached"):
            peer = name.startswith("Peer")
            axes.plot(
                cost.seconds, score, "s" if peer else "o", color="#777" if peer else "#0b62a4"
            )
            axes.annotate(
                name, (cost.seconds, score), (0, 7), textcoords="offset points", ha="center"
            )
    axes.set(
        xscale="log", xlabel="Seconds, from raw files to answers", ylabel="Senseval-2 accuracy (%)"
    )
    axes.xaxis.set_major_formatter("{x:g}")
    axes.margins(0.2, 0.12)
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bert-python", help="a Python with PyTorch and transformers, for peer B")
    parser.add_argument("--presets", nargs="+", default=list(RUNS))
    parser.add_argument("--plot")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        results = [
            *time_presets(arguments.presets, Path(scratch)),
            *time_peers(arguments.bert_python, Path(scratch)),
        ]
    peers = {name: cost.seconds for name, cost, *_ in results if name in (PEER_A, PEER_B)}
    columns = ["System", "Accuracy", "Calibration error", "Seconds", "Peak MB"]
    print_table(
        columns + [f"Times as fast as {name[5]}" for name in peers],
        (
            [name, f"{score:.1f}", error, f"{cost.seconds:.1f}", f"{cost.megabytes:.0f}"]
            + [f"{seconds / cost.seconds:.1f}" for seconds in peers.values()]
            for name, cost, score, error in results
        ),
    )
    if arguments.plot:
        plot(results, arguments.plot)


if __name__ == "__main__":
    main()
