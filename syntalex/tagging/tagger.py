"""Labelling running text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import counted, examples, log
from syntalex.core.parallel import batched_by_size
from syntalex.models.model import Model
from syntalex.words.passages import passages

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
        confidence: The chance that the sense is right.
        unknown: The chance that none of the word's senses is.
    """

    start: int
    end: int
    text: str
    word: str
    sense: str
    probabilities: dict[str, float]
    source: str
    details: dict[str, str]
    confidence: float = 1.0
    unknown: float = 0.0


class Tagger:
    """Finds a model's words in running text, and gives each its sense.

    A target whose `confidence` is under `min_confidence` is left out.
    """

    def __init__(self, model: Model, min_confidence: float = 0.0) -> None:
        self.model, self._min_confidence = model, min_confidence

    def tag(self, text: str | Iterable[str]) -> Iterator[Tag]:
        """Tag one text, whole or in pieces (such as an open file), in bounded memory."""
        passed_over: Counter[str] = Counter()
        for batch in _batches(text):
            found = self.model.finder.find([passage for _, passage in batch])
            passed_over.update(i.target.lower() for targets in found for i in targets if not i.word)
            for tags in self._tags(batch, found):
                yield from tags
        if passed_over:
            count = counted(passed_over.total(), "occurrence")
            log.info(f"Passed over {count} with another part of speech: {examples(passed_over)}")

    def tag_each(self, texts: Sequence[str]) -> list[list[Tag]]:
        """Tag many short texts at once, which is quicker than one by one."""
        cut = [list(passages([text])) for text in texts]
        batch = [passage for pieces in cut for passage in pieces]
        tags = iter(self._tags(batch, self.model.finder.find([text for _, text in batch])))
        return [[tag for _ in pieces for tag in next(tags)] for pieces in cut]

    def occurrences(self, text: str | Iterable[str]) -> Iterator[Instance]:
        """The targets of a text as unlabelled instances, each in its own paragraph."""
        for batch in _batches(text):
            for found in self.model.finder.find([passage for _, passage in batch]):
                yield from (instance for instance in found if instance.word)

    def _tags(
        self, batch: Sequence[tuple[int, str]], found: list[list[Instance]]
    ) -> list[list[Tag]]:
        found = [[instance for instance in targets if instance.word] for targets in found]
        answers = self.model.answer_chunk(Corpus(i for instances in found for i in instances))
        chances = answers.confidence().tolist(), answers.unknown_or_zero.tolist()
        rows = zip(answers.best(), answers.probabilities(), answers.sources, *chances, strict=True)
        tags: list[list[Tag]] = [[] for _ in batch]
        for (offset, _), instances, own in zip(batch, found, tags, strict=True):
            for i, (sense, shares, source, confidence, unknown) in zip(
                instances, rows, strict=False
            ):
                if sense is not None and confidence >= self._min_confidence:
                    place = offset + i.start, offset + i.end, i.target, i.word
                    details = self.model.details(sense, i.word)
                    own.append(Tag(*place, sense, shares, source, details, confidence, unknown))
        return tags


def _batches(text: str | Iterable[str]) -> Iterator[list[tuple[int, str]]]:
    cut = passages([text] if isinstance(text, str) else text)
    return batched_by_size(cut, lambda passage: len(passage[1]), _CHARACTERS_PER_BATCH)
