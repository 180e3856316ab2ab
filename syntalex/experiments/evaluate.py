"""Training and testing systems: on a test set, a split or folds."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import ConfigError, DataError, counted, examples, log
from syntalex.core.files import PathLike
from syntalex.core.report import Cell, Report, Table
from syntalex.core.sensemap import SenseMap
from syntalex.evaluation.folds import Folds, Split, holdout
from syntalex.evaluation.scoring import Judge
from syntalex.experiments import saved_answers
from syntalex.experiments.ablate import ablation
from syntalex.experiments.ensembles import Group
from syntalex.experiments.exam import Exam, Result, fingerprint, joined
from syntalex.experiments.learning_curve import learning_curve as curve
from syntalex.experiments.overview import overview
from syntalex.experiments.trial import Trial
from syntalex.experiments.words import word_report
from syntalex.features.data import Data
from syntalex.models.combine import Combine
from syntalex.models.config import DEFAULT_PRESET, SystemLike, as_system, to_config
from syntalex.models.lexicon import Lexicon
from syntalex.models.model import Model
from syntalex.models.system import System
from syntalex.models.training import as_corpus, labelled, set_up

_FOLDS = 5
_MAJORITY = "majority"
_SUM = "sum"


def evaluate(
    corpus: Iterable[Instance],
    system: SystemLike = DEFAULT_PRESET,
    *,
    summed: bool = True,
    test: Iterable[Instance] | None = None,
    folds: int | None = None,
    split: float | None = None,
    repeats: int = 1,
    ablate: bool = False,
    learning_curve: bool = False,
    sense_map: SenseMap | None = None,
    grain: str = "fine",
    save_answers: PathLike | None = None,
    seed: int = 0,
    **options: Any,
) -> Report:
    """Train and test a system, beside the majority baseline. By default, over five folds.

    Args:
        corpus: Labelled instances.
        system: What `train` takes. Each system in a list is also reported, and a dictionary
            of built systems names them.
        summed: Whether the result is a list's sum, as in `train`. Otherwise its systems stand
            side by side, and the first gives the report's `accuracy`.
        test: Labelled instances to test on, after training on all of `corpus`.
        folds: The number of folds.
        split: The share of `corpus` to test on, such as 0.2.
        repeats: How often to run it all, each time with the next seed.
        ablate: Also retrain without each feature set.
        learning_curve: Also train on growing shares of the data.
        sense_map: The sense hierarchy, which the mixed and coarse grains need.
        grain: ``fine``, ``mixed`` or ``coarse``.
        save_answers: A folder for each system's answers, which `compare` can read.
        seed: The seed of the splits, the training and the statistics.
        **options: `train`'s other options.
    """
    if sum(choice is not None for choice in (test, folds, split)) > 1:
        raise ConfigError("choose one of --test, --folds and --split")
    if repeats < 1:
        raise ConfigError(f"there must be 1 repeat or more, not {repeats}")
    if save_answers is not None:
        saved_answers.prepare_folder(save_answers)
    training, given = labelled(as_corpus(corpus)), _named(system)
    # The baseline is set up like the others, so that it has the same back-off for unseen words.
    (*built, majority), data = set_up(training, [*given.values(), _MAJORITY], seed, **options)
    systems = dict(zip(given, built, strict=True))
    trial, design = _trial(data, built, test, folds, split, repeats)
    exam = Exam(Judge(trial.key, sense_map, grain), trial.instances, seed, trial.positions)

    def run(name: str, node: System) -> Result:
        return exam.result(name, trial.answers(node), node.weight)

    mains, members = _roles(systems, summed)
    baseline = {_MAJORITY: majority}
    results = {name: run(name, node) for name, node in (mains | members | baseline).items()}
    main, listed = results[next(iter(mains))], list(results.values())
    _note_unanswered(main)
    if save_answers is not None:
        saved = [results[name] for name in members]
        if len(systems) == 1:
            saved.append(replace(main, weight=max((m.weight for m in saved), default=1.0)))
        saved_answers.save_answers(save_answers, saved, trial.repeat_rows())

    group = Group([results[name] for name in members]) if len(members) > 1 else None
    parts = [overview(listed)]
    if learning_curve:
        parts.append(curve(trial, exam, mains | baseline))
    for name, node in mains.items():
        ablations = [ablation(trial, node, results[name])] if ablate else []
        for review in (*ablations, *trial.reviews(node)):
            parts[0]["systems"][name].update(review.data)
            parts.append(_retitled(review, name) if len(mains) > 1 else review)
    if group:
        parts.append(Report("", list(group.sections()), group.as_dict()))
    parts += [_by_fold(trial, listed), word_report(main, listed, group)]

    configs = {name: to_config(node) for name, node in systems.items()}
    signed = exam.signature(
        system=("&" if summed else ";").join(systems),
        config=fingerprint(configs),
        **design,
        repeats=repeats,
        **_tools(data, built),
    )
    figures = {
        **main.as_dict(),
        "majority": results[_MAJORITY].accuracy,
        "over_majority": asdict(exam.contrasts([(main, results[_MAJORITY])])[0]),
        "signature": signed,
        "system": main.name,
        "instances": exam.sizes[0],
        "words": len(exam.slices.words),
        "config": configs,
    }
    how = "a test set" if test is not None else f"a {split:g} split" if split else None
    how = how or f"{len(trial.repeats[0])} folds"
    times = f", {repeats} times" if repeats > 1 else ""
    return joined(f"Evaluation on {how}{times}: {exam}", figures, parts)


def _retitled(report: Report, name: str) -> Report:
    return replace(
        report, sections=[replace(s, title=f"{s.title}: {name}") for s in report.sections]
    )


def _named(system: SystemLike) -> dict[str, System]:
    """Each system under the name that the user gave it."""
    values = list(system.values()) if isinstance(system, Mapping) else []
    if values and all(isinstance(value, System) for value in values):
        return dict(system)  # type: ignore[arg-type]
    listed = system if isinstance(system, list | tuple) and system else [system]
    named: dict[str, System] = {}
    for item in listed:
        node = as_system(item)
        name = os.fspath(item) if isinstance(item, str | os.PathLike) else node.label
        while name in named:
            name += "'"
        named[name] = node
    return named


def _roles(systems: dict[str, System], summed: bool) -> tuple[dict[str, System], dict[str, System]]:
    """The systems that the report is about, and those whose complementarity it gives."""
    if len(systems) > 1:
        return ({_SUM: Combine(members=tuple(systems.values()))} if summed else systems), systems
    [node] = systems.values()
    return systems, _named(node.members) if isinstance(node, Combine) else {}


def _trial(
    data: Data,
    systems: Sequence[System],
    test: Iterable[Instance] | None,
    folds: int | None,
    share: float | None,
    repeats: int,
) -> tuple[Trial, dict[str, object]]:
    """The splits, and their description for the signature."""
    corpus, seeds = data.corpus, range(data.seed, data.seed + repeats)
    design: dict[str, object] = {"data": _corpus_print(corpus)}
    if share is not None:
        return Trial(data, [[holdout(corpus, share, s)] for s in seeds]), design | {"split": share}
    if test is None:
        count = _FOLDS if folds is None else folds
        splits = [list(Folds(count, seed).split(corpus)) for seed in seeds]
        return Trial(data, splits), design | {"folds": count}
    # The test's words take the names that a model would give them.
    tested = Model(systems[0], {}, Lexicon.of(corpus), data.annotator).data(as_corpus(test)).corpus
    _check_test(corpus, tested, systems)
    features = [feature for system in systems for feature in system.feature_sets]
    both = Data(Corpus([*corpus, *tested]), data.annotator, data.seed, features)
    split: Split = np.arange(len(corpus)), np.arange(len(corpus), len(both))
    return Trial(both, [[split]] * repeats), design | {"test": _corpus_print(tested)}


def _check_test(training: Corpus, test: Corpus, systems: Sequence[System]) -> None:
    unlabelled = [instance.id for instance in test if not instance.senses]
    if len(unlabelled) == len(test):
        raise DataError("no test instance has a sense; give the test's key with --test-key")
    if unlabelled:
        count = counted(len(unlabelled), "test instance")
        log.warning(f"Did not score {count} with no sense: {examples(unlabelled)}")
    any_word = any(node.answers_any_word for system in systems for node in system.nodes())
    if not any_word and training.words.keys().isdisjoint(test.words):
        raise DataError(
            f"the training data has none of the test's words: {examples(test.words)}. "
            f"It has {examples(training.words, 8)}"
        )
    seen = {(i.word, i.start, i.document.text) for i in training}
    if shared := [i.id for i in test if (i.word, i.start, i.document.text) in seen]:
        count = counted(len(shared), "test instance")
        log.warning(f"The training data also holds {count}: {examples(shared)}")


def _note_unanswered(result: Result) -> None:
    answers = result.answers
    if missed := [answers.words[row] for row in np.flatnonzero(~answers.answered).tolist()]:
        log.warning(
            f"Left {counted(len(missed), 'instance')} unanswered, which counts as wrong, of the "
            f"words {examples(dict.fromkeys(missed), 5)}"
        )


def _by_fold(trial: Trial, results: Sequence[Result]) -> Report:
    rows: list[list[Cell]] = []
    folds = []
    for repeat, its_rows in enumerate(trial.repeat_rows(), 1):
        for fold, (_, test) in enumerate(trial.repeats[repeat - 1], 1):
            held = its_rows[np.isin(trial.tested[repeat - 1], test)]
            accuracies = {result.name: float(result.credits[held].mean()) for result in results}
            place = {"repeat": repeat, "fold": fold, "instances": len(held)}
            rows.append([*place.values(), *accuracies.values()])
            folds.append({**place, "accuracy": accuracies[results[0].name], "systems": accuracies})
    first = int(len(trial.repeats) == 1)
    columns = ["Repeat", "Fold", "Instances", *(result.name for result in results)]
    table = Table("Folds", columns[first:], [row[first:] for row in rows], brief=10)
    return Report("", [table] if len(rows) > 1 else [], {"folds": folds})


def _corpus_print(corpus: Corpus) -> str:
    texts = {document: fingerprint(document.text) for document in {i.document for i in corpus}}
    content = [(texts[i.document], i.start, i.end, i.word, i.senses) for i in corpus]
    return f"{len(corpus)}#{fingerprint(content)}"


def _tools(data: Data, systems: Sequence[System]) -> Mapping[str, object]:
    annotator = data.annotator
    needs = frozenset().union(*(system.needs for system in systems))
    pipeline = annotator.pipeline if annotator.uses_pipeline(needs) else None
    return {
        "language": annotator.language,
        "tags": annotator.tags if "tags" in needs else None,
        "pipeline": pipeline and f"{pipeline.name}-{pipeline.version}",
    }
