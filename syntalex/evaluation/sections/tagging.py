"""How `tag` does on the same test texts, where it has to find the targets itself."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from syntalex.core.answers import Answers
from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import counted
from syntalex.evaluation.phrases import percent
from syntalex.evaluation.results import Result
from syntalex.evaluation.runs import HeldOutRuns
from syntalex.features.data import Data
from syntalex.models.model import Model
from syntalex.reports.sections import Cell, Part, Table
from syntalex.scoring.scorer import Scorer
from syntalex.systems.base import System
from syntalex.tagging.tagger import Tagger
from syntalex.tagging.tags import Tag
from syntalex.words.inventory import Inventory

_SHOWN = 10


def end_to_end(runs: HeldOutRuns, system: System, marked: Result, scorer: Scorer) -> Part:
    """A target is found where a tag overlaps it. One that is missed counts as wrong."""
    rows: dict[bool, list[dict[str, float]]] = {True: [], False: []}
    missed, added = Counter[str](), Counter[str]()
    for repeat, (splits, tested) in enumerate(zip(runs.repeats, runs.tested, strict=True)):
        given: dict[tuple[bool, int], dict[str, float]] = {}
        for training, test in splits:
            model = _model(system, runs.data.subset(training), repeat)
            positions = np.intersect1d(test, tested).tolist()
            instances = runs.data.corpus[positions]
            for informs in rows:
                found, others = _tagged(Tagger(model, informs=informs), instances)
                for position, tag in zip(positions, found, strict=True):
                    given[informs, position] = tag.probabilities if tag else {}
            missed.update(i.target for i, tag in zip(instances, found, strict=True) if not tag)
            added.update(tag.text for tag in others)
        for informs, own in rows.items():
            own += [given[informs, position] for position in tested.tolist()]
    accuracy, alone = (
        float(scorer.credits(Answers.from_rows(runs.key.ids, runs.key.words, own).top()).mean())
        for own in rows.values()
    )
    figures = {
        "accuracy": accuracy,
        "accuracy_alone": alone,
        "accuracy_marked": marked.accuracy,
        "targets": len(runs.positions),
        "missed": missed.total(),
        "added": added.total(),
        "missed_forms": dict(missed.most_common()),
        "added_forms": dict(added.most_common()),
    }
    ways: list[list[Cell]] = [
        ["predict, with each target marked", marked.accuracy],
        ["tag, with each mention alone", alone],
        ["tag", accuracy],
    ]
    forms: list[list[Cell]] = [
        [kind, form, count]
        for kind, counts in (("missed", missed), ("added", added))
        for form, count in counts.most_common(_SHOWN)
    ]
    tables = [Table("Tagging the raw texts", ["Way", "Accuracy"], ways)]
    if forms:
        note = "An added target has no label, so it is not scored; it may well be right."
        tables.append(Table("Targets missed and added", ["Kind", "Form", "Times"], forms, note))
    summary = (
        f"On the raw texts, tag gets {percent(accuracy)}. It misses "
        f"{counted(missed.total(), 'target')}, and adds {added.total():,} that have no label."
    )
    return Part(tables, {"tag": figures}, [summary])


def _model(system: System, data: Data, repeat: int) -> Model:
    """It must know no form, count or usage that only the test has."""
    data.seed += repeat
    own, whole = Inventory.of(data.corpus), data.inventory
    defined = {word: dict.fromkeys(senses, 0) for word, senses in whole.definitions.items()}
    senses = {w: defined.get(w, {}) | own.senses.get(w, {}) for w in defined | own.senses}
    forms = {word: own.forms.get(word, {}) for word in senses}
    inventory = replace(whole, senses=senses, forms=forms, usage=own.usage)
    return Model(system, system.fit(data), inventory, data.annotator, data.seed)


def _tagged(tagger: Tagger, instances: Corpus) -> tuple[list[Tag | None], list[Tag]]:
    """Each instance's tag, and the tags that are no instance's."""
    documents = list(_documents(instances))
    found: list[Tag | None] = [None] * len(instances)
    others = []
    for (_, spans), tags in zip(documents, tagger.tag_each([t for t, _ in documents]), strict=True):
        ends, used = [tag.end for tag in tags], set()
        for row, (start, end) in spans.items():
            if (place := bisect_right(ends, start)) < len(tags) and tags[place].start < end:
                found[row] = tags[place]
                used.add(place)
        others += [tag for place, tag in enumerate(tags) if place not in used]
    return found, others


def _documents(instances: Sequence[Instance]) -> Iterator[tuple[str, dict[int, tuple[int, int]]]]:
    """Each text with its rows' spans. A table's rows of one document are joined, in their order."""
    groups: dict[str, dict[str, list[int]]] = {}
    for row, instance in enumerate(instances):
        text, id_ = instance.document.text, instance.row is not None and instance.document.id
        groups.setdefault(id_ or text, {}).setdefault(text, []).append(row)
    for texts in groups.values():
        spans, shift = dict[int, tuple[int, int]](), 0
        for text, rows in texts.items():
            spans |= {r: (instances[r].start + shift, instances[r].end + shift) for r in rows}
            shift += len(text) + 1
        yield "\n".join(texts), spans
