"""The figures of docs/benchmarks.md: the `ensemble` preset, a stack, and a stack of other tools.

python benchmarks/ensembles.py [--corpora FOLDER]
"""

import argparse
import os
from pathlib import Path

import syntalex
from syntalex.evaluation.results import GoldStandard
from syntalex.evaluation.sections.stacking import stacking
from syntalex.formats.answers.lines import named_answer_files
from syntalex.papers.datasets import DATASETS, Dataset
from syntalex.reports.report import Report
from syntalex.scoring.combiners.base import combine
from syntalex.scoring.scorer import Scorer
from syntalex.systems.config import as_system
from syntalex.systems.stack import Stack

FOUR = ["tree:unigram", "tree:pos3", "nb:bigram", "svm:collocation"]
CORPORA = {
    "Senseval-2": DATASETS["Senseval-2"],
    "Senseval-3": Dataset(
        "senseval.org", "EnglishLS.train", "EnglishLS.test", "EnglishLS.test.key"
    ),
}


def systems():
    ensemble = as_system("ensemble")
    members = {f"Its `{name}`": member for name, member in ensemble.named_members.items()}
    named = {
        "`ensemble`": ensemble,
        **members,
        "A stack of those three": Stack(members=ensemble.members),
        **{f"`{member}`": member for member in FOUR},
        "The sum of those four": FOUR,
        "Their stack": {"kind": "stack", "members": FOUR},
    }
    return {name: as_system(system) for name, system in named.items()}


def trained(folder):
    reports = []
    for dataset in CORPORA.values():
        train, test = dataset.load(folder)
        reports.append(syntalex.evaluate(train, systems(), summed=False, test=test, jobs=1))
    print(f"| System | {' | '.join(f'{n} | Calibration error' for n in CORPORA)} |")
    print("|---|" + "--:|--:|" * len(CORPORA))
    for name in systems():
        figures = (report["systems"][name] for report in reports)
        cells = (f"{100 * f['accuracy']:.1f} | {f['calibration_error']:.3f}" for f in figures)
        print(f"| {name} | {' | '.join(cells)} |")


def other_tools(folder):
    key = syntalex.read_key(CORPORA["Senseval-2"].files(folder)[2])
    standard = GoldStandard(Scorer(key), [None] * len(key))
    files = named_answer_files([folder / "senseval2" / "system-answers"])
    members = [
        standard.result(name, standard.scorer.aligned(syntalex.read_answers(path)))
        for name, path in files.items()
    ]
    part = stacking(members)
    print(Report("Senseval-2's systems", part.sections, part.data).render("markdown"))
    print(
        f"Their sum: {standard.result('sum', combine([m.answers for m in members])).accuracy:.1%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, default=os.environ.get("SYNTALEX_CORPORA", "."))
    folder = parser.parse_args().corpora
    trained(folder)
    other_tools(folder)


if __name__ == "__main__":
    main()
