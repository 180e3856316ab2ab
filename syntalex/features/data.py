"""A corpus with its feature blocks, each extracted once however many systems and folds ask."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from functools import partial

import numpy as np

from syntalex.annotation.annotator import Annotator
from syntalex.annotation.context import Context
from syntalex.core.arrays import Array
from syntalex.core.corpus import Corpus
from syntalex.core.errors import ConfigError
from syntalex.core.parallel import batched_by_size
from syntalex.core.progress import progress
from syntalex.features.base import BaseFeatureSet, DenseFeatureSet, FeatureSet
from syntalex.features.blocks import Block, SparseBlock
from syntalex.words.inventory import Inventory
from syntalex.words.spelling import normal_corpus
from syntalex.words.tokens import tokeniser

_INSTANCES_AT_ONCE = 50_000


class Data:
    """What a system trains on or answers.

    Attributes:
        corpus: The instances, in the text that features read.
        inventory: The words of the training data.
        annotator: What annotates them.
        seed: The source of all randomness.
    """

    def __init__(
        self,
        corpus: Corpus,
        inventory: Inventory,
        annotator: Annotator,
        seed: int = 0,
        features: Iterable[BaseFeatureSet] = (),
    ) -> None:
        """Name in `features` all that will be asked for, and the texts are read in one pass."""
        corpus = normal_corpus(corpus) if annotator.edition > 1 else corpus
        self.corpus, self.inventory, self.annotator, self.seed = corpus, inventory, annotator, seed
        self._expected = tuple(features)
        self._whole = corpus
        self._blocks: dict[tuple[Hashable, str], Block] = {}
        # Each instance's row in its word's blocks; None while this is the whole corpus.
        self._block_rows: Array | None = None

    def __len__(self) -> int:
        return len(self.corpus)

    def subset(self, positions: Array | Sequence[int]) -> Data:
        """Some of the instances. Blocks are shared with the whole."""
        rows = self._block_rows
        if rows is None:
            rows = np.empty(len(self), dtype=np.intp)
            for members in self.corpus.words.values():
                rows[members] = np.arange(len(members))
        positions = np.asarray(positions, dtype=np.intp)
        part = copy(self)
        part.corpus, part._block_rows = self.corpus[positions.tolist()], rows[positions]
        return part

    def blocks(self, features: Sequence[BaseFeatureSet], word: str) -> list[Block]:
        """Each feature set's block for a word that has been prepared."""
        blocks = [self._blocks[feature.extraction, word] for feature in features]
        if self._block_rows is None:
            return blocks
        rows = self._block_rows[self.corpus.words[word]]
        return [block[rows] for block in blocks]

    def prepare(self, features: Sequence[BaseFeatureSet], words: Iterable[str]) -> None:
        """Annotate and extract whatever these words still lack, in batches across words."""
        lacking = [w for w in words if any((f.extraction, w) not in self._blocks for f in features)]
        if not lacking:
            return
        wanted = [
            feature
            for key, feature in {f.extraction: f for f in (*features, *self._expected)}.items()
            if any((key, word) not in self._blocks for word in lacking)
        ]
        for feature in wanted:
            if isinstance(feature, DenseFeatureSet):
                self._extract_dense(feature, lacking)
        sparse = [feature for feature in wanted if isinstance(feature, FeatureSet)]
        if not sparse:
            return
        # Annotations are far larger than blocks, so only a batch of them is alive at a time.
        positions = self._whole.words
        for batch in batched_by_size(lacking, lambda w: len(positions[w]), _INSTANCES_AT_ONCE):
            self._extract_sparse(sparse, batch)

    def _instances(self, words: Sequence[str]) -> Corpus:
        return self._whole[[position for word in words for position in self._whole.words[word]]]

    def _extract_dense(self, feature: DenseFeatureSet, words: Sequence[str]) -> None:
        vectors, start = feature.vectors(self._instances(words), self.annotator), 0
        for word in words:
            end = start + len(self._whole.words[word])
            self._blocks[feature.extraction, word], start = vectors[start:end], end

    def _extract_sparse(self, features: Sequence[FeatureSet], words: Sequence[str]) -> None:
        instances, splitter = self._instances(words), tokeniser(self.annotator.language)
        scopes: dict[int | None, list[FeatureSet]] = {}
        for feature in features:
            reach = getattr(feature, "reach", 0) if feature.needs else None
            scopes.setdefault(reach, []).append(feature)
        needs = {at: frozenset().union(*(f.needs for f in sets)) for at, sets in scopes.items()}
        analyse = partial(self.annotator.sentences, instances)
        sentences = {reach: analyse(needs[reach], reach) for reach in scopes if reach is not None}
        with progress("Extracting features", len(instances)) as advance:
            start = 0
            for word in words:
                rows = slice(start, start := start + len(self._whole.words[word]))
                contexts = [Context(instance, splitter) for instance in instances[rows]]
                for reach, sets in scopes.items():
                    if reach is not None:
                        for context, sentence in zip(contexts, sentences[reach][rows], strict=True):
                            context.sentence = sentence
                    for feature in sets:
                        self._blocks[feature.extraction, word] = _extract(feature, contexts)
                advance(len(contexts))


def _extract(feature: FeatureSet, contexts: list[Context]) -> SparseBlock:
    try:
        return SparseBlock.build(map(feature.features, contexts))
    except Exception as error:
        raise ConfigError(f"the feature set {feature.name!r} failed: {error!r}") from error
