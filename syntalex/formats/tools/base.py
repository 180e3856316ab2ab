"""What labelling tools' formats share: texts with labelled spans, read as a table's rows."""

import re
from abc import abstractmethod
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any, ClassVar, NamedTuple

from syntalex.core.corpus import Instance, Span
from syntalex.core.errors import DataError, SyntalexError, counted, log
from syntalex.formats.base import Format
from syntalex.formats.rows import Columns, Row
from syntalex.formats.source import ReadOptions, Source
from syntalex.formats.table_format import table_instances
from syntalex.formats.tables.json_lines import JSON_SIGN, first_object, json_objects, json_place
from syntalex.words.tokens import tokeniser
from syntalex.words.usage import FURTHEST

_COLUMNS = ("document", "word", "text", "start", "end", "target", "sense")
# What an instance keeps of its row. Answers repeat that, so a document's text is not among it.
_KEPT = ("document", "start", "end", "target", "sense")
_OUR_KEYS = ("sense", "span", "start", "index")
# What takes two units in a browser, and what some tools count as one character.
_ASTRAL, _CRLF = re.compile("[\U00010000-\U0010ffff]"), re.compile("\r\n")


class Mark(NamedTuple):
    """A span with its senses. With no offsets, the text itself must show the target."""

    start: int | None
    end: int | None
    senses: Sequence[Any] = ()
    #: What the file says that the span holds.
    shown: str = ""
    word: str = ""
    confidence: float | None = None


class Marked(NamedTuple):
    """A document, with its number in its file and why it holds no example, if it says."""

    id: Any
    text: str
    marks: Sequence[Mark]
    number: int = 1
    refusal: str = ""


class ToolFormat(Format):
    @abstractmethod
    def documents(self, source: Source) -> Iterator[Marked]:
        """Yield every document, whether or not it has marks."""

    def place(self, source: Source) -> str:
        return f"{source.name}, document"

    def read(self, source: Source) -> Iterator[Instance]:
        options = replace(source.options, columns={}, offsets="characters")
        previous, columns = None, Columns(_KEPT, self.place(source), ReadOptions())
        for instance in table_instances(self._rows(source), options):
            document = instance.document
            previous = previous if previous == document else document
            start, end = max(instance.start - FURTHEST, 0), instance.end + FURTHEST
            is_long = len(document.text) > 2 * FURTHEST
            context = (start, min(end, len(document.text))) if is_long else None
            senses = instance.senses if instance.senses[1:] else "".join(instance.senses)
            read = instance.row
            assert isinstance(read, Row)
            row = Row(columns, [document.id, *instance.span, instance.target, senses], read.number)
            row.names_word, row.problem = read.names_word, read.problem
            yield replace(instance, document=previous or document, context=context, row=row)

    def _rows(self, source: Source) -> Iterator[Row]:
        columns, left_out = Columns(_COLUMNS, self.place(source), ReadOptions()), Counter[str]()
        count = 0
        for id_, text, marks, number, refusal in self.documents(source):
            if refusal or not marks:
                left_out[refusal or "with no span"] += 1
                continue
            shifts = _Shifts(text)
            for mark in marks:
                (start, end), senses = shifts.aligned(mark), list(mark.senses)
                # A tool may cut a long span's text short, or escape its line ends.
                shown = mark.shown if mark.shown.isalnum() else ""
                count += 1
                yield Row(columns, [id_, mark.word, text, start, end, shown, senses], number)
        listed = ", ".join(f"{counted(n, 'row')} {why}" for why, n in left_out.items())
        if left_out and count:
            log.warning(f"{source.name}: left out {listed}")
        elif left_out:
            log.warning(f"{source.name} has no example, only {listed}")


class JsonTool(ToolFormat):
    """A tool that writes JSON objects with one of its `signs`, and none of our own columns."""

    order = 10
    signs: ClassVar[re.Pattern[str]]

    @abstractmethod
    def marked(self, record: Mapping[str, Any], options: ReadOptions) -> Marked:
        """One object. A missing key or a wrong type may raise what it likes."""

    def recognises(self, source: Source) -> bool:
        if not JSON_SIGN.match(source.opening) or not self.signs.search(source.long_opening):
            return False
        keys = {*map(str.casefold, first_object(source)), *source.options.columns}
        return keys.isdisjoint(_OUR_KEYS)

    def place(self, source: Source) -> str:
        return json_place(source)

    def documents(self, source: Source) -> Iterator[Marked]:
        for number, record in json_objects(source):
            place = f"{self.place(source)} {number}"
            try:
                marked = self.marked(record, source.options)
            except SyntalexError as error:
                raise DataError(f"{place}: {error}") from None
            except (LookupError, TypeError, AttributeError, ValueError) as error:
                raise DataError(
                    f"{place}: this is not as {self.name} writes it ({error!r:.80})"
                ) from None
            yield marked._replace(id=number if marked.id is None else marked.id, number=number)


def text_of(record: Mapping[str, Any], options: ReadOptions, *names: str) -> str:
    """The value of the key that the options name, or else of the first of `names`."""
    keys = {key.casefold(): key for key, value in record.items() if isinstance(value, str)}
    for name in [options.columns["text"]] if "text" in options.columns else names:
        if name.casefold() in keys:
            return str(record[keys[name.casefold()]])
    raise DataError("there is no text under the usual key; name yours with --columns text=KEY")


class _Shifts:
    """A browser counts an emoji as two, and some tools count a CRLF as one."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _places(self) -> tuple[list[int], list[int]]:
        """Where the emoji and the CRLFs stand, as those count."""
        wide = [found.start() + n for n, found in enumerate(_ASTRAL.finditer(self._text))]
        return wide, [found.start() - n for n, found in enumerate(_CRLF.finditer(self._text))]

    def aligned(self, mark: Mark) -> tuple[Any, Any]:
        """The mark's offsets in characters."""
        text, start, end = self._text, mark.start, mark.end
        if not (isinstance(start, int) and isinstance(end, int)):
            return start, end
        if mark.shown and text[start:end] != mark.shown:
            wide, ends = (bisect_left(places, start) for places in self._places)
            for place in (start - wide, start + ends):
                if text.startswith(mark.shown, place):
                    start, end = place, place + len(mark.shown)
                    break
        # People drag over a space too.
        held = text[start:end]
        return start + len(held) - len(held.lstrip()), end - len(held) + len(held.rstrip())


def marked_documents(instances: Iterable[Instance]) -> Iterator[Marked]:
    """Instances as documents. Neighbours with one text become one."""
    for (text, id_), group in groupby(instances, lambda i: (i.document.text, i.document.id)):
        own = sorted(group, key=lambda instance: instance.span)
        marks = [Mark(*i.span, i.senses, i.target, i.word) for i in own]
        yield Marked(id_ or own[0].id, text, marks)


def tokens_of(marked: Marked) -> list[Span]:
    """The text's tokens, cut where a mark starts or ends."""
    spans = tokeniser("en").spans(marked.text)
    edges = (edge for mark in marked.marks for edge in (mark.start or 0, mark.end or 0))
    cuts = sorted({*edges, *(edge for span in spans for edge in span)})
    return [(start, end) for start, end in pairwise(cuts) if marked.text[start:end].strip()]
