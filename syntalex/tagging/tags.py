"""Finding the targets of some documents, and giving each its sense."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from syntalex.core.corpus import Corpus
from syntalex.formats.collection import Text
from syntalex.models.model import Model
from syntalex.tagging.discourse import informed
from syntalex.words.spelling import normal_corpus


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


class Settings(NamedTuple):
    """`Tagger`'s."""

    min_confidence: float
    informs: bool


def tag_batch(
    model: Model, texts: Sequence[Text], settings: Settings
) -> tuple[list[list[Tag]], Counter[str]]:
    """Each text's tags, and the forms that stood as another part of speech."""
    found = model.finder.find([text.text for text in texts])
    passed_over = Counter(i.target.lower() for targets in found for i in targets if not i.word)
    found = [[instance for instance in targets if instance.word] for targets in found]
    corpus = Corpus(instance for instances in found for instance in instances)
    answers = model.answer_chunk(corpus)
    if settings.informs:
        documents = [number for number, instances in enumerate(found) for _ in instances]
        answers = informed(answers, normal_corpus(corpus), documents, model)
    chances = answers.confidence().tolist(), answers.unknown_or_zero.tolist()
    rows = zip(answers.best(), answers.probabilities(), answers.sources, *chances, strict=True)
    tags: list[list[Tag]] = [[] for _ in texts]
    for text, instances, own in zip(texts, found, tags, strict=True):
        for i, (sense, shares, source, confidence, unknown) in zip(instances, rows, strict=False):
            if sense is not None and confidence >= settings.min_confidence:
                place = text.offset + i.start, text.offset + i.end, i.target, i.word
                details = model.details(sense, i.word)
                own.append(Tag(*place, sense, shares, source, details, confidence, unknown))
    return tags, passed_over
