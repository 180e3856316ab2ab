"""Splits for cross-validation that never put one context on both sides."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from syntalex.core.arrays import Array
from syntalex.core.corpus import Instance
from syntalex.core.errors import ConfigError, DataError
from syntalex.formats.marked import MARKS
from syntalex.formats.reading import as_items
from syntalex.words.tokens import sentence_span

#: The positions to train on, and the positions to test.
Split = tuple[Array, Array]

_NOT_A_WORD = re.compile(r"\W+")


@dataclass
class Folds:
    """Shuffled folds, stratified by sense within each word, with identical texts kept together.

    Letter case, spacing and punctuation do not make texts differ, and instances of a word in
    the same sentence stay together whatever surrounds it.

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
        turns = _turns(as_items(X), y, groups, self.seed, self.n_splits)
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
    numbers = _numbered(groups) if groups is not None else _groups(items, least)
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


def _groups(items: Sequence[Instance | str], least: int) -> Array:
    """Number the items so that those with one text, or one word in one sentence, are together."""
    texts = [MARKS.sub("", i) if isinstance(i, str) else i.document.text for i in items]
    plain = {text: _plain(text) for text in set(texts)}
    by_text = _numbered([plain[text] for text in texts])
    if by_text.max(initial=0) + 1 < least:
        # A few long documents cannot be kept whole, so keep each context whole.
        texts = [
            t if isinstance(i, str) else i.left + i.target + i.right
            for i, t in zip(items, texts, strict=True)
        ]
        return _numbered(list(map(_plain, texts)))
    by_sentence = _numbered([_sentence(item) or row for row, item in enumerate(items)])
    if by_sentence.max(initial=-1) + 1 == len(items):
        return by_text
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    links = np.ones(len(items)), (by_text, len(items) + by_sentence)
    _, components = connected_components(coo_array(links, (2 * len(items),) * 2), directed=False)
    return _numbered(components[by_text].tolist())


def _sentence(item: Instance | str) -> tuple[str, str] | None:
    """The word and its sentence. Whole documents of running text are not linked by one."""
    if isinstance(item, str) or item.context:
        return None
    start, end = sentence_span(item)
    return item.word, _plain(item.document.text[start:end])


def _plain(text: str) -> str:
    return _NOT_A_WORD.sub("", text.casefold())


def _numbered(labels: Any) -> Array:
    numbers = {label: number for number, label in enumerate(dict.fromkeys(labels))}
    return np.array([numbers[label] for label in labels], dtype=np.intp)
