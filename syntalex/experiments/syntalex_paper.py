"""The two tables of Mohammad and Pedersen (2004), run again."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from syntalex.core.corpus import Corpus
from syntalex.core.files import PathLike
from syntalex.core.progress import progress
from syntalex.core.report import Cell, Report, Table
from syntalex.evaluation.complementarity import Complementarity
from syntalex.evaluation.scoring import Judge
from syntalex.evaluation.slices import Slices
from syntalex.experiments.datasets import Shelf
from syntalex.experiments.trial import Trial
from syntalex.models.training import set_up

#: The published numbers of training and test instances. The single words were split 80/20.
INSTANCES = {
    "Senseval-2": (8611, 4328),
    "Senseval-1": (13276, 8512),
    "line": (4149,),
    "hard": (4337,),
    "serve": (5131,),
    "interest": (2368,),
}
#: Table 1: each row's name, our system for it, and the published accuracies, in that order.
FEATURES = (
    ("Majority", "majority", (47.7, 56.3, 54.3, 81.5, 42.2, 54.9)),
    ("Surface form", "tree:surface", (49.3, 62.9, 54.3, 81.5, 44.2, 64.0)),
    ("Unigrams", "tree:unigram", (55.3, 66.9, 74.5, 83.4, 73.3, 75.7)),
    ("Bigrams", "tree:bigram", (55.1, 66.9, 72.9, 89.5, 72.1, 79.9)),
    ("P-2", "tree:pos-l2", (47.1, 57.5, 54.9, 81.6, 52.1, 56.0)),
    ("P-1", "tree:pos-l1", (49.6, 59.2, 56.2, 82.1, 54.8, 62.7)),
    ("P0", "tree:pos-0", (49.9, 60.3, 54.3, 81.6, 47.4, 64.0)),
    ("P1", "tree:pos-r1", (53.1, 63.9, 54.2, 81.6, 55.6, 65.3)),
    ("P2", "tree:pos-r2", (48.9, 59.9, 54.3, 81.7, 48.9, 62.3)),
    ("P-1, P0", "tree:pos-l1+pos-0", (50.8, 62.2, 56.5, 82.3, 60.3, 67.7)),
    ("P0, P1", "tree:pos-0+pos-r1", (54.3, 66.7, 54.1, 81.9, 60.2, 70.5)),
    ("P1, P2", "tree:pos-r1+pos-r2", (53.2, 64.0, 55.9, 82.2, 58.0, 68.6)),
    ("P-1, P0, P1", "tree:pos3", (54.6, 68.0, 60.4, 84.8, 73.0, 78.8)),
    ("P-2 to P2", "tree:pos5", (54.6, 67.8, 62.3, 86.2, 75.7, 80.6)),
    ("Head (H)", "tree:head", (51.7, 64.3, 54.7, 87.8, 47.4, 69.1)),
    ("Head of parent (HP)", "tree:parent", (50.0, 60.6, 59.8, 84.5, 57.2, 67.8)),
    ("Phrase (P)", "tree:phrase", (52.9, 58.5, 54.3, 81.5, 41.4, 54.9)),
    ("Parent phrase (PP)", "tree:parent-phrase", (52.7, 57.9, 54.3, 81.7, 41.6, 54.9)),
    ("H + HP", "tree:head+parent", (52.6, 65.1, 60.4, 87.7, 58.1, 73.2)),
    ("H + P", "tree:head+phrase", (51.9, 65.1, 54.7, 87.8, 45.9, 69.1)),
    ("H + HP + P", "tree:head+parent+phrase", (52.9, 65.5, 60.4, 87.7, 57.6, 73.2)),
    ("H + P + HP + PP", "tree:head+phrase+parent+parent-phrase",
        (52.7, 65.6, 60.5, 87.7, 56.7, 73.5)),
)  # fmt: skip
#: Table 2: the members, and the published Baseline, simple and Optimal Ensembles.
ENSEMBLES = {
    "Senseval-2": (("Unigrams", "P-1, P0, P1"), (43.6, 57.0, 67.9)),
    "Senseval-1": (("Unigrams", "P-1, P0, P1"), (57.6, 71.1, 78.0)),
    "line": (("Unigrams", "P-1, P0, P1"), (55.1, 74.2, 82.0)),
    "hard": (("Bigrams", "H + HP"), (86.1, 88.9, 91.3)),
    "serve": (("Unigrams", "P-1, P0, P1"), (58.4, 81.6, 89.9)),
    "interest": (("Bigrams", "P-1, P0, P1"), (67.6, 83.2, 90.1)),
}
_ENSEMBLE_KEYS = ("baseline_ensemble", "summed_ensemble", "optimal_ensemble")
_PRESET = "syntalex"

_Results = dict[str, dict[str, Any]]


def reproduce_syntalex(
    folder: PathLike | None = None, only: Iterable[str] = (), seed: int = 0, **training: Any
) -> Report:
    """Our accuracies beside the paper's, on each corpus that is at hand.

    Args:
        folder: Holds the Senseval corpora, at any depth. The four single words come from NLTK.
        only: The corpora to run; all by default.
        seed: The seed of the single words' splits and of the trees.
        **training: The options of `train`.
    """
    shelf = Shelf(folder, INSTANCES, only)
    loaded = shelf.each(lambda dataset: dataset.load(folder, seed))
    results = {name: _run(name, *parts, seed, training) for name, parts in loaded}
    return Report(
        "SyntaLex (Mohammad and Pedersen 2004): ours beside the paper's",
        [_instances(results), _features(results), _ensembles(results), *shelf.missing_table()],
        {"corpora": results, "missing": shelf.missing, "seed": seed},
    )


def _run(
    name: str, train: Corpus, test: Corpus, seed: int, training: dict[str, Any]
) -> dict[str, Any]:
    both, column = Corpus([*train, *test]), list(INSTANCES).index(name)
    specs = {row: system for row, system, _ in FEATURES} | {_PRESET: _PRESET}
    systems, data = set_up(both, list(specs.values()), seed, backoff="none", **training)
    trial = Trial(data, [[(np.arange(len(train)), np.arange(len(train), len(both)))]])
    data.prepare([feature for system in systems for feature in system.feature_sets], both.words)
    judge, answers = Judge(trial.key), {}
    with progress(name, len(systems)) as advance:
        for row, system in zip(specs, systems, strict=True):
            answers[row] = trial.answers(system)
            advance(1)
    accuracies = {row: float(judge.credits(its).mean()) for row, its in answers.items()}
    members, published = ENSEMBLES[name]
    slices = Slices(trial.key, trial.instances)
    ensembles = Complementarity(judge, slices, [answers[m] for m in members], [1, 1]).whole
    return {
        "words": len(train.words),
        "train": len(train),
        "test": len(test),
        "published_instances": INSTANCES[name],
        "features": {row: _pair(accuracies[row], its[column]) for row, _, its in FEATURES},
        "members": members,
        **{
            key: _pair(getattr(ensembles, key)[0], percent)
            for key, percent in zip(_ENSEMBLE_KEYS, published, strict=True)
        },
        "preset": accuracies[_PRESET],
    }


def _pair(ours: float, published_percent: float) -> dict[str, float]:
    return {"ours": float(ours), "published": round(published_percent / 100, 3)}


def _instances(results: _Results) -> Table:
    rows: list[list[Cell]] = [
        [
            *(name, result["words"], result["train"], result["test"]),
            " + ".join(f"{count:,}" for count in INSTANCES[name]),
        ]
        for name, result in results.items()
    ]
    return Table(
        "Instances",
        ["Data", "Words", "Training", "Test", "In the paper"],
        rows,
        "Only keyed test instances of words with training data count. A single word is split "
        "80/20 at random, so its figures move with the seed.",
    )


def _features(results: _Results) -> Table:
    rows: list[list[Cell]] = [
        [row, *(value for result in results.values() for value in result["features"][row].values())]
        for row, _, _ in FEATURES
    ]
    columns = [column for name in results for column in (name, "paper")]
    return Table("Table 1: a tree on each feature set", ["Features", *columns], rows)


def _ensembles(results: _Results) -> Table:
    rows: list[list[Cell]] = [
        [
            *(name, "; ".join(result["members"])),
            *(value for key in _ENSEMBLE_KEYS for value in result[key].values()),
            result["preset"],
        ]
        for name, result in results.items()
    ]
    columns = [column for name in ("Baseline", "Simple", "Optimal") for column in (name, "paper")]
    return Table(
        "Table 2: ensembles",
        ["Data", "Members", *columns, "Preset"],
        rows,
        "Our Optimal Ensemble is X + Y - Baseline, the paper's formula, which its printed figures "
        f"miss slightly. The preset is `{_PRESET}`, whose unigrams are those near the target.",
    )
