"""Documents, the instances that point into them, and corpora of instances."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, overload

from syntalex.core.errors import DataError, counted, examples
from syntalex.core.limits import MAX_CONTEXT_CHARACTERS

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Document:
    """A text, with whatever analysis its file supplied.

    Attributes:
        text: The plain text.
        language: An ISO 639 code, or None where the file names no language.
        tokens: The tokens' character spans, in order.
        tags: A part-of-speech tag for each token.
        lemmas: A lemma for each token.
        sentences: The offsets at which sentences start.
        paragraphs: The offsets at which paragraphs start.
        id: Its name, if the file gave one. Texts with one name are parts of one document.
    """

    text: str
    language: str | None = None
    tokens: tuple[Span, ...] | None = field(default=None, repr=False, hash=False)
    tags: tuple[str, ...] | None = field(default=None, repr=False, hash=False)
    lemmas: tuple[str, ...] | None = field(default=None, repr=False, hash=False)
    sentences: tuple[int, ...] | None = field(default=None, repr=False, hash=False)
    paragraphs: tuple[int, ...] | None = field(default=None, repr=False, hash=False)
    id: str | None = None

    def __post_init__(self) -> None:
        try:
            if not self.text.isascii():
                self.text.encode()
        except UnicodeEncodeError as error:
            raise DataError(f"the text has a broken character at offset {error.start}") from None

    @classmethod
    def from_tokens(cls, tokens: Iterable[str], **analysis: Any) -> Document:
        """Join tokens with single spaces, and remember where each one lies."""
        tokens = list(tokens)
        spans, start = [], 0
        for token in tokens:
            spans.append((start, start + len(token)))
            start += len(token) + 1
        return cls(" ".join(tokens), tokens=tuple(spans), **analysis)


@dataclass(frozen=True, slots=True)
class Instance:
    """One occurrence of an ambiguous word.

    Attributes:
        document: The text that it occurs in.
        start: The character offset of the target.
        end: The offset just past the target.
        word: The name of the classifier that it belongs to, such as ``art.n``.
        id: Its name in keys and answer files.
        senses: Its gold senses; empty when it is unlabelled.
        satellites: Spans of particles that belong to the target (*up* in *call her up*).
        context: The span that bag-of-words features read, where that is not the whole
            document. Running text, in which many targets share a document, sets it.
        lemma: The target's lemma, if the file gave one.
        pos: The target's part of speech, if the file gave one.
        row: The table row that it was read from.
    """

    document: Document
    start: int
    end: int
    word: str
    id: str
    senses: tuple[str, ...] = ()
    satellites: tuple[Span, ...] = ()
    context: Span | None = None
    lemma: str | None = None
    pos: str | None = None
    row: Mapping[str, Any] | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        first, last = self.context_span
        if not 0 <= first <= self.start < self.end <= last <= len(self.document.text):
            raise DataError(f"the target {self.start}:{self.end} is not inside the text")
        if self.target.isspace():
            raise DataError("the target is blank")
        if last - first > MAX_CONTEXT_CHARACTERS:
            raise DataError(
                f"the context has {last - first:,} characters, and the limit is "
                f"{MAX_CONTEXT_CHARACTERS:,}; keep a few sentences around the target"
            )

    @property
    def target(self) -> str:
        """The target as it is written in the text."""
        return self.document.text[self.start : self.end]

    @property
    def problem(self) -> str | None:
        """Why its row has no target. Such an instance only keeps the row's place in answers."""
        return getattr(self.row, "problem", None)

    @property
    def place(self) -> str:
        """Its file and line if it has them, and else its id."""
        return str(getattr(self.row, "place", self.id))

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def context_span(self) -> Span:
        return self.context or (0, len(self.document.text))

    @property
    def left(self) -> str:
        """The context before the target."""
        return self.document.text[self.context_span[0] : self.start]

    @property
    def right(self) -> str:
        """The context after the target."""
        return self.document.text[self.end : self.context_span[1]]

    def alone(self) -> Instance:
        """The instance with just its context for a text, and nothing else that its file had."""
        first, last = self.context_span
        text = Document(self.document.text[first:last], self.document.language, id=self.document.id)
        return Instance(text, self.start - first, self.end - first, self.word, self.id, self.senses)


class Corpus(Sequence[Instance]):
    """A sequence of instances. Index it with a number, a slice or a list of numbers."""

    def __init__(self, instances: Iterable[Instance]) -> None:
        self._instances = list(instances)

    def __len__(self) -> int:
        return len(self._instances)

    def __iter__(self) -> Iterator[Instance]:
        return iter(self._instances)

    @overload
    def __getitem__(self, index: int) -> Instance: ...
    @overload
    def __getitem__(self, index: slice | Iterable[Any]) -> Corpus: ...
    def __getitem__(self, index: int | slice | Iterable[Any]) -> Instance | Corpus:
        if isinstance(index, slice):
            return Corpus(self._instances[index])
        if isinstance(index, Iterable):
            return Corpus(self._instances[position] for position in index)
        return self._instances[index]

    def __repr__(self) -> str:
        return f"<Corpus of {counted(len(self), 'instance')} of {counted(len(self.words), 'word')}>"

    @cached_property
    def words(self) -> dict[str, list[int]]:
        """Each word's positions in the corpus, in order of first appearance."""
        positions: dict[str, list[int]] = {}
        for position, instance in enumerate(self._instances):
            positions.setdefault(instance.word, []).append(position)
        return positions

    @cached_property
    def inventory(self) -> dict[str, tuple[str, ...]]:
        """Each word's gold senses, sorted."""
        return {
            word: tuple(sorted({sense for row in rows for sense in self._instances[row].senses}))
            for word, rows in self.words.items()
        }

    def sense_counts(self, word: str) -> Counter[str]:
        """How many of a word's instances have each sense."""
        return Counter(sense for row in self.words[word] for sense in self._instances[row].senses)

    @cached_property
    def language(self) -> str | None:
        """The language that the files name, if any does."""
        named = {i.document.language for i in self._instances if i.document.language}
        if len(named) > 1:
            raise DataError(
                f"the data mixes languages ({examples(sorted(named))}); "
                "train one model for each, or set --language"
            )
        return named.pop() if named else None

    @cached_property
    def is_running_text(self) -> bool:
        """Whether documents are long texts with many targets each, as in all-words data."""
        return bool(self._instances) and all(instance.context for instance in self._instances)

    def labelled(self) -> Corpus:
        """The instances that have a gold sense."""
        return Corpus(
            instance for instance in self._instances if instance.senses and not instance.problem
        )
