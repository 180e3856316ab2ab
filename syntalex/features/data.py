"""A corpus with its feature blocks, each extracted once however many systems and folds ask."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from functools import partial

import numpy as np

from syntalex.annotation.annotator import Annotator
from syntalex.annotation.context import Context
from syntalex.annotation.surroundings import Contexts, Vocabulary
from syntalex.core.arrays import Array
from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import ConfigError, ResourceError
from syntalex.core.parallel import batched_by_size
from syntalex.core.progress import progress
from syntalex.features.base import BaseFeatureSet, ContextFeatureSet, EncoderFeatureSet
from syntalex.features.blocks import Block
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
        extra: Sequence[Instance] = (),
    ) -> None:
        """Name in `features` all that will be asked for, and the texts are read in one pass.

        The `extra` instances are for a system to learn from if it can: see `with_extra`.
        """
        whole = Corpus([*corpus, *extra]) if extra else corpus
        self._whole = normal_corpus(whole) if annotator.edition > 1 else whole
        self.corpus = self._whole[: len(corpus)] if extra else self._whole
        self.inventory, self.annotator, self.seed = inventory, annotator, seed
        self._expected, self._extra = tuple(features), np.arange(len(corpus), len(whole))
        self._blocks: dict[tuple[Hashable, str], Block] = {}
        # Each instance's position in the whole; None while this is the whole.
        self._positions: Array | None = np.arange(len(corpus)) if extra else None

    def __len__(self) -> int:
        return len(self.corpus)

    def subset(self, positions: Array | Sequence[int]) -> Data:
        """Some of the instances. Blocks are shared with the whole."""
        positions = np.asarray(positions, dtype=np.intp)
        return self._at(positions if self._positions is None else self._positions[positions])

    @property
    def extra(self) -> Corpus:
        """A glossary's examples, and unlabelled text's."""
        return self._whole[self._extra.tolist()]

    def with_extra(self) -> Data:
        """These instances, followed by the `extra` ones."""
        if self._positions is None or not len(self._extra):
            return self
        return self._at(np.concatenate([self._positions, self._extra]))

    def followed_by(self, more: Corpus) -> Data:
        """New data that has `more` after these instances."""
        corpus = Corpus([*self.corpus, *more])
        return Data(corpus, self.inventory, self.annotator, self.seed, self._expected, self.extra)

    def _at(self, positions: Array) -> Data:
        part = copy(self)
        part.corpus, part._positions = self._whole[positions.tolist()], positions
        return part

    def blocks(self, features: Sequence[BaseFeatureSet], word: str) -> list[Block]:
        """Each feature set's block for a word that has been prepared."""
        blocks = [self._blocks[feature.extraction, word] for feature in features]
        if self._positions is None:
            return blocks
        rows = np.searchsorted(self._whole.words[word], self._positions[self.corpus.words[word]])
        return [block[rows] for block in blocks]

    def prepare(
        self, features: Sequence[BaseFeatureSet], words: Iterable[str], alone: bool = False
    ) -> None:
        """Annotate and extract whatever these words still lack, in batches across words.

        With `alone`, the other sets that are expected are not extracted along with these.
        """
        # Encoders share no work with other sets, so they wait until they are asked for.
        others = () if alone else (f for f in self._expected if isinstance(f, ContextFeatureSet))
        lacking = [w for w in words if any((f.extraction, w) not in self._blocks for f in features)]
        if not lacking:
            return
        wanted = [
            feature
            for key, feature in {f.extraction: f for f in (*features, *others)}.items()
            if any((key, word) not in self._blocks for word in lacking)
        ]
        for feature in wanted:
            if isinstance(feature, EncoderFeatureSet):
                self._encode(
                    feature, [w for w in lacking if (feature.extraction, w) not in self._blocks]
                )
        readers = [feature for feature in wanted if isinstance(feature, ContextFeatureSet)]
        if not readers:
            return
        # Annotations are far larger than blocks, so only a batch of them is alive at a time.
        positions = self._whole.words
        for batch in batched_by_size(lacking, lambda w: len(positions[w]), _INSTANCES_AT_ONCE):
            self._read(readers, batch)

    def _instances(self, words: Sequence[str]) -> Corpus:
        return self._whole[[position for word in words for position in self._whole.words[word]]]

    def _encode(self, feature: EncoderFeatureSet, words: Sequence[str]) -> None:
        groups: dict[EncoderFeatureSet | None, list[str]] = {}
        for word in words:
            groups.setdefault(feature.for_word(word, self.inventory), []).append(word)
        for suited, group in groups.items():
            instances, start = self._instances(group), 0
            vectors = np.empty((len(instances), 0), np.float32)
            vectors = suited.vectors(instances, self.annotator) if suited else vectors
            for word in group:
                end = start + len(self._whole.words[word])
                self._blocks[feature.extraction, word], start = vectors[start:end], end

    def _read(self, features: Sequence[ContextFeatureSet], words: Sequence[str]) -> None:
        instances, splitter = self._instances(words), tokeniser(self.annotator.language)
        scopes: dict[int | None, list[ContextFeatureSet]] = {}
        for feature in features:
            reach = getattr(feature, "reach", 0) if feature.needs else None
            scopes.setdefault(reach, []).append(feature)
        needs = {at: frozenset().union(*(f.needs for f in sets)) for at, sets in scopes.items()}
        analyse = partial(self.annotator.sentences, instances)
        sentences = {reach: analyse(needs[reach], reach) for reach in scopes if reach is not None}
        vocabulary = Vocabulary(splitter)
        with progress("Extracting features", len(instances)) as advance:
            start = 0
            for word in words:
                rows = slice(start, start := start + len(self._whole.words[word]))
                contexts = Contexts([Context(i, splitter) for i in instances[rows]], vocabulary)
                for reach, sets in scopes.items():
                    if reach is not None:
                        for context, sentence in zip(contexts, sentences[reach][rows], strict=True):
                            context.sentence = sentence
                    for feature in sets:
                        self._blocks[feature.extraction, word] = _extract(feature, contexts)
                advance(len(contexts))


def _extract(feature: ContextFeatureSet, contexts: Contexts) -> Block:
    try:
        return feature.block(contexts)
    except ResourceError:
        raise
    except Exception as error:
        raise ConfigError(f"the feature set {feature.name!r} failed: {error!r}") from error
