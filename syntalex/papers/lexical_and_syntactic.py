"""The two tables of Mohammad and Pedersen (2004), run again."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from syntalex.core.corpus import Corpus
from syntalex.core.files import PathLike
from syntalex.core.progress import progress
from syntalex.evaluation.runs import HeldOutRuns
from syntalex.models.training import set_up
from syntalex.papers.datasets import PUBLISHED_FIGURES, PaperCorpora
from syntalex.reports.report import Report
from syntalex.reports.sections import Cell, Table
from syntalex.scoring.complementarity import Complementarity
from syntalex.scoring.scorer import Scorer
from syntalex.scoring.slices import Slices

_PAPER = PUBLISHED_FIGURES["syntalex"]
INSTANCES, FEATURES, ENSEMBLES = _PAPER["instances"], _PAPER["features"], _PAPER["ensembles"]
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
        seed: The seed of the single words' splits.
        **training: The options of `train`.
    """
    corpora = PaperCorpora(folder, INSTANCES, only)
    loaded = corpora.each(lambda dataset: dataset.load(folder, seed))
    results = {name: _run(name, *parts, seed, training) for name, parts in loaded}
    return Report(
        "SyntaLex (Mohammad and Pedersen 2004): ours beside the paper's",
        [_instances(results), _features(results), _ensembles(results), *corpora.missing_table()],
        {"corpora": results, "missing": corpora.missing, "seed": seed},
    )


def _run(
    name: str, train: Corpus, test: Corpus, seed: int, training: dict[str, Any]
) -> dict[str, Any]:
    both, column = Corpus([*train, *test]), list(INSTANCES).index(name)
    specs = {row: system for row, (system, _) in FEATURES.items()} | {_PRESET: _PRESET}
    systems, data = set_up(both, list(specs.values()), seed, backoff="none", **training)
    runs = HeldOutRuns(data, [[(np.arange(len(train)), np.arange(len(train), len(both)))]])
    data.prepare([feature for system in systems for feature in system.feature_sets], both.words)
    scorer, answers = Scorer(runs.key), {}
    with progress(name, len(systems)) as advance:
        for row, system in zip(specs, systems, strict=True):
            answers[row] = runs.answers(system)
            advance(1)
    accuracies = {row: float(scorer.credits(given).mean()) for row, given in answers.items()}
    members, published = ENSEMBLES[name]
    slices = Slices(runs.key, runs.instances)
    ensembles = Complementarity(scorer, slices, [answers[m] for m in members], [1, 1]).whole
    return {
        "words": len(train.words),
        "train": len(train),
        "test": len(test),
        "published_instances": INSTANCES[name],
        "features": {
            row: _pair(accuracies[row], paper[column]) for row, (_, paper) in FEATURES.items()
        },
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
        for row in FEATURES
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
