"""Splits for cross-validation that never put one document, or its copy, on both sides."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from syntalex.core.arrays import Array
from syntalex.core.corpus import Document, Instance
from syntalex.core.errors import ConfigError, DataError
from syntalex.formats.marked import marked_instance
from syntalex.formats.reading import as_items
from syntalex.scoring.groups import Groups, numbered

#: The positions to train on, and the positions to test.
Split = tuple[Array, Array]

#: With this many examples of a sense, holding one out hardly changes its share.
AMPLE_EXAMPLES = 10

# A group with more than this share of the smallest part is placed first.
_LARGE = 0.02


@dataclass
class Folds:
    """Shuffled folds of equal size, stratified by sense within each word.

    A document stays in one fold, and so do texts that nearly repeat each other.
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
            groups: Labels of items to keep together, in place of their documents and texts.
        """
        if self.n_splits < 2:
            raise ConfigError(f"there must be 2 folds or more, not {self.n_splits}")
        instances = [_instance(item) for item in as_items(X)]
        folds = _parts(instances, y, groups, self.seed, [1 / self.n_splits] * self.n_splits)
        for fold in range(self.n_splits):
            yield _split(folds == fold)


def holdout(
    instances: Sequence[Instance], share: float, seed: int = 0, groups: Any = None
) -> Split:
    """One split that tests about `share` of each sense of each word."""
    if not 0 < share < 1:
        raise ConfigError(f"the test share must lie between 0 and 1, such as 0.2, not {share}")
    tested = _parts(instances, None, groups, seed, [share, 1 - share]) == 0
    if tested.all() or not tested.any():
        raise DataError(f"{len(instances)} instances are too few to split at {share}")
    return _split(tested)


def _split(tested: Array) -> Split:
    return np.flatnonzero(~tested), np.flatnonzero(tested)


def _instance(item: Instance | str) -> Instance:
    if isinstance(item, Instance):
        return item
    try:
        return marked_instance(item, "")
    except DataError:
        # The estimator may know the word, which is not marked then.
        return Instance(Document(f"_ {item}"), 0, 1, "", "")


def _parts(
    instances: Sequence[Instance], y: Any, groups: Any, seed: int, shares: list[float]
) -> Array:
    """Each instance's part. Groups are dealt out in order of word and sense, and else shuffled."""
    numbers = Groups.of(instances, len(shares)).numbers if groups is None else numbered(groups)
    sizes = np.bincount(numbers)
    if len(sizes) < len(shares):
        raise DataError(
            f"{len(shares)} parts need {len(shares)} different texts or more, and there are "
            f"{len(sizes)}"
        )
    labels = [None] * len(instances) if y is None else list(y)
    firsts = np.unique(numbers, return_index=True)[1].tolist()
    strata = [(instances[n].word, str(labels[n]), *instances[n].senses[:1]) for n in firsts]
    shuffled = np.random.default_rng(seed % 2**32).permutation(len(sizes)).tolist()
    queue = np.array(sorted(shuffled, key=strata.__getitem__))
    room, parts = np.array(shares) * len(instances), np.empty(len(sizes), np.intp)
    is_large = sizes[queue] > max(_LARGE * room.min(), 1)
    for group in sorted(queue[is_large].tolist(), key=lambda group: -sizes[group]):
        parts[group] = room.argmax()
        room[parts[group]] -= sizes[group]
    if len(small := queue[~is_large]):
        parts[small] = _dealt(sizes[small].tolist(), room.clip(min=0) / room.clip(min=0).sum())
    return np.asarray(parts[numbers])


def _dealt(sizes: list[int], shares: Array) -> list[int]:
    """Each group goes to the part that is furthest behind its share so far."""
    parts, held, dealt = [], np.zeros(len(shares)), 0
    for size in sizes:
        dealt += size
        parts.append(part := int((shares * dealt - held).argmax()))
        held[part] += size
    return parts
