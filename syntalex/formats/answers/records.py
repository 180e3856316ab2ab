"""A model's answers as records and as JSON Lines."""

import json
from collections import namedtuple
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from syntalex.core.answers import Answers

_encode = json.JSONEncoder(ensure_ascii=False, default=str).encode

#: Gives what else is known about a sense of a word.
SenseDetails = Callable[[str, str], Mapping[str, str]]


_Answer = namedtuple("_Answer", "word sense details probabilities source confidence unknown")


def prediction_records(answers: Answers, details: SenseDetails) -> Iterator[dict[str, Any]]:
    """A record for each instance. An unanswered one has no sense and no source."""
    columns = answers.words, answers.best(), answers.probabilities(), answers.sources
    chances = answers.confidence().tolist(), answers.unknown_or_zero.tolist()
    for id_, word, sense, *rest in zip(answers.ids, *columns, *chances, strict=True):
        known = details(sense, word) if sense else {}
        yield answer_record({"id": id_}, _Answer(word, sense, known, *rest))


def answer_record(place: dict[str, Any], answer: Any) -> dict[str, Any]:
    """Where a target is, its answer or tag, and the sense's details, which displace nothing."""
    shares = {name: round(share, 6) for name, share in answer.probabilities.items()}
    record = {**place, "word": answer.word, "sense": answer.sense, "probabilities": shares}
    record["source"] = answer.source or None
    record["confidence"] = round(answer.confidence, 6) if answer.sense else None
    record["unknown"] = round(answer.unknown, 6) if answer.sense or answer.unknown else None
    return record | {f"sense_{k}" if k in record else k: v for k, v in answer.details.items()}


def json_line(record: Mapping[str, Any]) -> str:
    return _encode(record) + "\n"
