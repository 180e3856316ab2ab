"""Start-up time, and one sentence through a loaded Senseval-2 model.

python benchmarks/small_jobs.py
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from measure import SENSEVAL2_TEST, SENSEVAL2_TRAIN, SYNTALEX, corpora, measure, median, print_table

import syntalex

SAMPLE = Path(__file__).parent.parent / "data" / "train.xml"


def start_up(scratch):
    model = scratch / "fast.slx"
    measure([*SYNTALEX, "train", corpora() / SENSEVAL2_TRAIN, "-o", model, "--preset", "fast"])
    commands = {
        "`import sklearn.svm`": [sys.executable, "-c", "import sklearn.svm"],
        "`import syntalex`": [sys.executable, "-c", "import syntalex"],
        "`syntalex --help`": [*SYNTALEX, "--help"],
        "`predict --text`, `fast`": [*SYNTALEX, "predict", model, "--text", "We sat at the [bar]."],
        "`train` on the sample, `standard`": [
            *SYNTALEX,
            "train",
            SAMPLE,
            "-o",
            scratch / "s.slx",
            "--no-cache",
        ],
    }
    seconds = {name: median(measure(c) for _ in range(7)).seconds for name, c in commands.items()}
    unit = next(iter(seconds.values()))
    return [[name, f"{its:.2f}", f"{its / unit:.2f}"] for name, its in seconds.items()]


def one_sentence():
    training = syntalex.read(corpora() / SENSEVAL2_TRAIN)
    test = syntalex.read(corpora() / SENSEVAL2_TEST)[::20]
    texts = [(f"{i.left[-90:]}<head>{i.target}</head>{i.right[:90]}", i.word) for i in test]
    for preset in ("fast", "standard", "contextual", "best"):
        model, times = syntalex.train(training, preset), []
        for text, word in texts:
            start = time.perf_counter()
            model.predict([text], word)
            times.append(time.perf_counter() - start)
        yield preset, f"{1000 * statistics.median(times):.1f}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print_table(["Process", "Seconds", "Share of the import"], start_up(Path(folder)))
    print_table(["Preset", "Milliseconds a sentence"], one_sentence())
