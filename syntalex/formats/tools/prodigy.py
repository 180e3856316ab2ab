"""Prodigy's tasks: labelled spans, or a span with a choice among options."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from syntalex.formats.answers.records import json_line
from syntalex.formats.base import FORMATS
from syntalex.formats.source import ReadOptions
from syntalex.formats.tools.base import JsonTool, Mark, Marked, text_of, tokens_of

_REFUSALS = {"reject": "rejected", "ignore": "ignored"}


@FORMATS.register("prodigy")
class Prodigy(JsonTool):
    signs = re.compile(r'"spans"\s*:\s*\[\s*[{\]]|"_task_hash"\s*:|"accept"\s*:\s*\[')

    def marked(self, record: Mapping[str, Any], options: ReadOptions) -> Marked:
        text, id_ = text_of(record, options, "text"), (record.get("meta") or {}).get("id")
        spans = [s for s in record.get("spans") or () if s.get("answer") not in _REFUSALS]
        marks = [
            Mark(s["start"], s["end"], [s.get("label")], s.get("text") or "", s.get("word") or "")
            for s in spans
        ]
        # A choice, or an accepted label, is about the whole task.
        if "accept" in record or ("label" in record and not any(s.get("label") for s in spans)):
            chosen = record.get("accept") or [record.get("label")]
            names = {o["id"]: o.get("text") for o in record.get("options") or ()}
            senses = [names.get(c) or c if isinstance(c, int) else c for c in chosen]
            marks = [mark._replace(senses=senses) for mark in marks or [Mark(None, None)]]
        marks = [mark._replace(word=mark.word or record.get("word") or "") for mark in marks]
        refusal = _REFUSALS.get(record.get("answer", ""), "")
        return Marked(record.get("id", id_), text, marks, refusal=refusal)


def prodigy_lines(documents: Iterable[Marked]) -> Iterator[str]:
    """Tasks with their tokens, since Prodigy refuses a span that cuts one of its own."""
    for marked in documents:
        text, tokens = marked.text, tokens_of(marked)
        firsts, lasts = ({span[side]: n for n, span in enumerate(tokens)} for side in (0, 1))
        spans = [
            {"start": mark.start, "end": mark.end, "text": mark.shown, "word": mark.word}
            | {"token_start": firsts.get(mark.start or 0), "token_end": lasts.get(mark.end or 0)}
            | ({"label": mark.senses[0]} if mark.senses else {})
            | ({} if mark.confidence is None else {"score": round(mark.confidence, 6)})
            for mark in marked.marks
        ]
        listed = [
            {"text": text[a:b], "start": a, "end": b, "id": n, "ws": text[b : b + 1].isspace()}
            for n, (a, b) in enumerate(tokens)
        ]
        yield json_line({"text": text, "spans": spans, "tokens": listed, "meta": {"id": marked.id}})
