"""A model's answers as records and as JSON Lines."""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from syntalex.core.answers import Answers

_encode = json.JSONEncoder(ensure_ascii=False, default=str).encode

#: Gives what else is known about a sense of a word.
Details = Callable[[str, str], Mapping[str, str]]


def prediction_records(answers: Answers, details: Details) -> Iterator[dict[str, Any]]:
    """A record for each instance. An unanswered one has no sense and no source."""
    columns = answers.ids, answers.words, answers.best(), answers.probabilities(), answers.sources
    for id_, word, sense, probabilities, source in zip(*columns, strict=True):
        known = details(sense, word) if sense else {}
        yield answer_record({"id": id_, "word": word}, sense, probabilities, source, known)


def answer_record(
    place: dict[str, Any],
    sense: str | None,
    probabilities: Mapping[str, float],
    source: str,
    details: Mapping[str, str],
) -> dict[str, Any]:
    """Where a target is, its answer, and the sense's details, which never displace the rest."""
    shares = {name: round(share, 6) for name, share in probabilities.items()}
    record = {**place, "sense": sense, "probabilities": shares, "source": source or None}
    return record | {f"sense_{k}" if k in record else k: value for k, value in details.items()}


def json_line(record: Mapping[str, Any]) -> str:
    return _encode(record) + "\n"
