"""A model's answers as records and as JSON Lines."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from syntalex.core.answers import Answers

#: The user's own columns, by sense.
Details = Mapping[str, Mapping[str, str]]


def prediction_records(answers: Answers, details: Details) -> Iterator[dict[str, Any]]:
    """A record for each instance. An unanswered one has no sense and no source."""
    rows = zip(
        answers.ids,
        answers.words,
        answers.best(),
        answers.probabilities(),
        answers.sources,
        strict=True,
    )
    for id_, word, sense, probabilities, source in rows:
        record = {
            "id": id_,
            "word": word,
            "sense": sense,
            "probabilities": {name: round(share, 6) for name, share in probabilities.items()},
            "source": source or None,
        }
        own = details.get(sense or "", {})
        yield record | {name: value for name, value in own.items() if name not in record}


def json_line(record: Mapping[str, Any]) -> str:
    return json.dumps(record, ensure_ascii=False, default=str) + "\n"
