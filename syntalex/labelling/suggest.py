"""Choosing a batch of occurrences to label elsewhere, such as in a spreadsheet."""

import heapq
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import compress, filterfalse, islice
from pathlib import Path
from typing import Any

import numpy as np

from syntalex.core.answers import Answers
from syntalex.core.arrays import Array
from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import ConfigError, DataError, counted, examples, log
from syntalex.core.parallel import chunked, one_thread
from syntalex.core.progress import progress
from syntalex.formats.glossary import read_senses
from syntalex.formats.marked import marked_text
from syntalex.formats.reading import DataLike, only_words, read
from syntalex.labelling.kit import Kit, guided_node, opened
from syntalex.labelling.ledger import Decided, notes_file, read_notes
from syntalex.labelling.occurrences import SAMPLE, Pool, batches_of, identity, parts_of
from syntalex.labelling.picking import doubts_of
from syntalex.labelling.sheet import Sheet
from syntalex.models.model import Model
from syntalex.words.inventory import Inventory

_SUGGESTED = "suggested_sense"
_NOT_READING = ("system", "spacy_model", "jobs", "cache")
# So many random occurrences are weighed, over all words; and as many that a model doubts.
_CANDIDATES = 4000
_MOST_DOUBTED, _ANSWERED_AT_ONCE = 500, 10_000


def suggest(
    model: Model | None,
    *data: DataLike,
    count: int = 50,
    exclude: DataLike = (),
    words: Iterable[str] | None = None,
    lines: bool = False,
    **options: Any,
) -> list[dict[str, Any]]:
    """The occurrences most worth labelling, the best first, as rows with an empty ``sense``.

    Args:
        model: A model trained on the labels so far; or None to start from `words`, from a glossary
            as `senses`, and from the labels in `exclude`.
        *data: Files or lists of running text, or anything that `read` takes.
        count: How many to choose.
        exclude: The data that is labelled already. Suggestions that were left empty count too.
        words: Keep to these words.
        lines: Whether each line of a text file is a document.
        **options: `read`'s options; and with no model, a preset as `system`.
    """
    if count < 1:
        raise ConfigError(f"count must be 1 or more, not {count}")
    reading = {name: value for name, value in options.items() if name not in _NOT_READING}
    reading["senses"] = reading.get("senses") and read_senses(reading["senses"])
    done = dealt_with(exclude, **reading)
    if model:
        kit = _kit_of(model)
        batches = batches_of(parts_of(data, model.finder.knows, lines, **reading), model.finder)
    else:
        labelled = dict.fromkeys(instance.word for instance in done)
        kit, batches = opened(data, words=words, labelled=labelled, lines=lines, **options)
    found = (i for batch in batches for i in batch if not i.senses)
    pool, doubted = _pooled(only_words(found, words) if words and model else found, model)
    settled = (model or kit).finder.renamed(done)
    choices, size = {}, max(min(_CANDIDATES // max(len(pool.words), 1), SAMPLE), count)
    with one_thread(), progress("Weighing", len(pool.words)) as advance:
        for word in pool.words:
            decided = _decided(word, settled[settled.words.get(word, [])], kit)
            unsettled = filterfalse(decided.settled.__contains__, pool.shuffled(word))
            sample = {key: pool.words[word][key] for key in islice(unsettled, size)}
            sample.update(islice(doubted.get(word, {}).items(), size))
            choices[word] = _Choice(kit, sample, decided, model)
            advance(1)
        rows = list(islice(_best_first(list(choices.values())), count))
    if not rows:
        known = model.words if model else kit.inventory.senses
        raise DataError(f"found no unlabelled occurrence of {examples(known, 8) or 'any word'}")
    log.info(f"Chose {len(rows):,} of {counted(sum(map(pool.count, pool.words)), 'occurrence')}")
    return rows


def dealt_with(*data: DataLike, **options: Any) -> Corpus:
    """The instances that have labels, and those that were offered before and got none."""
    rows = read(*data, **{**options, "part": "all"})
    done = [i for i in rows if i.senses or _SUGGESTED in (i.row or ())]
    for name in data:
        if isinstance(name, str | os.PathLike) and (notes := notes_file(Path(name))).is_file():
            skipped = (line.instance for _, line in read_notes(notes) if line.instance)
            done += [replace(instance, row={_SUGGESTED: ""}) for instance in skipped]
    return Corpus(done)


def _kit_of(model: Model) -> Kit:
    """Its own features tell what is alike, or else those that need nothing."""
    node, own = guided_node(model.system), model.annotator
    words = Inventory(model.lexicon.senses, model.lexicon.forms)
    return Kit(node or "fast", words, {}, own)


def _pooled(
    found: Iterable[Instance], model: Model | None
) -> tuple[Pool, dict[str, dict[str, Instance]]]:
    """The occurrences, and of each word those that the model doubts most."""
    pool, worst = Pool(), dict[str, list[tuple[float, Instance]]]()
    if model is None:
        for chunk in chunked(found, _ANSWERED_AT_ONCE):
            pool.add(chunk)
        return pool, {}
    for corpus, answers in model.answer_stream(found):
        pool.add(compress(corpus, answers.answered))
        for word, rows in corpus.words.items():
            doubts = doubts_of(_table(answers.take(np.array(rows)))[1]).tolist()
            pairs = [*worst.get(word, ()), *zip(doubts, corpus[rows], strict=True)]
            worst[word] = heapq.nlargest(_MOST_DOUBTED, pairs, key=lambda pair: pair[0])
    return pool, {word: {identity(i): i for _, i in pairs} for word, pairs in worst.items()}


def _table(answers: Answers) -> tuple[list[str], Array]:
    """The senses that one word's answers have, and their probabilities."""
    columns = np.unique(answers.matrix.indices)
    return [answers.senses[column] for column in columns], answers.matrix[:, columns].toarray()


def _decided(word: str, done: Corpus, kit: Kit) -> Decided:
    labels, skips = (
        {identity(i): i for i in done if bool(i.senses) == has} for has in (True, False)
    )
    return Decided.of(labels, skips, kit.senses_of(word), {})


class _Choice:
    """One word's candidates, from which the best is taken again and again."""

    def __init__(
        self, kit: Kit, candidates: dict[str, Instance], decided: Decided, model: Model | None
    ) -> None:
        sheet = Sheet.read(kit, decided.skips | decided.labels | candidates, decided.senses)
        self._instances, unknown = list(sheet.instances.values()), np.zeros(len(sheet.keys))
        if model:
            answers = model.answer_chunk(Corpus(self._instances))
            (self._senses, self._table), unknown = _table(answers), answers.unknown_or_zero
        else:
            self._senses, self._table = sheet.guesses(decided)
        self._confidences = self._table.max(axis=1, initial=0) * (1 - unknown)
        self._picker = sheet.picker(decided, self._table)
        self.worth = self._picker.worth()

    def take(self) -> dict[str, Any]:
        instance = self._instances[row := int(self.worth.argmax())]
        self._picker.settle([row])
        self.worth = self._picker.worth()
        return {
            "id": instance.id or identity(instance),
            "word": instance.word,
            "text": marked_text(instance),
            "sense": "",
            _SUGGESTED: self._senses[self._table[row].argmax()] if self._senses else "",
            "confidence": round(float(self._confidences[row]), 3),
            "document": instance.document.id,
        }


def _best_first(choices: Sequence[_Choice]) -> Iterator[dict[str, Any]]:
    while choices and (best := max(choices, key=lambda c: c.worth.max())).worth.max() > -np.inf:
        yield best.take()
