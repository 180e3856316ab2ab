"""One sentence through a loaded Senseval-2 model.

python benchmarks/one_sentence.py
"""

import statistics
import time

from measure import SENSEVAL2_TEST, SENSEVAL2_TRAIN, corpora, print_table

import syntalex


def latencies():
    training = syntalex.read(corpora() / SENSEVAL2_TRAIN)[::4]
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
    print_table(["Preset", "Milliseconds a sentence"], latencies())
