"""Our tree against Weka's J48, on the very same ARFF files.

    python benchmarks/weka.py [--corpora FOLDER] [--keep FOLDER] [--seed N]
                              [--data NAME...] [--features SET...]

Both are timed on training alone: neither on reading files, nor J48 on starting Java.
"""

import argparse
import hashlib
import json
import os
import re
import resource
import subprocess
import tempfile
import time
from pathlib import Path

import arff
import numpy as np
from scipy.sparse import csr_array

from syntalex.features.encoding import Matrix
from syntalex.papers.arff import export_arff
from syntalex.papers.datasets import DATASETS
from syntalex.systems.learners.majority import Majority
from syntalex.systems.learners.tree import Tree

DATA = ("Senseval-2", "line", "hard", "serve", "interest")
FEATURE_SETS = ("pos3", "unigram", "bigram")
JAR = os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar")
J48 = "weka.classifiers.trees.J48"
# On large files J48 grows the same tree twice as fast once Weka has made the rows dense.
MANY_ROWS = 1000
DENSE_J48 = [
    "weka.classifiers.meta.FilteredClassifier",
    *("-F", "weka.filters.unsupervised.instance.SparseToNonSparse", "-W", J48),
]


def j48(train: Path, test: Path) -> tuple[int, float]:
    """J48's right answers and seconds, kept beside the files for the next run."""
    digest = hashlib.sha256(train.read_bytes() + test.read_bytes()).hexdigest()
    kept = train.with_name(f"{digest}.json")
    if not kept.exists():
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        learner, *options = DENSE_J48 if train.read_text().count("\n{") > MANY_ROWS else [J48]
        java = ["java", "-Xss64m", "-XX:+UseSerialGC", "-cp", JAR, learner, "-t", train, "-T", test]
        output = subprocess.check_output([*java, "-o", *options], text=True)
        processor = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
        right = int(re.findall(r"Correctly Classified Instances +(\d+)", output)[-1])
        clock = float(re.findall(r"Time taken to build model: ([\d.]+)", output)[0])
        # Weka reads the clock, which on a busy machine would flatter us.
        kept.write_text(json.dumps([right, min(clock, processor)]))
    return tuple(json.loads(kept.read_text()))


def load(path: Path) -> tuple[Matrix, np.ndarray]:
    content = arff.loads(path.read_text(), encode_nominal=True, return_type=arff.COO)
    values, rows, columns = content["data"]
    table = csr_array((values, (rows, columns)), dtype=np.float32)
    senses = table[:, [-1]].toarray().ravel().astype(int)
    return Matrix(table[:, :-1], np.empty((len(senses), 0), np.float32)), senses


def tree(train: Path, test: Path) -> tuple[int, float, int]:
    """Our right answers and seconds, and the number of test instances."""
    (x, senses), (test_x, test_senses) = load(train), load(test)
    known = np.unique(senses)
    learner = Tree() if x.width else Majority()
    started = time.process_time()
    record = learner.fit(x, senses[:, None] == known, seed=0)
    seconds = time.process_time() - started
    answers = known[learner.probabilities(record, test_x).argmax(axis=1)]
    return int((answers == test_senses).sum()), seconds, len(test_senses)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, default=os.environ.get("SYNTALEX_CORPORA", "."))
    parser.add_argument("--keep", type=Path, help="a folder for the files and J48's results")
    parser.add_argument("--seed", type=int, default=0, help="of the single words' splits")
    parser.add_argument("--data", nargs="+", choices=DATA, default=DATA)
    parser.add_argument("--features", nargs="+", default=FEATURE_SETS)
    arguments = parser.parse_args()
    import scipy.special  # noqa: F401  (imported before the clock starts, as Java is)

    print("| Data | Features | Tree | J48 | Tree, s | J48, s |\n|---|---|--:|--:|--:|--:|")
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        corpora = {
            name: DATASETS[name].load(arguments.corpora, arguments.seed) for name in arguments.data
        }
        for features in arguments.features:
            for name, (train, test) in corpora.items():
                folder = Path(arguments.keep or scratch, name, features)
                pairs = export_arff(train, features, folder, test).values()
                right, seconds, total = np.sum([tree(*pair) for pair in pairs], axis=0)
                its_right, its_seconds = np.sum([j48(*pair) for pair in pairs], axis=0)
                rows.append([100 * right / total, 100 * its_right / total, seconds, its_seconds])
                cells = "{:.1f} | {:.1f} | {:.2f} | {:.2f}".format(*rows[-1])
                print(f"| {name} | {features} | {cells} |", flush=True)
    ours, theirs = np.mean(rows, axis=0)[:2]
    seconds, its_seconds = np.sum(rows, axis=0)[2:]
    print(f"| Mean, and total | | {ours:.1f} | {theirs:.1f} | {seconds:.2f} | {its_seconds:.2f} |")
    print(f"\nThe tree minus J48: {ours - theirs:+.1f} points (target: -1 or more)")
    print(f"Speed: {its_seconds / seconds:.0f} times J48's (target: 10 or more)")


if __name__ == "__main__":
    main()
