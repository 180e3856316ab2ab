"""Finding wrong labels: those that a model trained on the other examples is surest are wrong."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from syntalex.core.errors import ConfigError, counted
from syntalex.core.report import Cell, Report, Table
from syntalex.evaluation.folds import Folds
from syntalex.experiments.inspection import passage, where
from syntalex.models.config import DEFAULT_PRESET, SystemLike
from syntalex.models.system import out_of_fold
from syntalex.models.training import as_corpus, labelled, set_up

_SHOWN = 20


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

    An example is suspect by how far another sense's out-of-fold probability exceeds its label's.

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
    answers = out_of_fold(built, data, Folds(folds, seed).split(examples))
    counts = Counter((i.word, sense) for i in examples for sense in i.senses)
    ranked, alone = [], 0
    for position, (i, shares) in enumerate(zip(examples, answers.probabilities(), strict=True)):
        # No model that was trained without a sense's only example can agree with it.
        if all(counts[i.word, sense] == 1 for sense in i.senses):
            alone += 1
        elif rival := next((sense for sense in shares if sense not in i.senses), None):
            own = max(shares.get(sense, 0.0) for sense in i.senses)
            ranked.append((own - shares[rival], position, own, rival, shares[rival]))
    ranked.sort()
    doubted = sum(margin < 0 for margin, *_ in ranked)
    rows: list[list[Cell]] = []
    suspects = []
    for _, position, own, rival, share in ranked[: top or doubted]:
        i = examples[position]
        rows.append([where(i), i.word, " ".join(i.senses), own, rival, share, passage(i)])
        suspects.append(
            {
                "id": i.id,
                "word": i.word,
                "place": where(i),
                "senses": i.senses,
                "probability": own,
                "suggested_sense": rival,
                "suggested_probability": share,
            }
        )
    columns = ["Where", "Word", "Label", "P(label)", "Suggested", "P(suggested)", "Context"]
    note = "Read each before you change it: hard examples are listed too."
    if alone:
        note += f" Not judged: {counted(alone, 'sense')} with one example; `inspect` lists them."
    return Report(
        f"A model trained on the other examples disagrees with {doubted:,} of "
        f"{counted(len(examples), 'label')}",
        [Table("Most likely mislabelled", columns, rows, note, brief=top or _SHOWN)],
        {"instances": len(examples), "disagreements": doubted, "suspects": suspects},
    )
