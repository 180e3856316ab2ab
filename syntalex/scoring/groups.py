"""Which instances must stay on one side of a split."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from syntalex.core.arrays import Array, counts
from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import DataError, counted, examples
from syntalex.scoring.copies import copies, plain_words


class Groups(NamedTuple):
    """A group's number for each instance, from 0, and what was kept together in words."""

    numbers: Array
    note: str = ""

    @property
    def total(self) -> int:
        return int(self.numbers.max(initial=-1)) + 1

    @classmethod
    def of(cls, instances: Sequence[Instance], least: int = 2) -> Groups:
        """Documents and near-copies, or as much of that as leaves `least` groups."""
        links = list(copies(instances))
        plain = {t: "".join(plain_words(t)) for t in {i.document.text for i in instances}}
        texts = numbered(plain[instance.document.text] for instance in instances)
        named = numbered(i.document.id or row for row, i in enumerate(instances))
        whole = cls(joined(links, texts, named))
        if whole.total >= least:
            documents = cls(joined([], texts, named)).total
            is_shared = documents < len(instances) and (
                len(set(named.tolist())) < len(instances)
                or len({(t, i.start) for t, i in zip(texts.tolist(), instances, strict=True)})
                > documents
            )
            kept = [f"each of {counted(documents, 'document')} whole"] * is_shared
            if repeats := len({position for position, _ in links}):
                kept.append(f"{repeats:,} near-copies or repeats with their originals")
            notes = [f"The splits keep {', and '.join(kept)}."] if kept else []
            sizes = np.bincount(whole.numbers)
            if 2 * sizes.max() > len(instances) > 2 * whole.total:
                largest = instances[int((whole.numbers == sizes.argmax()).argmax())]
                notes.append(
                    f"One group ({largest.document.id or largest.place:.60}) holds "
                    f"{sizes.max():,} of the {len(instances):,} instances, so the figures may "
                    "be far too low; --group names another column."
                )
            return whole._replace(note=" ".join(notes))
        contexts = numbered(" ".join(plain_words(i.left + i.target + i.right)) for i in instances)
        groups, split = cls(joined(links, contexts)), "documents"
        if groups.total < least:
            groups, split = cls(contexts), "distinct texts"
        note = f"There are too few {split} to keep each on one side, so the figures may flatter."
        return groups._replace(note=note)


def by_column(corpus: Corpus, column: str) -> Corpus:
    """The corpus with one of its table's columns for the documents' ids."""

    def regrouped(instance: Instance) -> Instance:
        cells = {name.strip().casefold(): cell for name, cell in (instance.row or {}).items()}
        cells = {"id": instance.id, "word": instance.word} | cells
        if (name := column.strip().casefold()) not in cells:
            raise DataError(
                f"there is no column {column!r} to group by, only {examples(cells, 12)}"
            )
        id_ = None if cells[name] is None else str(cells[name]).strip() or None
        return replace(instance, document=replace(instance.document, id=id_))

    return Corpus(map(regrouped, corpus))


def numbered(labels: Iterable[Hashable]) -> Array:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in labels], dtype=np.intp)


def joined(links: list[tuple[int, int]], *labels: Array) -> Array:
    """Number the instances so that linked ones, and those with one label, are together."""
    size, pairs = len(labels[0]), [np.array(links, np.intp).reshape(-1, 2)]
    for numbers in labels:
        firsts = np.unique(numbers, return_index=True)[1][numbers]
        pairs.append(np.column_stack([np.arange(size), firsts]))
    rows, columns = np.concatenate(pairs).T
    if (rows == columns).all():
        return np.arange(size)
    from scipy.sparse.csgraph import connected_components

    return numbered(connected_components(counts(rows, columns, (size, size)), False)[1].tolist())
