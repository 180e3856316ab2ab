"""Some of a word's occurrences, read once, so that learning from one more label takes moments."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from syntalex.core.answers import NO_SENSE
from syntalex.core.arrays import Array, row_softmax
from syntalex.core.corpus import Instance
from syntalex.features.encoding import Matrix, encode, fit_encoding
from syntalex.labelling.kit import Kit
from syntalex.labelling.ledger import AT_RANDOM, Decided
from syntalex.labelling.picking import Picker, doubts_of, families_of
from syntalex.labelling.places import places_of
from syntalex.models.extra_examples import MOST_UNLABELLED, glossary_examples
from syntalex.systems.evidence import Entry, Matcher, entry_of
from syntalex.systems.guided import Guided, pushes_on

_FOLDS = 5


@dataclass(frozen=True, eq=False)
class Sheet:
    """The rows are occurrences in the order of their keys, and then the glossary's examples.

    Attributes:
        instances: The occurrences, by key.
        examples: The senses of the glossary's examples.
        senses: The word's senses and their columns when it was read.
        entry: What `evidence` is of.
        evidence: What the definitions say of each row.
        rows: The rows as the learner sees them, with their vectors in half precision.
        places: Each occurrence's coordinates.
        families: A number that each shares with its near-copies.
    """

    learner: Guided
    instances: dict[str, Instance]
    examples: list[str]
    senses: Mapping[str, dict[str, str]]
    entry: Entry
    evidence: Array
    rows: Matrix
    places: Array
    families: Array

    @classmethod
    def read(
        cls, kit: Kit, instances: Mapping[str, Instance], senses: Mapping[str, dict[str, str]]
    ) -> Sheet:
        instances = {key: instances[key] for key in sorted(instances)}
        alone, learner = [instance.alone() for instance in instances.values()], kit.learner
        word, language = alone[0].word, kit.annotator.language
        examples = list(glossary_examples(kit.inventory_of(word, senses), language, quietly=True))
        data, matcher = kit.data([*alone, *examples], senses), Matcher(learner.features)
        entry, blocks = entry_of(word, (), data), data.blocks(learner.features, word)
        x = encode(learner.features, fit_encoding(learner.features, blocks, language), blocks, True)
        return cls(
            learner,
            instances,
            [example.senses[0] for example in examples],
            senses,
            entry,
            matcher.evidence(entry, data, word),
            Matrix(x.sparse, x.dense.astype(np.float16)),
            places_of(data, learner.features)[: len(alone)],
            families_of(alone),
        )

    @cached_property
    def keys(self) -> list[str]:
        return list(self.instances)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self.instances)}

    def rows_of(self, keys: Iterable[str]) -> list[int]:
        """The rows of those that it has."""
        return [self._numbers[key] for key in keys if key in self._numbers]

    def only(self, keys: Iterable[str]) -> Sheet:
        kept = sorted(set(self.rows_of(keys)))
        rows = np.array([*kept, *range(len(self.keys), len(self.rows))])
        return replace(
            self,
            instances={self.keys[row]: self.instances[self.keys[row]] for row in kept},
            evidence=self.evidence[:, rows],
            rows=self.rows[rows],
            places=self.places[kept],
            families=self.families[kept],
        )

    def guesses(self, decided: Decided, held_out: Sequence[str] = ()) -> tuple[list[str], Array]:
        """The senses, and each occurrence's probabilities, after learning from the labels."""
        given = {
            self._numbers[k]: i.senses for k, i in decided.labels.items() if k in self._numbers
        }
        senses = [*decided.senses, *[NO_SENSE] * any(NO_SENSE in own for own in given.values())]
        if len(senses) < 2:
            return senses, np.ones((len(self.keys), len(senses)))
        gold = np.zeros((len(self.rows), len(senses)), bool)
        for row, own in [*given.items(), *enumerate(([s] for s in self.examples), len(self.keys))]:
            gold[row] = [sense in own for sense in senses]
        gold[self.rows_of(held_out)] = False
        labelled, is_labelled = np.flatnonzero(gold[: len(self.keys)].any(axis=1)), gold.any(axis=1)
        evidence, x = self._evidence(senses), _in_single_precision(self)
        trust = Matcher(self.learner.features).trust([(evidence[:, labelled], gold[labelled])])
        rows = np.append(
            np.flatnonzero(is_labelled), np.flatnonzero(~is_labelled)[:MOST_UNLABELLED]
        )
        record = self.learner.weighed(self.entry, x[rows], evidence[:, rows], trust, gold[rows])
        return senses, row_softmax(np.sum(pushes_on(record, evidence, x), axis=0))[: len(self.keys)]

    def _evidence(self, senses: Sequence[str]) -> Array:
        """A sense that has come since the rows were read is neither helped nor harmed."""
        known = {sense: column for column, sense in enumerate(self.entry.senses)}
        neutral = self.evidence.sum(axis=2) / max(len(known), 1)
        return np.dstack([self.evidence[..., known[s]] if s in known else neutral for s in senses])

    def picker(self, decided: Decided, probabilities: Array) -> Picker:
        picker = Picker(self.places, self.families, doubts_of(probabilities))
        picker.settle(self.rows_of(decided.labels))
        picker.settle(self.rows_of(decided.skips), is_skipped=True)
        return picker

    def tested(self, decided: Decided) -> list[bool]:
        """Whether each random draw gets its label from a model that did not learn from it."""
        drawn, right = sorted(decided.keys_chosen(AT_RANDOM) & self.instances.keys()), []
        for fold in filter(None, (drawn[start::_FOLDS] for start in range(_FOLDS))):
            senses, table = self.guesses(decided, fold)
            best = table[self.rows_of(fold)].argmax(axis=1).tolist()
            right += [
                senses[b] in decided.labels[k].senses for b, k in zip(best, fold, strict=True)
            ]
        return right


@lru_cache(3)
def _in_single_precision(sheet: Sheet) -> Matrix:
    """Converting is slow, so the sheets in use keep theirs."""
    return Matrix(sheet.rows.sparse, sheet.rows.dense.astype(np.float32))
