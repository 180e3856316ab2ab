"""What a corpus or a model holds, and what in the data would hold a model back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import counted
from syntalex.formats.reading import read
from syntalex.reports.report import Report
from syntalex.reports.sections import Cell, Passage, Table
from syntalex.scoring.copies import copies
from syntalex.words.inventory import Inventory
from syntalex.words.spelling import plain, squeezed

if TYPE_CHECKING:
    from syntalex.models.model import Model

#: With fewer examples than folds, a sense is missing from some folds and is seldom predicted.
LEAST_EXAMPLES = 5
_SHOWN_ROWS = 40
_SHOWN_CHARACTERS = 40

#: For each word, how often each sense was seen.
Counts = Mapping[str, Mapping[str, int]]


def inspect(subject: Model | Iterable[Any]) -> Report:
    """Each word's senses and counts, for a model or for data.

    For data, it also flags conflicting duplicates, senses too rare to learn, and labels that
    differ only in letter case or spacing.
    """
    if hasattr(subject, "lexicon"):
        return _model_report(subject)  # type: ignore[arg-type]
    return _data_report(subject if isinstance(subject, Corpus) else read(subject))


def passage(instance: Instance, width: int = _SHOWN_CHARACTERS) -> Passage:
    return Passage.around(instance, width)


def _data_report(corpus: Corpus) -> Report:
    counts = Inventory.of(corpus).senses
    labelled = sum(bool(instance.senses) for instance in corpus)
    conflicts, repeats, distinct = _duplicates(corpus)
    rare = [
        {"word": word, "sense": sense, "count": number}
        for word, senses in counts.items()
        for sense, number in senses.items()
        if number < LEAST_EXAMPLES
    ]
    alike = list(_alike(counts))
    flags = [
        Table(
            "Conflicting duplicates",
            ["Word", "Senses", "Where", "Context"],
            [_conflict_row(group) for group in conflicts],
            "The same occurrence has different senses. Correct or remove all but one.",
            brief=10,
        ),
        Table(
            "Labels that differ only in case or spacing",
            ["Word", "Labels"],
            [[row["word"], ", ".join(map(repr, row["labels"]))] for row in alike],
            "Each is learned apart. Spell them one way if they mean the same.",
            brief=10,
        ),
        Table(
            "Senses too rare to learn",
            ["Word", "Sense", "Examples"],
            [list(row.values()) for row in rare],  # type: ignore[arg-type]
            f"These have under {LEAST_EXAMPLES} examples. Add some, or merge them with others.",
            brief=10,
        ),
    ]
    near = max(len({position for position, _ in copies(corpus)}) - len(corpus) + distinct, 0)
    notes = [f"Exact repeats of an earlier instance: {repeats:,}."] if repeats else []
    notes += [f"Near-copies of an earlier instance: {near:,}."] if near else []
    if not any(table.rows for table in flags) and labelled:
        notes.append("No conflicting duplicates, look-alike labels or rare senses.")
    return Report(
        f"{counted(len(corpus), 'instance')} of {counted(len(counts), 'word')}, "
        f"{labelled:,} labelled",
        [_sense_table(counts, corpus), *(table for table in flags if table.rows)],
        {
            "words": len(counts),
            "instances": len(corpus),
            "labelled": labelled,
            "senses": counts,
            "repeats": repeats,
            "near_copies": near,
            "conflicting_duplicates": [
                {"word": g[0].word, "ids": [i.id for i in g], "senses": [i.senses for i in g]}
                for g in conflicts
            ],
            "rare_senses": rare,
            "similar_labels": alike,
        },
        " ".join(notes),
    )


def _conflict_row(group: list[Instance]) -> list[Cell]:
    by_senses = {" ".join(instance.senses): instance.place for instance in reversed(group)}
    senses, places = " / ".join(reversed(by_senses)), " / ".join(reversed(by_senses.values()))
    return [group[0].word, senses, places, passage(group[0], 25)]


def _duplicates(corpus: Corpus) -> tuple[list[list[Instance]], int, int]:
    """The groups of one occurrence under different senses, the number of plain repeats, and that
    of distinct occurrences.
    """
    firsts: dict[int, Instance] = {}
    groups: dict[int, list[Instance]] = {}
    for instance in corpus:
        key = hash((instance.word, squeezed(instance.left), squeezed(instance.right)))
        if (first := firsts.setdefault(key, instance)) is not instance:
            groups.setdefault(key, [first]).append(instance)
    conflicts, repeats = [], 0
    for group in groups.values():
        labels = {frozenset(instance.senses) for instance in group}
        repeats += len(group) - len(labels)
        if len(labels - {frozenset()}) > 1:
            conflicts.append([instance for instance in group if instance.senses])
    return conflicts, repeats, len(firsts)


def _alike(counts: Counts) -> Iterator[dict[str, Any]]:
    """Senses of one word, and words, that differ only in case or spacing."""
    for word, labels in (*counts.items(), (None, counts)):
        spellings: dict[str, list[str]] = {}
        for label in labels:
            spellings.setdefault(squeezed(plain(label)), []).append(label)
        yield from (
            {"word": word, "labels": group} for group in spellings.values() if len(group) > 1
        )


def _sense_table(counts: Counts, corpus: Corpus | None = None) -> Table:
    rows: list[list[Cell]] = []
    for word, senses in counts.items():
        total = sum(senses.values())
        rows += [
            [word, sense, number, number / total if total else None]
            for sense, number in senses.items()
        ]
        if corpus and (unlabelled := sum(not i.senses for i in corpus[corpus.words[word]])):
            rows.append([word, "(unlabelled)", unlabelled, None])
    return Table("Senses", ["Word", "Sense", "Examples", "Share"], rows, brief=_SHOWN_ROWS)


def _model_report(model: Model) -> Report:
    from syntalex.systems.config import to_config

    lexicon, annotator = model.lexicon, model.annotator
    examples = lexicon.examples
    pipeline = annotator.pipeline_for(model.system.needs)
    facts: dict[str, Any] = {
        "system": model.system.label,
        "language": annotator.language,
        "pipeline": f"{pipeline.name} {pipeline.version}" if pipeline else None,
        "tags": annotator.tags if "tags" in model.system.needs else None,
        "seed": model.seed,
    }
    forms = [[word, ", ".join(seen)] for word, seen in lexicon.forms.items()]
    return Report(
        f"A model of {lexicon}",
        [
            _sense_table(lexicon.senses),
            Table("Forms seen as targets", ["Word", "Forms"], forms, brief=10),
        ],
        {
            "words": len(model.words),
            "instances": examples,
            **facts,
            "config": to_config(model.system),
            "senses": lexicon.senses,
            "forms": lexicon.forms,
            "sense_columns": lexicon.detail_names,
        },
        "\n".join(f"{name.title()}: {fact}" for name, fact in facts.items() if fact is not None),
    )
