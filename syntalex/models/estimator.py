"""The scikit-learn estimator."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, column_or_1d

from syntalex.core.arrays import Array
from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import DataError
from syntalex.formats.marked import marked_instance
from syntalex.formats.reading import as_items
from syntalex.models.training import train
from syntalex.systems.config import DEFAULT_PRESET, SystemLike
from syntalex.words.joining import joined_words


@dataclass(repr=False, eq=False)
class Disambiguator(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A scikit-learn classifier over instances or marked sentences.

    Pass `syntalex.Folds()` as `cv`: scikit-learn's own folds do not shuffle, and corpora are
    often sorted by sense. The arguments are those of `syntalex.train`, and `word`, which says
    that all marked sentences are about one word whatever the targets' forms.

    Attributes:
        model_: The trained `Model`.
        classes_: The senses, in the order of `predict_proba`'s columns.

    Example:
        >>> texts = ["We sat on the river [bank].", "The [bank] raised its rates."]
        >>> Disambiguator("fast").fit(texts, ["river", "money"]).predict(["a river [bank]"])
        array(['river'], dtype='<U5')
    """

    system: SystemLike = DEFAULT_PRESET
    _: KW_ONLY
    word: str | None = None
    seed: int = 0
    language: str | None = None
    tags: str = "spacy"
    backoff: str = "auto"
    spacy_model: str | None = None
    jobs: int | None = None
    cache: bool = True

    def fit(self, X: Iterable[Instance | str], y: Iterable[Any] | None = None) -> Self:
        """Train on `X`, with the senses in `y` or else in the instances themselves."""
        items = as_items(X, self.word)
        marked = [
            marked_instance(t, str(n), self.word, lenient=True)
            for n, t in enumerate(items, 1)
            if not isinstance(t, Instance)
        ]
        named = iter(joined_words(marked))
        instances = [item if isinstance(item, Instance) else next(named) for item in items]
        labels = [s for i in instances for s in i.senses]
        if y is not None:
            given = _labels(y, len(instances))
            labels = [label for label in given if label is not None]
            instances = [
                replace(i, senses=_senses(s)) for i, s in zip(instances, given, strict=True)
            ]
        options = self.get_params(deep=False)
        del options["word"]
        self.model_ = train(Corpus(instances), **options)
        self.classes_ = np.unique(labels)
        return self

    def predict(self, X: Iterable[Instance | str]) -> Array:
        """Each item's top sense. An unknown word gets ``""``, or -1 among numbers."""
        check_is_fitted(self)
        labels = {_senses(label)[0]: label for label in self.classes_.tolist()}
        # Unlike None, these are wrong answers to scikit-learn's scorers, and no errors.
        none = "" if self.classes_.dtype.kind in "OU" else min(int(self.classes_.min()), 0) - 1
        best = self.model_.predict(X, self.word)
        return np.array([none if sense is None else labels.get(sense, sense) for sense in best])

    def predict_proba(self, X: Iterable[Instance | str]) -> Array:
        """An array of shape (items, classes). The row of an unknown word is all zeros."""
        check_is_fitted(self)
        columns = {_senses(label)[0]: column for column, label in enumerate(self.classes_)}
        rows = self.model_.probabilities(X, self.word)
        table = np.zeros((len(rows), len(columns)))
        for row, shares in enumerate(rows):
            for sense in shares.keys() & columns.keys():
                table[row, columns[sense]] = shares[sense]
        return table

    def score(
        self, X: Iterable[Instance | str], y: Iterable[Any] | None = None, sample_weight: Any = None
    ) -> float:
        """The share of items whose top sense is right."""
        check_is_fitted(self)
        corpus = self.model_.instances(X, self.word)
        golds = (
            [i.senses for i in corpus] if y is None else [*map(_senses, _labels(y, len(corpus)))]
        )
        if not all(golds):
            raise DataError("every item needs a sense to be scored; pass the senses as y")
        right = [s in gold for s, gold in zip(self.model_.predict(corpus), golds, strict=True)]
        return float(np.average(right, weights=sample_weight))


def _labels(y: Iterable[Any], count: int) -> list[Any]:
    """The labels as a list, with None for those that are missing."""
    labels = column_or_1d(np.array(y if hasattr(y, "shape") else list(y), dtype=object)).tolist()
    if len(labels) != count:
        raise DataError(f"there are {count} texts and {len(labels)} senses")
    return [None if _is_missing(label) else label for label in labels]


def _is_missing(label: Any) -> bool:
    return not label.strip() if isinstance(label, str) else str(label) in ("None", "nan", "<NA>")


def _senses(label: Any) -> tuple[str, ...]:
    """A label as an instance's senses. The numbers 1 and 1.0 are one label."""
    if isinstance(label, float | np.floating) and float(label).is_integer():
        label = int(label)
    return () if label is None else (str(label),)
