"""Training and testing systems: on a test set, a split or folds."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import ConfigError, DataError, counted, examples, log
from syntalex.core.files import PathLike
from syntalex.core.sensemap import SenseMap
from syntalex.evaluation import saved_answers
from syntalex.evaluation.definitions import Definitions
from syntalex.evaluation.group import Group
from syntalex.evaluation.phrases import percent, versus
from syntalex.evaluation.results import GoldStandard, Result, fingerprint
from syntalex.evaluation.runs import HeldOutRuns
from syntalex.evaluation.sections.ablation import ablation
from syntalex.evaluation.sections.ensembles import ensembles
from syntalex.evaluation.sections.learning_curve import learning_curve as curve
from syntalex.evaluation.sections.overview import overview, standing
from syntalex.evaluation.sections.tagging import end_to_end
from syntalex.evaluation.sections.unseen import without_copies
from syntalex.evaluation.sections.words import word_report
from syntalex.features.data import Data
from syntalex.formats.glossary import read_senses
from syntalex.formats.reading import as_corpus, as_instances
from syntalex.models.targets import TargetFinder
from syntalex.models.training import default_preset, labelled, set_up
from syntalex.reports.caveats import keeps_caveats
from syntalex.reports.figure_files import prepare_folder
from syntalex.reports.report import Report
from syntalex.reports.sections import Cell, Part, Table
from syntalex.scoring.combiners.base import combine
from syntalex.scoring.folds import Folds, Split, holdout
from syntalex.scoring.groups import Groups, by_column
from syntalex.scoring.scorer import Scorer
from syntalex.systems.base import System
from syntalex.systems.combine import Combine
from syntalex.systems.config import SystemLike, as_system, to_config
from syntalex.systems.stack import Stack
from syntalex.words.inventory import Inventory
from syntalex.words.joining import with_joined_labels

_FOLDS = 5
_MAJORITY = "majority"
_SUM = "sum"


@keeps_caveats
def evaluate(
    corpus: Iterable[Instance],
    system: SystemLike | None = None,
    *,
    summed: bool = True,
    test: Iterable[Instance] | None = None,
    folds: int | None = None,
    split: float | None = None,
    group: str | None = None,
    repeats: int = 1,
    ablate: bool = False,
    learning_curve: bool = False,
    tag: bool = False,
    labels: int | None = None,
    senses: Any = None,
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
        group: The column whose rows stay together in a split. By default, a document does.
        repeats: How often to run it all, each time with the next seed.
        ablate: Also retrain without each feature set.
        learning_curve: Also train on growing shares of the data.
        tag: Also score `tag` on the test texts, where it has to find the targets itself.
        labels: Train on at most this many of each word's examples, drawn at random.
        senses: A glossary to learn from, as in `train`. The report shows its definitions.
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
    if labels is not None and labels < (senses is None):
        raise ConfigError(f"--labels must be 1 or more, or 0 with a glossary, not {labels}")
    if save_answers is not None:
        prepare_folder(save_answers, "answers")
    senses = None if senses is None else read_senses(senses)
    training = labelled(as_corpus(corpus, senses))
    given = _named(system or default_preset(has_labels=labels != 0))
    training = by_column(training, group) if group else training
    # The baseline is set up like the others, so that it has the same back-off for unseen words.
    wanted = [*given.values(), _MAJORITY]
    (*built, majority), data = set_up(training, wanted, seed, senses=senses, **options)
    systems = dict(zip(given, built, strict=True))
    test = by_column(Corpus(as_instances(test)), group) if group and test is not None else test
    runs, design, notes = _held_out_runs(data, built, test, folds, split, repeats)
    if labels is not None:
        if not labels and not data.inventory.has_glossary:
            raise ConfigError("--labels 0 needs a glossary, and a preset that learns from one")
        if not labels and learning_curve:
            raise ConfigError("with a glossary the curve starts from 0; leave out --labels 0")
        runs, design = runs.thinned(lambda size: labels), design | {"labels": labels}
    for note in notes:
        log.info(note)
    scorer = Scorer(runs.key, sense_map, grain)
    standard = GoldStandard(scorer, runs.instances, seed, runs.positions)

    def run(name: str, node: System) -> Result:
        return standard.result(name, runs.answers(node), node.weight)

    mains, members = _roles(systems, summed)
    baseline = {_MAJORITY: majority}
    results = {name: run(name, node) for name, node in (mains | members | baseline).items()}
    main, listed = results[next(iter(mains))], list(results.values())
    _note_unanswered(main)
    if save_answers is not None:
        saved = [results[name] for name in members]
        if len(systems) == 1:
            saved.append(replace(main, weight=max((m.weight for m in saved), default=1.0)))
        saved_answers.save_answers(save_answers, saved, runs.repeat_rows())

    together = Group([results[name] for name in members]) if len(members) > 1 else None
    reviews = {
        name: [*([ablation(runs, node, results[name])] if ablate else ()), *runs.reviews(node)]
        for name, node in mains.items()
    }
    accuracies = overview(listed)
    for name, reviewed in reviews.items():
        for part in reversed(reviewed):
            accuracies.data["systems"][name] |= part.data

    configs = {name: to_config(node) for name, node in systems.items()}
    signed = standard.signature(
        system=("&" if summed else ";").join(systems),
        config=fingerprint(configs),
        **design,
        group=group,
        repeats=repeats,
        glossary=fingerprint(data.inventory.definitions) if data.inventory.definitions else None,
        extra=_corpus_print(extra) if (extra := data.extra) else None,
        **_tools(data, built),
    )
    [lead] = standard.contrasts([(main, results[_MAJORITY])])
    figures = {
        **main.as_dict(),
        "majority": results[_MAJORITY].accuracy,
        "over_majority": lead.as_dict(),
        "system": main.name,
        "instances": standard.sizes[0],
        "words": len(standard.slices.words),
        "config": configs,
        **{key: value for part in reversed(reviews[main.name]) for key, value in part.data.items()},
    }
    opening = standing(replace(main, name="The sum") if main.name not in systems else main)
    if main.name != _MAJORITY:
        majority_is = f"the majority baseline's {percent(results[_MAJORITY].accuracy)}"
        opening += f", {versus(lead, majority_is)}"
    parts = [
        Part([], figures, [f"{opening}."]),
        *([_against_members(main, together)] if together and not _is_sum(mains) else ()),
        accuracies,
        *([without_copies(runs, listed)] if test is not None else ()),
        *([end_to_end(runs, mains[main.name], main, scorer)] if tag else ()),
        *([curve(runs, standard, mains | baseline)] if learning_curve else ()),
        *(_shown(p, name if len(mains) > 1 else "") for name in mains for p in reviews[name]),
        *([ensembles(together)] if together else ()),
        _by_fold(runs, listed),
        word_report(main, listed, together, Definitions.of(standard.senses(), senses)),
    ]
    how = "a test set" if test is not None else f"a {split:g} split" if split else None
    how = how or f"{len(runs.repeats[0])} folds"
    times = f", {repeats} times" if repeats > 1 else ""
    times += "" if labels is None else f", with {counted(labels, 'label')} a word"
    report = Report.of(f"Evaluation on {how}{times}: {standard}", parts, signed)
    # Python's logging drops these by default, as they are no warnings.
    return report.with_caveats(notes)


def _is_sum(mains: Mapping[str, System]) -> bool:
    """Whether the systems stand side by side, or the one system is its members' sum."""
    return len(mains) > 1 or all(
        isinstance(node, Combine) and node.method == "sum" for node in mains.values()
    )


def _against_members(main: Result, group: Group) -> Part:
    answers, weights = [m.answers for m in group.members], [m.weight for m in group.members]
    summed, best = main.standard.result(_SUM, combine(answers, "sum", weights)), group.best(0)
    [over_best], [over_sum] = (main.standard.contrasts([(main, o)]) for o in (best, summed))
    sentence = (
        f"It is {versus(over_best, f'its best member, {best.name}')}, and "
        f"{versus(over_sum, 'the plain sum of its members')}."
    )
    figures = {"over_best_member": over_best.as_dict(), "over_sum": over_sum.as_dict()}
    return Part([], figures, [sentence])


def _shown(review: Part, whose: str) -> Part:
    """A review without its keys, and under its system's name where there are several."""
    if not whose:
        return Part(review.sections, {}, review.summary)
    sections = [replace(s, title=f"{s.title}: {whose}") for s in review.sections]
    return Part(sections, {}, [f"{whose}: {sentence}" for sentence in review.summary])


def _named(system: SystemLike) -> dict[str, Any]:
    """Each system under the name that the user gave it."""
    values = list(system.values()) if isinstance(system, Mapping) else []
    if values and all(isinstance(value, System) for value in values):
        return dict(system)  # type: ignore[arg-type]
    listed = system if isinstance(system, list | tuple) and system else [system]
    named = {}
    for item in listed:
        name = os.fspath(item) if isinstance(item, str | os.PathLike) else as_system(item).label
        while name in named:
            name += "'"
        named[name] = item
    return named


def _roles(systems: dict[str, System], summed: bool) -> tuple[dict[str, System], dict[str, System]]:
    """The systems that the report is about, and those whose complementarity it gives."""
    if len(systems) > 1:
        return ({_SUM: Combine(members=tuple(systems.values()))} if summed else systems), systems
    [node] = systems.values()
    return systems, node.named_members if isinstance(node, Combine | Stack) else {}


def _held_out_runs(
    data: Data,
    systems: Sequence[System],
    test: Iterable[Instance] | None,
    folds: int | None,
    share: float | None,
    repeats: int,
) -> tuple[HeldOutRuns, dict[str, object], list[str]]:
    """The splits, their description for the signature, and what they keep together."""
    corpus, seeds = data.corpus, range(data.seed, data.seed + repeats)
    design: dict[str, object] = {"data": _corpus_print(corpus)}
    if test is None:
        groups = Groups.of(corpus, folds or 2)
        numbers, notes = groups.numbers.tolist(), [groups.note] if groups.note else []
        if share is not None:
            splits = [[holdout(corpus, share, seed, numbers)] for seed in seeds]
            return HeldOutRuns(data, splits), design | {"split": share}, notes
        # A few long documents are a fold each.
        count = max(min(_FOLDS, groups.total), 2) if folds is None else folds
        splits = [list(Folds(count, seed).split(corpus, groups=numbers)) for seed in seeds]
        return HeldOutRuns(data, splits), design | {"folds": count}, notes
    # The test's words take the names that a model would give them.
    tested = TargetFinder(data.inventory, systems[0], data.annotator).renamed(
        Corpus(as_instances(test))
    )
    tested = Corpus(with_joined_labels(tested, data.inventory.senses))
    data.annotator.check_language(tested)
    _check_test(data.inventory, tested, systems)
    both = data.followed_by(tested)
    split: Split = np.arange(len(corpus)), np.arange(len(corpus), len(both))
    return HeldOutRuns(both, [[split]] * repeats), design | {"test": _corpus_print(tested)}, []


def _check_test(training: Inventory, test: Corpus, systems: Sequence[System]) -> None:
    unlabelled = [instance.id for instance in test if not instance.senses]
    if len(unlabelled) == len(test):
        raise DataError("no test instance has a sense; give the test's key with --test-key")
    if unlabelled:
        count = counted(len(unlabelled), "test instance")
        log.warning(f"Did not score {count} with no sense: {examples(unlabelled)}")
    any_word = any(system.has_open_vocabulary for system in systems)
    if not any_word and training.senses.keys().isdisjoint(test.words):
        raise DataError(
            f"the training data has none of the test's words: {examples(test.words)}. "
            f"It has {examples(training.senses, 8)}"
        )


def _note_unanswered(result: Result) -> None:
    answers = result.answers
    if missed := [answers.words[row] for row in np.flatnonzero(~answers.answered).tolist()]:
        log.warning(
            f"Left {counted(len(missed), 'instance')} unanswered, which counts as wrong, of the "
            f"words {examples(dict.fromkeys(missed), 5)}"
        )


def _by_fold(runs: HeldOutRuns, results: Sequence[Result]) -> Part:
    rows: list[list[Cell]] = []
    folds = []
    for repeat, repeated in enumerate(runs.repeat_rows(), 1):
        for fold, (_, test) in enumerate(runs.repeats[repeat - 1], 1):
            held = repeated[np.isin(runs.tested[repeat - 1], test)]
            accuracies = {result.name: float(result.credits[held].mean()) for result in results}
            place = {"repeat": repeat, "fold": fold, "instances": len(held)}
            rows.append([*place.values(), *accuracies.values()])
            folds.append({**place, "accuracy": accuracies[results[0].name], "systems": accuracies})
    first = int(len(runs.repeats) == 1)
    columns = ["Repeat", "Fold", "Instances", *(result.name for result in results)]
    table = Table("Folds", columns[first:], [row[first:] for row in rows], brief=0)
    return Part([table] if len(rows) > 1 else [], {"folds": folds})


def _corpus_print(corpus: Corpus) -> str:
    texts = {document: fingerprint(document.text) for document in {i.document for i in corpus}}
    content = [(texts[i.document], i.document.id, i.start, i.end, i.word, i.senses) for i in corpus]
    return f"{len(corpus)}#{fingerprint(content)}"


def _tools(data: Data, systems: Sequence[System]) -> Mapping[str, object]:
    annotator = data.annotator
    needs = frozenset().union(*(system.needs for system in systems))
    pipeline = annotator.pipeline_for(needs)
    return {
        "language": annotator.language,
        "tags": annotator.tags if "tags" in needs else None,
        "pipeline": pipeline and f"{pipeline.name}-{pipeline.version}",
    }
