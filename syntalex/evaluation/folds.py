"""Splits for cross-validation that never put one context on both sides."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from syntalex.core.answers import Array
from syntalex.core.corpus import Instance
from syntalex.core.errors import ConfigError, DataError
from syntalex.formats.marked import MARKS
from syntalex.formats.reading import as_items

#: The positions to train on, and the positions to test.
Split = tuple[Array, Array]


@dataclass
class Folds:
    """Shuffled folds, stratified by sense within each word, with identical texts kept together.

    Pass it to scikit-learn as `cv`.

    Attributes:
        n_splits: The number of folds.
        seed: The seed of the shuffle.
    """

    n_splits: int = 5
    seed: int = 0

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self.n_splits

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[Split]:
        """Yield each fold's training and test positions.

        Args:
            X: Instances, or sentences with a marked target.
            y: Their senses, if `X` does not hold them.
            groups: Labels of items to keep together, in place of their texts.
        """
        if self.n_splits < 2:
            raise ConfigError(f"there must be 2 folds or more, not {self.n_splits}")
        turns = _turns(list(as_items(X)), y, groups, self.seed, self.n_splits)
        for fold in range(self.n_splits):
            yield _split(turns % self.n_splits == fold)


def holdout(instances: Sequence[Instance], share: float, seed: int = 0) -> Split:
    """One split that tests about `share` of each sense of each word."""
    if not 0 < share < 1:
        raise ConfigError(f"the test share must lie between 0 and 1, such as 0.2, not {share}")
    turns = _turns(instances, None, None, seed, 2)
    tested = np.floor((turns + 1) * share + 0.5) > np.floor(turns * share + 0.5)
    if tested.all() or not tested.any():
        raise DataError(f"{len(instances)} instances are too few to split at {share}")
    return _split(tested)


def _split(tested: Array) -> Split:
    return np.flatnonzero(~tested), np.flatnonzero(tested)


def _turns(items: Sequence[Instance | str], y: Any, groups: Any, seed: int, least: int) -> Array:
    """Each item's place in a queue of texts, sorted by word and sense and otherwise shuffled."""
    numbers = _numbered(groups if groups is not None else [_text(item) for item in items])
    if groups is None and numbers.max(initial=0) + 1 < least:
        # A few long documents cannot be kept whole, so keep each context whole.
        numbers = _numbered([_text(item, whole_document=False) for item in items])
    count = int(numbers.max(initial=-1)) + 1
    if count < least:
        raise DataError(
            f"{least} parts need {least} different texts or more, and there are {count}"
        )
    labels = [None] * len(items) if y is None else list(y)
    strata = [
        (str(label),) if isinstance(item, str) else (item.word, str(label), *item.senses[:1])
        for item, label in zip(items, labels, strict=True)
    ]
    firsts = np.unique(numbers, return_index=True)[1].tolist()
    shuffled = np.random.default_rng(seed % 2**32).permutation(count).tolist()
    turns = np.empty(count, dtype=np.intp)
    turns[sorted(shuffled, key=lambda group: strata[firsts[group]])] = np.arange(count)
    return np.asarray(turns[numbers])


def _text(item: Instance | str, whole_document: bool = True) -> str:
    if isinstance(item, str):
        return MARKS.sub("", item)
    return item.document.text if whole_document else item.left + item.target + item.right


def _numbered(labels: Any) -> Array:
    """Number labels from 0. Texts that differ only in letter case or spacing get one number."""
    plain = {
        label: "".join(label.casefold().split()) if isinstance(label, str) else label
        for label in dict.fromkeys(labels)
    }
    numbers = {text: number for number, text in enumerate(dict.fromkeys(plain.values()))}
    return np.array([numbers[plain[label]] for label in labels], dtype=np.intp)
