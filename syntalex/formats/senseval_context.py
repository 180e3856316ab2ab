"""The inside of a Senseval ``<context>``: plain text, and where its target lies."""

import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from syntalex.core.corpus import Document, Span
from syntalex.core.errors import DataError
from syntalex.formats.entities import decode_entities
from syntalex.formats.markup import ATTRIBUTES, attributes
from syntalex.words.tokens import is_unspaced

_MARKUP = re.compile(
    rf"""<(?:
        wf\ pos="(?P<word_pos>[^"<&]*+)">(?P<word>[^<]*+)</wf>
      | p=(?P<pos>"[^<>]*"|'[^<>]*')\s*+/?>
      | (?P<close>/?)(?P<tag>[A-Za-z][\w:.-]*+|@)(?P<attributes>{ATTRIBUTES})/?>
      | !\[CDATA\[(?P<literal>.*?)(?:\]\]>|\Z)
      | !--.*?(?:-->|\Z)
    )""",
    re.VERBOSE | re.DOTALL,
)
_TAGGED = re.compile(r"<(?:wf\b|p=)", re.IGNORECASE)
_BLOCKS = frozenset({"s", "p", "@", "previous", "target", "following"})
_BNC_BLOCK = re.compile(
    r"\[/?(?:p|head|div[0-9]?|item|caption|u|l|label|quote|list|note|poem|sp|spkr|bibl|salute)\]"
)
_BNC_INLINE = re.compile(
    r"\[/?(?:hi|pb|ptr|gap|corr|loc|unclear|pause|sic|shift|vocal|trunc|event|align)\]"
)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")


class MarkedText(NamedTuple):
    document: Document
    target: Span
    satellites: tuple[Span, ...]


def parse_context(markup: str, language: str | None, from_bnc: bool) -> MarkedText:
    """Strip a context's markup. Of several heads, the first is the target.

    Args:
        markup: What stands between ``<context>`` and ``</context>``.
        language: The document's language.
        from_bnc: Whether tags in square brackets, such as ``[p]``, are markup.
    """
    markup = _CONTROL.sub(" ", markup).strip()
    if from_bnc:
        markup = _BNC_INLINE.sub(" ", _BNC_BLOCK.sub("<p>", markup))
    builder = _TokenBuilder() if _TAGGED.search(markup) else _TextBuilder()
    spans: dict[str, list[Span]] = {"head": [], "sat": []}
    opened: dict[str, int] = {}
    for kind, value in _events(markup):
        if kind == "text":
            builder.add(value)
        elif kind == "pos":
            builder.tag(value)
        elif value in _BLOCKS:
            builder.end_sentence()
        elif value in spans and kind == "open":
            opened.setdefault(value, builder.length)
        elif value in opened:
            spans[value].append((opened.pop(value), builder.length))
    if not spans["head"]:
        raise DataError("its context has no <head>...</head> around the target")
    document = builder.document(language)
    target, *satellites = (_trim(document.text, s) for s in [spans["head"][0], *spans["sat"]])
    if target[0] >= target[1]:
        raise DataError("its <head> is empty")
    return MarkedText(document, target, tuple(s for s in satellites if s[0] < s[1]))


def _events(markup: str) -> Iterator[tuple[str, str]]:
    position, word_pos = 0, ""
    for match in _MARKUP.finditer(markup):
        yield "text", decode_entities(markup[position : match.start()])
        position = match.end()
        if match["word"] is not None:
            yield "text", decode_entities(match["word"])
            yield "pos", match["word_pos"]
        elif match["pos"]:
            yield "pos", decode_entities(match["pos"][1:-1])
        elif match["literal"]:
            yield "text", match["literal"]
        elif tag := (match["tag"] or "").lower():
            if tag != "wf":
                yield ("close" if match["close"] else "open"), tag
            elif match["close"]:
                yield "pos", word_pos
            else:
                word_pos = attributes(match["attributes"]).get("pos", "")
    yield "text", decode_entities(markup[position:])


def _trim(text: str, span: Span) -> Span:
    inside = text[span[0] : span[1]]
    start = span[0] + len(inside) - len(inside.lstrip())
    return start, start + len(inside.strip())


class _TextBuilder:
    """Running text, in which a tag between two letters parts two words."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._gap = ""
        self.length = 0

    def add(self, text: str) -> None:
        if self._gap or not self._pieces:
            text = text.lstrip()
        if not text:
            return
        if self._pieces:
            last = self._pieces[-1][-1]
            glued = last.isalnum() and text[0].isalnum() and not is_unspaced(last)
            text = (self._gap or (" " if glued else "")) + text
        self._pieces.append(text)
        self._gap = ""
        self.length += len(text)

    def tag(self, pos: str) -> None:
        """Untokenised text has nothing to attach a tag to."""

    def end_sentence(self) -> None:
        self._gap = "\n\n"

    def document(self, language: str | None) -> Document:
        return Document("".join(self._pieces).rstrip(), language)


class _TokenBuilder:
    """Text whose tokens come with part-of-speech tags."""

    def __init__(self) -> None:
        self._tokens: list[str] = []
        self._tags: list[str] = []
        self.length = 0

    def add(self, text: str) -> None:
        for token in text.split():
            self.length += len(token) + bool(self._tokens)
            self._tokens.append(token)
            self._tags.append("")

    def tag(self, pos: str) -> None:
        if self._tags:
            self._tags[-1] = sys.intern(pos)

    def end_sentence(self) -> None:
        """Such files mark few of their sentences, so their punctuation decides."""

    def document(self, language: str | None) -> Document:
        return Document.from_tokens(self._tokens, language=language, tags=tuple(self._tags))
