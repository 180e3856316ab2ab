"""A system is a tree of values. This is what its nodes share, and the table of their kinds."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from syntalex.annotation.annotator import Annotator
from syntalex.core.answers import Answers
from syntalex.core.corpus import Corpus
from syntalex.core.progress import progress
from syntalex.core.registry import Registry
from syntalex.features.base import BaseFeatureSet, ContextFeatureSet, Positive
from syntalex.features.data import Data
from syntalex.features.encoding import Record
from syntalex.resources.pipelines import locate
from syntalex.scoring.folds import Split

#: What a node learned: JSON values, arrays and `PerWord` tables, in dictionaries and lists.
State = dict[str, Any]


class PerWord(ChainMap[str, Record]):
    """Each word's record. A model file keeps its arrays end to end, and opens them on demand."""


@dataclass(frozen=True, kw_only=True)
class System(ABC):
    """A node. It only stores settings: `fit` returns what it learned, and `answer` takes that.

    A node keeps its child in a field called `system`, or its children in `members`.

    Attributes:
        weight: Its weight as a member of an ensemble.
    """

    name: ClassVar[str]
    #: Whether the node answers for words that it was not trained on.
    answers_any_word: ClassVar[bool] = False
    #: Whether the node learns from labelled examples.
    supervised: ClassVar[bool] = False

    #: Whether it learns from a glossary and from unlabelled text too.
    reads_definitions: ClassVar[bool] = False

    weight: Positive = 1.0

    @abstractmethod
    def fit(self, data: Data) -> State:
        """Learn from the instances of all words."""

    @abstractmethod
    def answer(self, state: State, data: Data) -> Answers:
        """A row for each instance, in order; an empty one where the node has no answer."""

    @property
    def label(self) -> str:
        """A short name for reports."""
        return f"{self.name}({', '.join(child.label for child in self.children)})"

    @property
    def children(self) -> tuple[System, ...]:
        child = getattr(self, "system", None)
        return (*([child] if child else []), *getattr(self, "members", ()))

    def nodes(self) -> Iterator[System]:
        """This node and all those below it."""
        yield self
        for child in self.children:
            yield from child.nodes()

    @cached_property
    def feature_sets(self) -> tuple[BaseFeatureSet, ...]:
        """The feature sets of this node and those below it."""
        return tuple(dict.fromkeys(f for n in self.nodes() for f in getattr(n, "features", ())))

    @cached_property
    def has_open_vocabulary(self) -> bool:
        """Whether this node or one below it answers any word."""
        return any(node.answers_any_word for node in self.nodes())

    @property
    def needs(self) -> frozenset[str]:
        """The annotations that it reads."""
        return frozenset().union(*(feature.needs for feature in self.feature_sets))

    def fitted_children(self, state: State, word: str | None) -> list[tuple[System, State]]:
        """Each child with its state, which is kept under the name of the child's field.

        Given a word, only the children that have a say about it.
        """
        states = [*([state["system"]] if "system" in state else []), *state.get("members", ())]
        return list(zip(self.children, states, strict=False))

    def fitted_nodes(self, state: State, word: str | None = None) -> Iterator[tuple[System, State]]:
        """This node and all those below it, each with its state."""
        yield self, state
        for child, child_state in self.fitted_children(state, word):
            yield from child.fitted_nodes(child_state, word)

    def fetch(self, annotator: Annotator) -> None:
        """Fetch what this node and those below it will need, ahead of work offline."""
        if pipeline := annotator.pipeline_for(self.needs):
            locate(pipeline)
        self.fetch_encoders(annotator.language)
        for child in self.children:
            child.fetch(annotator)

    def fetch_encoders(self, language: str) -> None:
        """Fetch and convert this node's own encoders."""
        for feature in getattr(self, "features", ()):
            feature.settled(Corpus([]), language)

    def with_children(self, change: Callable[[System], System]) -> Self:
        """A copy with `change` applied to each child."""
        changes: dict[str, Any] = {}
        if child := getattr(self, "system", None):
            changes["system"] = change(child)
        if members := getattr(self, "members", None):
            changes["members"] = tuple(map(change, members))
        return replace(self, **changes)

    def with_features(
        self, change: Callable[[Sequence[BaseFeatureSet]], Iterable[BaseFeatureSet]]
    ) -> Self:
        """A copy with `change` applied to each node's feature sets, unless it leaves none."""
        node = self._with(change(getattr(self, "features", ())))
        return node.with_children(lambda child: child.with_features(change))

    def _with(self, features: Iterable[BaseFeatureSet]) -> Self:
        features = tuple(features)
        return replace(self, features=features) if features else self  # type: ignore[call-arg]

    def settled(self, corpus: Corpus, language: str) -> Self:
        """A copy in which what depends on the training data, such as the encoder, is fixed."""
        node = self._with(f.settled(corpus, language) for f in getattr(self, "features", ()))
        return node.with_children(lambda child: child.settled(corpus, language))


@dataclass(frozen=True, kw_only=True)
class Wrapper(System):
    """A node that adjusts one system's answers, and goes by that system's name in reports."""

    system: System

    @property
    def label(self) -> str:
        return self.system.label

    def fit(self, data: Data) -> State:
        return {"system": self.system.fit(data)}


def out_of_fold(system: System, data: Data, splits: Iterable[Split]) -> Answers:
    """Answer each split's test instances after training on its others.

    Instances that no split tests are left unanswered.
    """
    splits, parts = list(splits), []
    readers = [feature for feature in system.feature_sets if isinstance(feature, ContextFeatureSet)]
    data.prepare(readers, ambiguous_words(data.corpus))
    with progress("Cross-validating", len(splits)) as advance:
        for training, test in splits:
            state = system.fit(data.subset(training))
            # A test row with no target stays unanswered.
            test = test[[not data.corpus[row].problem for row in test.tolist()]]
            parts.append((test, system.answer(state, data.subset(test))))
            advance(1)
    return Answers.gather(data.corpus, parts)


def ambiguous_words(corpus: Corpus) -> list[str]:
    """The words with two senses or more. The others need no features."""
    return [word for word, senses in corpus.inventory.items() if len(senses) > 1]


SYSTEMS: Registry[System] = Registry("kind of system", "syntalex.models", "syntalex.systems")
