"""One word's classifier, read out of its arrays in plain words."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any

import numpy as np

from syntalex.core.arrays import Array, unpack_strings
from syntalex.features.data import Data
from syntalex.features.encoding import Matrix, Record, column_names
from syntalex.reports.sections import Number, Part, Table
from syntalex.systems.evidence import entry_of
from syntalex.systems.guided import Guided
from syntalex.systems.learn import Learn
from syntalex.systems.learners.base import LinearLearner
from syntalex.systems.learners.tree import Tree, leaves
from syntalex.systems.learners.trees.growth import LEAF

#: The nodes on the way to a leaf, each with whether its test held.
_Path = tuple[tuple[int, bool], ...]


class Classifier:
    """Each method gives tables, and the same for JSON."""

    def __init__(self, node: Learn, name: str, word: str, record: Record) -> None:
        self._node, self._word, self._record = node, word, record
        self._title = f"{word}, {name}"
        self._senses = unpack_strings(record["senses"])
        learner = None if "prior" in record else node.learner
        self._is_tree, self._is_linear = (isinstance(learner, k) for k in (Tree, LinearLearner))
        self._is_guided = "trust" in record
        self._is_linear &= not self._is_guided or "weights" in record

    def describe(self, top: int) -> Part:
        """A tree's rules, and each sense's strongest features."""
        if self._is_tree:
            note = "The weight is how many examples of the sense its splits gain over chance."
            return self._part(self._rules(), self._strongest(self._split_gains(), top, note))
        if self._is_linear:
            weights = self._record["weights"].astype(float)
            leads = (weights - weights.mean(axis=1, keepdims=True)) * (
                1 + 1 / (len(self._senses) - 1)
            )
            note = "The weight is the feature's for this sense, less its mean for the others."
            scales = self._scales()
            if self._node.learner.scaled and (scales < 1).any():
                leads[: len(scales)] *= scales[:, None]
                note += " It is scaled as the model scales the feature: down, for a common word."
            return self._part(self._strongest(leads, top, note + self._dense_note()))
        return self._unread()

    def decide(self, data: Data, sense: str, rival: str | None, top: int) -> Part:
        """Why the one instance in `data` got `sense` rather than `rival`."""
        if not (self._is_tree or self._is_linear or self._is_guided):
            return self._unread()
        data.prepare(self._node.features, [self._word])
        matrix = partial(self._node.matrix, self._record, data, self._word)
        if self._is_tree:
            return self._part(self._way_to(int(leaves(self._record, matrix())[0])))
        if self._is_guided:
            self._senses = entry_of(self._word, self._senses, data).senses
        if rival is None or not {sense, rival} <= set(self._senses):
            return self._part()
        one, other = self._senses.index(sense), self._senses.index(rival)
        pushes = self._feature_pushes(matrix(), one, other) if self._is_linear else {}
        if not (isinstance(self._node, Guided) and self._is_guided):
            return self._part(self._evidence(pushes, sense, rival, top))
        given = self._node.pushes(self._record, data, self._word)
        shares = {source: float(odds[0, one] - odds[0, other]) for source, odds in given.items()}
        pushes["the definitions"] = shares["definitions"]
        sources = Table(
            f"{self._title}: what the definitions and the labels gave",
            ["Favours", "Weight", "Source"],
            [(sense if push >= 0 else rival, Number(push), name) for name, push in shares.items()],
        )
        evidence = self._evidence(pushes, sense, rival, top)
        tables = [sources, *(evidence.sections if self._is_linear else ())]
        return self._part(Part(tables, {"sources": shares, **evidence.data}))

    def _part(self, *parts: Part) -> Part:
        data = {key: value for part in parts for key, value in part.data.items()}
        return Part([t for p in parts for t in p.sections], {"system": self._node.label, **data})

    def _unread(self) -> Part:
        if self._is_guided:
            row = "It has no labels, and answers from the definitions; --text shows how."
        elif "prior" not in self._record:
            row = f"The learner {self._node.learner.name} has no rules or weights that can be read."
        else:
            sense = self._senses[int(self._record["prior"].argmax())]
            row = f"It reads no features, and always answers {sense}."
        return self._part(Part([Table(self._title, ["Rule"], [[row]])], {"note": row}))

    @cached_property
    def _columns(self) -> list[tuple[Any, str]]:
        return column_names(self._node.features, self._record)

    def _scales(self) -> Array:
        """The scale of each named column's values, as a share of the greatest in its set."""
        shares = [np.empty(0)]
        for number in range(len(self._node.features)):
            if len(keys := self._record.get(f"keys{number}", ())):
                scales = self._record.get(f"scales{number}", np.ones(len(keys)))
                shares.append(scales / scales.max())
        return np.concatenate(shares)

    def _plain(self, column: int) -> str:
        feature, name = self._columns[column]
        return str(feature.explain(name))

    def _is_dense(self, column: int) -> bool:
        return bool(self._columns[column][0].is_dense)

    def _dense_note(self) -> str:
        has_vectors = any(feature.is_dense for feature in self._node.features)
        return " Vectors have no names; --text shows their part." if has_vectors else ""

    def _strongest(self, weights: Array, top: int, note: str) -> Part:
        named = np.flatnonzero([not self._is_dense(column) for column in range(len(weights))])
        strongest = {
            sense: [
                {"feature": self._plain(column), "weight": weights.item(column, number)}
                for column in named[np.argsort(-weights[named, number], kind="stable")[:top]]
                if weights[column, number] > 1e-9
            ]
            for number, sense in enumerate(self._senses)
        }
        rows = [
            (sense, Number(entry["weight"]), str(entry["feature"]))
            for sense, entries in strongest.items()
            for entry in entries
        ]
        table = Table(
            f"{self._title}: strongest features", ["Sense", "Weight", "Feature"], rows, note
        )
        return Part([table] if rows or self._is_linear else [], {"features": strongest})

    def _feature_pushes(self, x: Matrix, one: int, other: int) -> dict[str, float]:
        weights, bias = self._record["weights"], self._record["bias"]
        values = x.stacked().toarray()[0]
        pushes = {"the starting point, before any feature": float(bias[one] - bias[other])}
        for column in np.flatnonzero(values).tolist():
            push = float(values[column] * (weights[column, one] - weights[column, other]))
            pushes[self._plain(column)] = pushes.get(self._plain(column), 0.0) + push
        return pushes

    def _evidence(self, pushes: dict[str, float], sense: str, rival: str, top: int) -> Part:
        ranked = sorted(pushes.items(), key=lambda item: -abs(item[1]))
        shown = ranked[:top]
        if rest := ranked[top:]:
            shown.append(
                (
                    f"the {len(rest):,} others" if rest[1:] else rest[0][0],
                    sum(push for _, push in rest),
                )
            )
        table = Table(
            f"{self._title}: {sense} against {rival}",
            ["Favours", "Weight", "Feature"],
            [(sense if push >= 0 else rival, Number(push), name) for name, push in shown],
            f"The weights add up to {sum(pushes.values()):.2f}, the log of this classifier's odds.",
        )
        return Part([table], {"evidence": [{"feature": n, "weight": w} for n, w in ranked]})

    def _leaves(self) -> Iterator[tuple[int, _Path]]:
        """Each leaf with the way to it, taking first the branch on which a test holds."""
        waiting: list[tuple[int, _Path]] = [(0, ())]
        while waiting:
            node, path = waiting.pop()
            if self._record["column"][node] == LEAF:
                yield node, path
                continue
            for held, child in enumerate(self._record["children"][node].tolist()):
                waiting.append((child, (*path, (node, bool(held)))))

    def _test(self, node: int) -> str:
        column, threshold = int(self._record["column"][node]), self._record["threshold"][node]
        if self._is_dense(column):
            number = self._columns[column][1]
            return f"number {number} of {self._plain(column)} is over {threshold:.3g}"
        return self._plain(column) + ("" if threshold == 0.5 else f" (value over {threshold:.3g})")

    def _outcome(self, leaf: int) -> tuple[str, int, int]:
        """The leaf's sense, the training examples of that sense in it, and all those in it."""
        best, counts = int(self._record["shares"][leaf].argmax()), self._record["counts"][leaf]
        return self._senses[best], int(counts[best]), int(counts.sum())

    def _rules(self) -> Part:
        # In this order, every test that failed on the way belongs to an earlier rule.
        rules = [
            ([self._test(node) for node, held in path if held], *self._outcome(leaf))
            for leaf, path in self._leaves()
        ]
        last = "otherwise" if len(rules) > 1 else "always"
        rows = [(sense, right, n, " and ".join(tests) or last) for tests, sense, right, n in rules]
        table = Table(
            f"{self._title}: rules",
            ["Sense", "Right", "Examples", "If"],
            rows,
            "The first rule that fits decides. The counts are of training examples.",
        )
        keys = "if", "sense", "right", "examples"
        return Part([table], {"rules": [dict(zip(keys, r, strict=True)) for r in rules]})

    def _split_gains(self) -> Array:
        """For each feature and sense, the examples that its tests select beyond their share."""
        record, gains = self._record, np.zeros((len(self._columns), len(self._senses)))
        for node in np.flatnonzero(record["column"] != LEAF).tolist():
            before, after = record["counts"][node], record["counts"][record["children"][node, 1]]
            gains[record["column"][node]] += after - before * after.sum() / before.sum()
        return gains

    def _way_to(self, leaf: int) -> Part:
        path = next(path for reached, path in self._leaves() if reached == leaf)
        sense, right, size = self._outcome(leaf)
        table = Table(
            f"{self._title}: the way through the tree",
            ["Holds", "Test"],
            [("yes" if held else "no", self._test(node)) for node, held in path],
            f"It ends at {sense}, as did {right:,} of the {size:,} training examples there.",
        )
        tests = [{"test": self._test(node), "holds": held} for node, held in path]
        return Part([table], {"path": tests, "sense": sense})
