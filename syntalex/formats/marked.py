"""Sentences whose target is marked in place: ``[line]``, ``<head>line</head>`` or ``<e>``."""

import re
from collections.abc import Callable

from syntalex.core.corpus import Document, Instance
from syntalex.core.errors import DataError, log
from syntalex.formats.locating import ORDINARY, TAGGED, Sought, by_mark, find_mark

MARKS = re.compile(r"</?(?:head|e)>|[\[\]]", re.IGNORECASE)
#: What is probably a mark: a tagged or bracketed word, but not a footnote's number or a link.
MARK = re.compile(
    r"<(head|e)>(?P<tagged>[^<>]++)</\1>|\[\s*+(?P<inside>[^\W\d][^\[\]]*+)\](?!\()", re.IGNORECASE
)


def marked_text(instance: Instance) -> str:
    """An instance's context on one line, with a mark that `find_mark` reads back."""
    left, right = (TAGGED.sub(r"\2", side) for side in (instance.left, instance.right))
    target = instance.target.strip()
    has_brackets = any("[" in text or "]" in text for text in (left, target, right))
    mark = "<head>{}</head>" if has_brackets or ORDINARY.fullmatch(target) else "[{}]"
    return " ".join(f"{left}{mark.format(target)}{right}".split())


class _NoTarget(dict[str, object]):
    def __init__(self, problem: str) -> None:
        self.problem = problem


def marked_instance(
    text: object,
    id_: str,
    word: str | None = None,
    is_target: Callable[[str], bool] | None = None,
    lenient: bool = False,
) -> Instance:
    """A marked sentence as an instance of `word`, or of no word yet.

    Brackets whose content `is_target` accepts are preferred to any others. A sentence that
    holds `word` needs no mark. If it does not, and `lenient` is set, it has a `problem`.
    """
    if not isinstance(text, str):
        raise DataError(f"expected a sentence or an Instance, but found {text!r:.60}")
    marked = (find_mark(text, is_target) if is_target else None) or find_mark(text)
    if marked is None and word:
        try:
            marked = by_mark(text, Sought(word), None)[:2]
        except DataError as error:
            if not lenient:
                raise
            log.warning(f"Sentence {id_}: {error}")
            return Instance(Document("?"), 0, 1, word, id_, row=_NoTarget(str(error)))
    if marked is None:
        raise DataError(f'no target is marked in {text!r:.80}; write it as "... [word] ..."')
    return Instance(Document(marked[0]), *marked[1], word or "", id_)
