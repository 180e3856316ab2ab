"""Sentences whose target is marked in place: ``[line]``, ``<head>line</head>`` or ``<e>``."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from syntalex.core.corpus import Document, Instance, Span
from syntalex.core.errors import DataError, examples
from syntalex.formats.naming import Namer

MARKS = re.compile(r"</?(?:head|e)>|[\[\]]", re.IGNORECASE)
#: What is probably a mark: a tagged or bracketed word, but not a footnote's number or a link.
MARK = re.compile(
    r"<(head|e)>(?P<tagged>[^<>]++)</\1>|\[\s*+(?P<inside>[^\W\d][^\[\]]*+)\](?!\()", re.IGNORECASE
)
_TAGGED = re.compile(r"<(head|e)>([^<>]*+)</\1>", re.IGNORECASE)
_BRACKETED = re.compile(r"\[([^\[\]]*+)\]")
_ORDINARY = re.compile(r"[\W\d]*|sic|citation needed|edit", re.IGNORECASE)
#: From here on in Unicode, scripts put no spaces between words.
FIRST_UNSPACED_SCRIPT = "\u2e80"


def find_mark(text: str, is_target: Callable[[str], bool] | None = None) -> tuple[str, Span] | None:
    """Find the marked target, and return the text without its marks and the target's span.

    Tags win over brackets, and the first of several tags is the target. Brackets are a mark
    only where `is_target` accepts what they hold; by default, any word but ``[sic]`` and
    the like. Returns None where nothing is marked.
    """
    if "<" in text and (tagged := _TAGGED.search(text)):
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


def marked_text(instance: Instance) -> str:
    """An instance's context on one line, with a mark that `find_mark` reads back."""
    left, right = (_TAGGED.sub(r"\2", side) for side in (instance.left, instance.right))
    target = instance.target.strip()
    has_brackets = any("[" in text or "]" in text for text in (left, target, right))
    mark = "<head>{}</head>" if has_brackets or _ORDINARY.fullmatch(target) else "[{}]"
    return " ".join(f"{left}{mark.format(target)}{right}".split())


def marked_instance(
    text: object, id_: str, word: str | None = None, is_target: Callable[[str], bool] | None = None
) -> Instance:
    """A marked sentence as an instance of `word`, or of no word yet.

    Brackets whose content `is_target` accepts are preferred to any others.
    """
    if not isinstance(text, str):
        raise DataError(f"expected a sentence or an Instance, but found {text!r:.60}")
    marked = (find_mark(text, is_target) if is_target else None) or find_mark(text)
    if marked is None:
        raise DataError(f'no target is marked in {text!r:.80}; write it as "... [word] ..."')
    return Instance(Document(marked[0]), *marked[1], word or "", id_)


def name_words(instances: Sequence[Instance]) -> list[Instance]:
    """Name each instance's word after its target, where nothing else names it."""
    namer = Namer()
    namer.meet(instance.target for instance in instances)
    return [replace(instance, word=namer.word(instance.target)) for instance in instances]
