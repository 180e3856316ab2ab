"""What the service does with a batch of texts."""

from dataclasses import dataclass
from typing import Any

from syntalex.formats.answers.records import prediction_records
from syntalex.models.model import Model
from syntalex.tagging.output import tag_record
from syntalex.tagging.tagger import Tagger


@dataclass(frozen=True)
class Tagging:
    min_confidence: float

    def __call__(self, model: Model, texts: list[str]) -> list[Any]:
        tagged = Tagger(model, self.min_confidence).tag_each(texts)
        return [list(map(tag_record, tags)) for tags in tagged]


@dataclass(frozen=True)
class Predicting:
    min_confidence: float

    def __call__(self, model: Model, texts: list[str]) -> list[Any]:
        answers = model.answer_chunk(model.instances(texts)).confident(self.min_confidence)
        records = prediction_records(answers, model.details)
        return [{key: value for key, value in record.items() if key != "id"} for record in records]
