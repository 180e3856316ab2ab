"""Finding wrong labels: those that a model trained on the other examples is surest are wrong."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from syntalex.core.answers import Answers
from syntalex.core.corpus import Corpus
from syntalex.core.errors import ConfigError, counted
from syntalex.formats.reading import as_corpus
from syntalex.labelling.inspection import passage
from syntalex.models.training import labelled, set_up
from syntalex.reports.report import Report
from syntalex.reports.sections import Cell, Table
from syntalex.scoring.combiners.base import combine
from syntalex.scoring.folds import Folds
from syntalex.systems.base import out_of_fold
from syntalex.systems.config import DEFAULT_PRESET, SystemLike

_SHOWN = 20
_KEYS = "id word place senses probability suggested_sense suggested_probability"
_MOST_SET_ASIDE = 0.1


class _Verdict(NamedTuple):
    """What a model made of a label. Verdicts sort from the most doubtful."""

    agrees: bool
    probability: float
    position: int
    rival: str
    rival_probability: float


def audit(
    corpus: Iterable[Any],
    system: SystemLike = DEFAULT_PRESET,
    *,
    top: int | None = None,
    folds: int = 5,
    seed: int = 0,
    **options: Any,
) -> Report:
    """List the examples most likely mislabelled, the likeliest first.

    Examples are ranked by their label's out-of-fold probability. Wrong labels also mislead the
    models, so it is averaged over two runs, of which the second sets the first's suspects aside.

    Args:
        corpus: Labelled data.
        system: What `train` takes.
        top: How many to list; by default, all whose label is not the top sense.
        folds: The number of folds.
        seed: The seed of the folds and the training.
        **options: `train`'s other options.
    """
    if top is not None and top < 1:
        raise ConfigError(f"top must be 1 or more, not {top}")
    examples = labelled(as_corpus(corpus))
    [built], data = set_up(examples, [system], seed, **options)
    counts = Counter((i.word, sense) for i in examples for sense in i.senses)
    # No model that was trained without a sense's only example can agree with it.
    judged = [any(counts[i.word, sense] > 1 for sense in i.senses) for i in examples]
    first = out_of_fold(built, data, Folds(folds, seed).split(examples))
    ranked = _ranked(examples, judged, first)
    worst = ranked[: int(_MOST_SET_ASIDE * len(examples))]
    if aside := [verdict.position for verdict in worst if not verdict.agrees]:
        splits = Folds(folds, seed + 1).split(examples)
        again = out_of_fold(built, data, ((np.setdiff1d(a, aside), b) for a, b in splits))
        ranked = _ranked(examples, judged, combine([first, again]))
    doubted, alone = sum(not verdict.agrees for verdict in ranked), judged.count(False)
    rows: list[list[Cell]] = []
    suspects = []
    for _, own, position, rival, share in ranked[: top or doubted]:
        i = examples[position]
        rows.append([i.place, i.word, " ".join(i.senses), own, rival, share, passage(i)])
        figures = i.id, i.word, i.place, i.senses, own, rival, share
        suspects.append(dict(zip(_KEYS.split(), figures, strict=True)))
    columns = ["Where", "Word", "Label", "P(label)", "Suggested", "P(suggested)", "Context"]
    advice = "Read each before you change it: hard examples are listed too." if rows else ""
    note = f"Not judged: {counted(alone, 'sense')} with one example; `inspect` lists them."
    return Report(
        f"A model trained on the other examples disagrees with {doubted:,} of "
        f"{counted(len(examples), 'label')}",
        [Table("Most likely mislabelled", columns, rows, advice, brief=top or _SHOWN)],
        {"instances": len(examples), "disagreements": doubted, "suspects": suspects},
        note if alone else "",
    )


def _ranked(examples: Corpus, judged: list[bool], answers: Answers) -> list[_Verdict]:
    verdicts = []
    for position, (i, shares) in enumerate(zip(examples, answers.probabilities(), strict=True)):
        rival = next((sense for sense in shares if sense not in i.senses), None)
        if rival and judged[position]:
            own = max(shares.get(sense, 0.0) for sense in i.senses)
            verdicts.append(_Verdict(own >= shares[rival], own, position, rival, shares[rival]))
    return sorted(verdicts)
