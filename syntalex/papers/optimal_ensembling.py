"""The table of Saarikoski et al. (2007), run again as far as the public data goes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from syntalex.core.corpus import Corpus
from syntalex.core.errors import ConfigError, log
from syntalex.core.files import PathLike
from syntalex.core.progress import progress
from syntalex.evaluation.sections.gains import Fit, gains
from syntalex.features.data import Data
from syntalex.models.training import set_up
from syntalex.papers.datasets import Dataset, PaperCorpora
from syntalex.reports.report import Report
from syntalex.reports.sections import Cell, Difference, Part, Section, Table
from syntalex.scoring.folds import Folds, Split
from syntalex.systems.select import Select
from syntalex.systems.word_factors import Profile

CORPORA = ("Senseval-2", "Senseval-3", "SemEval-2007")
#: On SemEval-2007: the best base system's accuracy, the system's own, and its gross and net gain.
PUBLISHED = {"oe1": (83.3, 83.8, 3.0, 0.5), "oe2": (83.3, 85.3, 2.3, 2.0)}
#: The paper's instances of SemEval-2007 were its official test set, which is all that we have.
_PUBLISHED_TEST_INSTANCES = 4851
_FOLDS = 5
_TRANSFERRED = "oe2"


def reproduce_optimal_ensembling(
    folder: PathLike | None = None, only: Iterable[str] = (), seed: int = 0, **training: Any
) -> Report:
    """The gains of ``oe1`` and ``oe2`` on each corpus that is at hand, beside the paper's.

    As in the paper, ``oe2`` is also run with a predictor that learned from Senseval-2.

    Args:
        folder: Holds the corpora, at any depth.
        only: The corpora to run; all by default.
        seed: The seed of the folds and of the training.
        **training: The options of `train`.
    """
    corpora, results, plots = PaperCorpora(folder, CORPORA, only), [], list[Section]()
    teacher: tuple[Profile, ...] = ()
    for name, (corpus, splits) in corpora.each(lambda dataset: _splits(dataset, folder, seed)):
        systems, data = set_up(corpus, list(PUBLISHED), seed, backoff="none", **training)
        place = {
            "corpus": name,
            "folds": len(splits) if len(splits) > 1 else None,
            "train": len(splits[0][0]),
            "test": sum(len(test) for _, test in splits),
        }
        for preset, node in zip(PUBLISHED, systems, strict=True):
            assert isinstance(node, Select)
            variants = {"own words": node}
            if preset == _TRANSFERRED and teacher:
                variants |= _taught(node, teacher, data)
            with progress(f"{preset} on {name}", len(splits)) as advance:
                reviews, profiles = _run(list(variants.values()), data, splits, advance)
            for source, review in zip(variants, reviews, strict=True):
                figures = review.data["optimal_ensembling"]
                results.append({**place, "system": preset, "predictor": source, **figures})
            plot = reviews[0].sections[-1]
            plots.append(replace(plot, title=f"{plot.title}: {preset} on {name}"))
            if preset == _TRANSFERRED and name == CORPORA[0]:
                teacher = tuple(map(node.by_candidate, profiles))
    names = "best_base", "accuracy", "gross_gain", "net_gain"
    published = {
        preset: {name: round(percent / 100, 3) for name, percent in zip(names, row, strict=True)}
        for preset, row in PUBLISHED.items()
    }
    return Report(
        "Optimal Ensembling (Saarikoski et al. 2007): ours beside the paper's",
        [_instances(results), _gains(results, published), *corpora.missing_table(), *plots],
        {"results": results, "published": published, "missing": corpora.missing, "seed": seed},
    )


def _splits(dataset: Dataset, folder: PathLike | None, seed: int) -> tuple[Corpus, list[Split]]:
    if not dataset.test:
        corpus = dataset.whole(folder)
        return corpus, list(Folds(_FOLDS, seed).split(corpus))
    train, test = dataset.load(folder)
    both = Corpus([*train, *test])
    return both, [(np.arange(len(train)), np.arange(len(train), len(both)))]


def _taught(node: Select, profiles: tuple[Profile, ...], data: Data) -> dict[str, Select]:
    try:
        taught = replace(node, profiled=node.candidates, profiles=profiles)
        return {CORPORA[0]: taught.settled(data.corpus, data.annotator.language)}
    except ConfigError as error:
        log.warning(f"Did not use the predictor of {CORPORA[0]}: {error}")
        return {}


def _run(
    variants: Sequence[Select], data: Data, splits: Sequence[Split], advance: Callable[[int], None]
) -> tuple[list[Part], list[Profile]]:
    """Review selections that have the same members, which are cross-validated just once."""
    fits: list[list[Fit]] = [[] for _ in variants]
    for training, test in splits:
        part = data.subset(training)
        profiles = variants[0].cross_validated(part)
        for node, node_fits in zip(variants, fits, strict=True):
            node_fits.append(Fit(node.fit_after(profiles, part), part, data.subset(test)))
        advance(1)
    return [
        gains(node, node_fits) for node, node_fits in zip(variants, fits, strict=True)
    ], profiles


def _instances(results: Sequence[dict[str, Any]]) -> Table:
    rows: list[list[Cell]] = [
        [
            *(name, f"{row['folds']} folds" if row["folds"] else "its test set"),
            *(row["train"], row["test"]),
        ]
        for name, row in {result["corpus"]: result for result in results}.items()
    ]
    return Table(
        "Instances",
        ["Data", "Tested on", "Training", "Test"],
        rows,
        "With folds, Training is the size of one. The paper trained on SemEval-2007's training "
        f"set, and tested on the {_PUBLISHED_TEST_INSTANCES:,} instances that we fold.",
    )


def _gains(results: Sequence[dict[str, Any]], published: dict[str, dict[str, float]]) -> Table:
    def ours() -> Iterator[list[Cell]]:
        for row in results:
            yield [
                *(row["corpus"], row["system"], row["predictor"]),
                *(row["best_base"]["accuracy"], row["selected"]["accuracy"]),
                *(row["gross_gain"], row["net_gain"], row["selected"]["word_gain"]),
                *(row["cross_validation"]["gain"], row["picked_best"]),
            ]

    theirs: list[list[Cell]] = [
        [
            *("SemEval-2007, paper", preset, CORPORA[0] if preset == _TRANSFERRED else "own words"),
            *(row["best_base"], row["accuracy"]),
            *(Difference(row["gross_gain"]), Difference(row["net_gain"]), None, None, None),
        ]
        for preset, row in published.items()
    ]
    columns = ["Data", "System", "Predictor", "Best base", "Accuracy", "Gross gain", "Net gain"]
    return Table(
        "Gains over the best base system",
        [*columns, "Net, by word", "Net, by CV", "Picks the best"],
        [*ours(), *theirs],
        "Net, by word: the mean over words; all else is over instances. Net, by CV: the gain of "
        "choosing each word's system by cross-validation alone.",
    )
