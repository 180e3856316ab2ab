"""A test set's accuracy without the instances that the training data holds too."""

from collections.abc import Sequence

import numpy as np

from syntalex.core.errors import counted, examples, log
from syntalex.evaluation.phrases import percent
from syntalex.evaluation.results import Result
from syntalex.evaluation.runs import HeldOutRuns
from syntalex.reports.sections import Cell, Part, Table
from syntalex.scoring.copies import copies


def without_copies(runs: HeldOutRuns, results: Sequence[Result]) -> Part:
    """The runs have one split, whose training instances come first."""
    corpus, [(training, _)] = runs.data.corpus, runs.repeats[0]
    is_held = np.arange(len(corpus)) < len(training)
    # Only a table's ids mean the same in two files: all-words corpora each start from d000.
    documents = {corpus[row].document.id for row in training.tolist()} - {None}
    is_held |= [i.row is not None and i.document.id in documents for i in corpus]
    for position, earlier in copies(corpus):
        is_held[position] |= is_held[earlier]
    held = [corpus[position].id for position in runs.tested[0] if is_held[position]]
    is_new = ~is_held[runs.positions]
    accuracies = {
        r.name: float(r.credits[is_new].mean()) if is_new.any() else None for r in results
    }
    figures = {
        "copies": len(held),
        "instances": len(runs.tested[0]) - len(held),
        "accuracy": accuracies[results[0].name],
        "systems": accuracies,
    }
    if not held:
        return Part([], {"without_copies": figures})
    log.warning(
        f"The training data has a near-copy or the document of "
        f"{counted(len(held), 'test instance')}: {examples(held)}"
    )
    rows: list[list[Cell]] = [[r.name, r.accuracy, accuracies[r.name]] for r in results]
    columns = ["System", f"All {len(runs.tested[0]):,}", f"The other {figures['instances']:,}"]
    table = Table("Accuracy without copies of training data", columns, rows)
    summary = []
    if (accuracy := accuracies[results[0].name]) is not None:
        summary = [f"Without the test's copies of training data, it gets {percent(accuracy)}."]
    return Part([table], {"without_copies": figures}, summary)
