"""Sentences whose target is marked in place: ``[line]``, ``<head>line</head>`` or ``<e>``."""

import re
from collections.abc import Callable

from syntalex.core.corpus import Span
from syntalex.core.errors import DataError, examples

MARKS = re.compile(r"</?(?:head|e)>|[\[\]]", re.IGNORECASE)
_TAGGED = re.compile(r"<(head|e)>([^<>]*+)</\1>", re.IGNORECASE)
_BRACKETED = re.compile(r"\[([^\[\]]*+)\]")
_ORDINARY = re.compile(r"[\W\d]*|sic|citation needed|edit", re.IGNORECASE)


def find_mark(text: str, is_target: Callable[[str], bool] | None = None) -> tuple[str, Span] | None:
    """Find the marked target, and return the text without its marks and the target's span.

    Tags win over brackets, and the first of several tags is the target. Brackets are a mark
    only where `is_target` accepts what they hold; by default, any word but ``[sic]`` and
    the like. Returns None where nothing is marked.
    """
    if tagged := _TAGGED.search(text):
        after = _TAGGED.sub(r"\2", text[tagged.end() :])
        return _unmarked(text[: tagged.start()], tagged[2], after)
    accepts = is_target or (lambda inside: not _ORDINARY.fullmatch(inside))
    marks = [m for m in _BRACKETED.finditer(text) if m[1].strip() and accepts(m[1].strip())]
    if len(marks) > 1:
        raise DataError(
            f"several words are in brackets ({examples(mark[0] for mark in marks)}); "
            "mark the target alone, or as <head>word</head>"
        )
    if not marks:
        return None
    return _unmarked(text[: marks[0].start()], marks[0][1], text[marks[0].end() :])


def _unmarked(before: str, inside: str, after: str) -> tuple[str, Span]:
    start = len(before) + len(inside) - len(inside.lstrip())
    return before + inside + after, (start, start + len(inside.strip()))
