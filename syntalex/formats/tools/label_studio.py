"""Label Studio's JSON and JSON-MIN."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from syntalex.core.version import __version__
from syntalex.formats.answers.records import json_line
from syntalex.formats.base import FORMATS
from syntalex.formats.source import ReadOptions, Source
from syntalex.formats.tables.json_lines import JSON_SIGN
from syntalex.formats.tools.base import JsonTool, Mark, Marked, text_of

_OWN_KEYS = ("created_at", "updated_at")
_SURE_SIGN = re.compile(r'"(?:from_name|annotation_id)"\s*:')
# Labels that only say where the target is, and the controls that then hold its sense.
_POINTERS = ("target", "word", "term", "mention", "ambiguous", "acronym", "abbreviation")
_CHOICES = ("sense", "meaning", "choice", "label")


@FORMATS.register("label-studio")
class LabelStudio(JsonTool):
    order = 9
    signs = re.compile(
        r"""(?x)\A\s*\[\s*\{(?:[^{}]{0,200},)?\s*"data"\s*:\s*\{
        | \{(?=[^{}]{0,500}"start"\s*:)[^{}]{0,500}"labels"\s*:\s*\[\s*"[^{}]{0,500}\}\s*\]"""
    )

    def recognises(self, source: Source) -> bool:
        is_sure = JSON_SIGN.match(source.opening) and _SURE_SIGN.search(source.long_opening)
        return bool(is_sure) or super().recognises(source)

    def marked(self, record: Mapping[str, Any], options: ReadOptions) -> Marked:
        is_full = isinstance(record.get("data"), dict)
        data = record["data"] if is_full else record
        # The text's key is the project's own choice, and the longest value is surely it.
        texts = [k for k, v in data.items() if isinstance(v, str) and k not in _OWN_KEYS]
        text = text_of(data, options, "text", *sorted(texts, key=lambda key: -len(data[key])))
        id_ = data.get("id", record.get("id"))
        control = options.columns.get("sense")
        if not is_full:
            return Marked(id_, text, _marks(list(_minimal_results(record, control)), control))
        given = record.get("annotations") or record.get("completions") or []
        kept = [annotation for annotation in given if not annotation.get("was_cancelled")]
        if given and not kept:
            return Marked(id_, text, [], refusal="skipped")
        # Of several people's labels, the ground truth counts, or else the latest.
        ranked = sorted(kept, key=lambda annotation: bool(annotation.get("ground_truth")))
        # An export may list predictions by their ids alone.
        predicted = [p for p in record.get("predictions") or () if isinstance(p, dict)]
        marks = _marks((ranked or predicted or [{"result": []}])[-1]["result"], control)
        return Marked(id_, text, marks if kept else [mark._replace(senses=()) for mark in marks])


def _minimal_results(record: Mapping[str, Any], control: str | None) -> Iterator[dict[str, Any]]:
    """JSON-MIN's keys as JSON has them. Only its name tells a choice from a task's own data."""
    for name, given in record.items():
        for value in given if isinstance(given, list) else [given]:
            if isinstance(value, dict):
                yield {"from_name": name, "value": value}
            elif isinstance(value, str) and name.casefold() in (
                [control.casefold()] if control else _CHOICES
            ):
                yield {"from_name": name, "value": {"choices": [value]}}


def _marks(results: list[dict[str, Any]], control: str | None) -> list[Mark]:
    """A mark for each region. A choice for it overrides its label; one for the task, a pointer."""
    marks: dict[tuple[int, int], Mark] = {}
    overall: list[str] = []
    for result in sorted(results, key=lambda result: "labels" not in result.get("value", ())):
        value = result.get("value", {})
        senses = (
            value.get("labels")
            or value.get("choices")
            or [p[-1] for p in value.get("taxonomy", ())]
        )
        is_wanted = not control or result["from_name"].casefold() == control.casefold()
        if "start" not in value:
            overall += senses * is_wanted
        elif (span := (value["start"], value["end"])) not in marks or (senses and is_wanted):
            marks[span] = Mark(*span, senses * is_wanted, value.get("text") or "")
    chosen = [
        mark._replace(senses=overall)
        if overall and all(s.casefold() in (*_POINTERS, mark.shown.casefold()) for s in mark.senses)
        else mark
        for mark in marks.values()
    ]
    return chosen or [Mark(None, None, overall)] * bool(overall)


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
