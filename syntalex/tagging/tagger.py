"""Labelling running text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import counted, examples, log
from syntalex.core.parallel import batched_by_size
from syntalex.models.model import Model
from syntalex.tagging.all_words import AllWordsFinder
from syntalex.tagging.passages import passages
from syntalex.tagging.targets import TargetFinder

_CHARACTERS_PER_BATCH = 400_000


@dataclass(frozen=True, slots=True)
class Tag:
    """A target with its sense.

    Attributes:
        start: The target's character offset in the text.
        end: The offset just past it.
        text: The target as written.
        word: The model's name for the word.
        sense: The top sense.
        probabilities: Each sense's probability, the highest first.
        source: ``model``, or the back-off that answered.
        details: What else is known about the sense, such as the user's own columns.
    """

    start: int
    end: int
    text: str
    word: str
    sense: str
    probabilities: dict[str, float]
    source: str
    details: dict[str, str]


class Tagger:
    """Finds a model's words in running text, and gives each its sense."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._finder = (AllWordsFinder if model.answers_any_word else TargetFinder)(model)

    def tag(self, text: str | Iterable[str]) -> Iterator[Tag]:
        """Tag one text, whole or in pieces (such as an open file), in bounded memory."""
        for batch in _batches(text):
            for tags in self._tag_passages(batch):
                yield from tags
        if isinstance(self._finder, TargetFinder) and (forms := self._finder.passed_over):
            count = counted(forms.total(), "occurrence")
            log.info(f"Passed over {count} with another part of speech: {examples(forms)}")
            forms.clear()

    def tag_each(self, texts: Sequence[str]) -> list[list[Tag]]:
        """Tag many short texts at once, which is quicker than one by one."""
        cut = [list(passages([text])) for text in texts]
        tags = iter(self._tag_passages([passage for its in cut for passage in its]))
        return [[tag for _ in its for tag in next(tags)] for its in cut]

    def occurrences(self, text: str | Iterable[str]) -> Iterator[Instance]:
        """The targets of a text as unlabelled instances, each in its own paragraph."""
        for batch in _batches(text):
            for found in self._finder.find([passage for _, passage in batch]):
                yield from found

    def _tag_passages(self, batch: Sequence[tuple[int, str]]) -> list[list[Tag]]:
        found = self._finder.find([text for _, text in batch])
        answers = self.model.answer_chunk(Corpus(i for instances in found for i in instances))
        rows = zip(answers.best(), answers.probabilities(), answers.sources, strict=True)
        return [
            [
                Tag(
                    offset + i.start,
                    offset + i.end,
                    i.target,
                    i.word,
                    sense,
                    probabilities,
                    source,
                    self.model.details(sense, i.word),
                )
                for i, (sense, probabilities, source) in zip(instances, rows, strict=False)
                if sense is not None
            ]
            for (offset, _), instances in zip(batch, found, strict=True)
        ]


def _batches(text: str | Iterable[str]) -> Iterator[list[tuple[int, str]]]:
    cut = passages([text] if isinstance(text, str) else text)
    return batched_by_size(cut, lambda passage: len(passage[1]), _CHARACTERS_PER_BATCH)
