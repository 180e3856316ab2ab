"""CoNLL-U, with a token's sense in its last column, as in ``Sense=river``."""

import io
import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from syntalex.formats.base import FORMATS
from syntalex.formats.source import Source
from syntalex.formats.tools.base import Mark, Marked, ToolFormat

_TOKEN_LINE = re.compile(r"^1\t(?:[^\t\n]+\t){8}[^\t\n]+$", re.MULTILINE)
_KEYS = ("sense", "wsd", "synset", "wn")


@FORMATS.register("conllu")
class Conllu(ToolFormat):
    """Sentences after a ``# newdoc`` are one document. With none, each stands alone."""

    order = 7

    def recognises(self, source: Source) -> bool:
        opening = source.opening.lstrip()
        is_like = opening.startswith(("# sent_id", "# text", "# newdoc", "# global.columns"))
        return source.path.suffix.lower() == ".conllu" or (
            is_like and bool(_TOKEN_LINE.search(opening))
        )

    def place(self, source: Source) -> str:
        return f"{source.name}, line"

    def documents(self, source: Source) -> Iterator[Marked]:
        named = source.options.columns.get("sense")
        keys = (named.casefold(),) if named else _KEYS
        pieces, marks, length = list[str](), list[Mark](), 0
        id_, first, has_documents = None, 0, False
        for line, sentence in _sentences(source):
            is_new = not {"newdoc", "newdoc id"}.isdisjoint(sentence.metadata)
            has_documents |= is_new
            if is_new or not has_documents:
                if pieces:
                    yield Marked(id_, "".join(pieces).rstrip(), marks, first)
                id_ = sentence.metadata.get("newdoc id" if is_new else "sent_id") or line
                pieces, marks, length, first = [], [], 0, line
            start, covered = length, 0
            for token in sentence:
                misc = {key.casefold(): value for key, value in (token["misc"] or {}).items()}
                number, form = token["id"], token["form"]
                is_range = isinstance(number, tuple) and number[1] == "-"
                # The words of a contraction follow it, on lines of their own.
                if is_range or (isinstance(number, int) and number > covered):
                    covered, start = number[2] if is_range else number, length
                    pieces.append(form + " " * (misc.get("spaceafter") != "No"))
                    length += len(pieces[-1])
                key = next((key for key in keys if key in misc), None)
                if key is not None and (is_range or isinstance(number, int)):
                    senses = [] if misc[key] in (None, "", "_", "?") else misc[key].split(",")
                    shown = form if form in pieces[-1] else pieces[-1].rstrip()
                    at, word = start + pieces[-1].index(shown), token["lemma"].strip("_")
                    marks.append(Mark(at, at + len(shown), senses, shown, word))
        if pieces:
            yield Marked(id_, "".join(pieces).rstrip(), marks, first)


def _sentences(source: Source) -> Iterator[tuple[int, Any]]:
    """Each sentence with its first line."""
    import conllu
    from conllu.exceptions import ParseException

    for is_filled, group in groupby(
        enumerate(source.lines(), 1), lambda pair: bool(pair[1].strip())
    ):
        numbers, lines = zip(*group, strict=True)
        try:
            for sentence in conllu.parse_incr(io.StringIO("".join(lines))) if is_filled else ():
                if any("misc" not in token for token in sentence):
                    raise ParseException("a line needs ten columns, with tabs between")
                yield numbers[0], sentence
        except ParseException as error:
            raise source.error(
                f"this sentence is not CoNLL-U ({error!s:.120})", numbers[0]
            ) from None
