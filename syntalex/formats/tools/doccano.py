"""doccano's exports of sequence labelling, with or without relations."""

import re
from collections.abc import Mapping
from typing import Any

from syntalex.formats.base import FORMATS
from syntalex.formats.source import ReadOptions
from syntalex.formats.tools.base import JsonTool, Mark, Marked, text_of

_KEYS = ("label", "labels", "entities", "annotations")


@FORMATS.register("doccano")
class Doccano(JsonTool):
    signs = re.compile(
        rf"""(?x)"(?:{"|".join(_KEYS)})"\s*:\s*\[\s*
        (?:\[\s*\d+\s*,\s*\d+\s*,\s*"|\{{[^{{}}]{{0,500}}"start_offset")
        | "(?:Comments|relations)"\s*:\s*\[\s*\]"""
    )

    def marked(self, record: Mapping[str, Any], options: ReadOptions) -> Marked:
        spans: list[Any] = next((record[key] for key in _KEYS if record.get(key)), [])
        triples = (
            (s["start_offset"], s["end_offset"], s["label"]) if isinstance(s, dict) else s
            for s in spans
        )
        # In text classification, the labels are the whole text's, which must mark its target.
        is_whole = bool(spans) and isinstance(spans[0], str)
        marks = [Mark(None, None, spans)] if is_whole else [Mark(a, b, [s]) for a, b, s in triples]
        return Marked(record.get("id"), text_of(record, options, "text", "data"), marks)
