"""Label Studio's JSON and JSON-MIN."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from syntalex.core.version import __version__
from syntalex.formats.answers.records import json_line
from syntalex.formats.base import FORMATS
from syntalex.formats.source import ReadOptions
from syntalex.formats.tools.base import JsonTool, Mark, Marked, text_of

_OWN_KEYS = ("created_at", "updated_at")


@FORMATS.register("label-studio")
class LabelStudio(JsonTool):
    order = 9
    signs = re.compile(
        r"""(?x)"from_name"\s*: | "annotation_id"\s*:
        | \A\s*\[\s*\{(?:[^{}]{0,200},)?\s*"data"\s*:\s*\{
        | \{(?=[^{}]{0,500}"start"\s*:)[^{}]{0,500}"labels"\s*:\s*\[\s*"[^{}]{0,500}\}\s*\]"""
    )

    def marked(self, record: Mapping[str, Any], options: ReadOptions) -> Marked:
        is_full = isinstance(record.get("data"), dict)
        data = record["data"] if is_full else record
        # The text's key is the project's own choice, and the longest value is surely it.
        texts = [k for k, v in data.items() if isinstance(v, str) and k not in _OWN_KEYS]
        text = text_of(data, options, "text", *sorted(texts, key=lambda key: -len(data[key])))
        id_ = data.get("id", record.get("id"))
        if not is_full:
            lists = (value for value in record.values() if isinstance(value, list))
            values = [v for values in lists for v in values if isinstance(v, dict)]
            return Marked(id_, text, _marks(values))
        given = record.get("annotations") or record.get("completions") or []
        kept = [annotation for annotation in given if not annotation.get("was_cancelled")]
        if given and not kept:
            return Marked(id_, text, [], refusal="skipped")
        # Of several people's labels, the ground truth counts, or else the latest.
        ranked = sorted(kept, key=lambda annotation: bool(annotation.get("ground_truth")))
        results = (ranked or record.get("predictions") or [{"result": []}])[-1]["result"]
        marks = _marks([result["value"] for result in results if "value" in result])
        return Marked(id_, text, marks if kept else [mark._replace(senses=()) for mark in marks])


def _marks(values: list[dict[str, Any]]) -> list[Mark]:
    """A mark for each region. A choice, for it or for the whole text, overrides its label."""
    overall = [choice for v in values if "start" not in v for choice in v.get("choices", ())]
    marks: dict[tuple[int, int], Mark] = {}
    for value in sorted(values, key=lambda value: "choices" in value):
        if "start" in value and (senses := value.get("choices") or value.get("labels")) is not None:
            span, shown = (value["start"], value["end"]), value.get("text") or ""
            marks[span] = Mark(*span, value.get("choices") or overall or senses, shown)
    return list(marks.values()) or [Mark(None, None, overall)] * bool(overall)


def label_studio_lines(documents: Iterable[Marked]) -> Iterator[str]:
    """Tasks with predictions, for a project with the tags ``label`` and ``text``."""
    yield "[\n"
    for number, marked in enumerate(documents):
        results = [
            {"id": f"s{n}", "from_name": "label", "to_name": "text", "type": "labels"}
            | {"value": {"start": m.start, "end": m.end, "text": m.shown, "labels": [*m.senses]}}
            | ({} if m.confidence is None else {"score": round(m.confidence, 6)})
            for n, m in enumerate(marked.marks)
        ]
        prediction: dict[str, Any] = {"model_version": f"syntalex {__version__}", "result": results}
        if scores := [mark.confidence for mark in marked.marks if mark.confidence is not None]:
            prediction["score"] = round(min(scores), 6)
        task = {"data": {"text": marked.text, "id": marked.id}, "predictions": [prediction]}
        yield "," * bool(number) + json_line(task)
    yield "]\n"
