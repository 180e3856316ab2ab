"""Senseval lexical-sample XML, as it really comes: often not well-formed."""

import re
from collections.abc import Iterator

from syntalex.core.corpus import Instance
from syntalex.core.errors import DataError, SyntalexError, log
from syntalex.formats.base import FORMATS, Format
from syntalex.formats.markup import Scanner, attributes
from syntalex.formats.senseval_context import parse_context
from syntalex.formats.source import Source
from syntalex.words.language import language_code

_STRUCTURE = re.compile(
    r"""<(?:!--|(corpus|lexelt|instance|answer|context|/instance|/lexelt)\b
        ((?:"[^"<]*+"|'[^'<]*+'|[^<>])*+)>)""",
    re.IGNORECASE | re.VERBOSE,
)
_SIGN = re.compile(r"<(?:lexelt\b|context\s*>|instance\s[^<]*<(?:answer|context)\b)", re.IGNORECASE)
_CONTEXT_END = re.compile(r"</context\s*>", re.IGNORECASE)
_INSTANCE_TAG = re.compile(r"</?instance\b", re.IGNORECASE)
_CUT_TAG = re.compile(r"<(?:i(?:n[^<>]*+)?)?\s*+\Z", re.IGNORECASE)
_COMMENT_END = re.compile("-->")
_NUMBERED_SENSES = re.compile(r"[0-9]+(?:/[0-9]+)+")
_WORD_IN_ID = re.compile(r"([^\W\d][^.\s]*(?:\.[nvar](?=\.))?)\..+")


@FORMATS.register("senseval")
class Senseval(Format):
    order = 20

    def recognises(self, source: Source) -> bool:
        return bool(_SIGN.search(source.opening))

    def read(self, source: Source) -> Iterator[Instance]:
        scanner = Scanner(source)
        language, word = source.options.language, None
        current: _OpenInstance | None = None
        for match in scanner.matches(_STRUCTURE):
            if match[1] is None:
                scanner.read_until(_COMMENT_END, "a comment")
                continue
            tag, values = match[1].lower(), attributes(match[2])
            if tag in ("answer", "context"):
                if current is None:
                    raise source.error(f"<{tag}> stands outside any <instance>", scanner.line)
                if tag == "answer":
                    current.senses += answer_senses(values.get("senseid", ""))
                else:
                    current.contexts.append(scanner.read_until(_CONTEXT_END, "<context>"))
                continue
            if current:
                yield current.close(source, word, language)
            current = _OpenInstance(values, scanner.line) if tag == "instance" else None
            if tag == "corpus":
                language = source.options.language or language_code(values.get("lang"))
            elif tag.endswith("lexelt"):
                word = values.get("item", "").strip()
        # SyntaLex's tagged sample, as it is distributed, ends with its last context.
        if current and "<p=" in "".join(current.contexts) and not scanner.rest.strip():
            yield current.close(source, word, language)
        elif current or _CUT_TAG.search(scanner.rest):
            line = current.line if current else scanner.line
            raise source.error("the last <instance> is not closed; is the file cut off?", line)
        if word:
            log.warning(f"{source.name} ends with <lexelt> left open; is the file cut off?")


def answer_senses(senseid: str) -> list[str]:
    """The senses in a ``senseid``: none for a placeholder, two for ``2/4``."""
    senseid = senseid.strip()
    if not senseid.strip("?"):
        return []
    return senseid.split("/") if _NUMBERED_SENSES.fullmatch(senseid) else [senseid]


def word_in_id(id_: str) -> str | None:
    """The word that an id such as ``line-n.w7_010:888:`` starts with."""
    match = _WORD_IN_ID.fullmatch(id_)
    return match[1] if match else None


class _OpenInstance:
    def __init__(self, values: dict[str, str], line: int) -> None:
        self._values, self.line = values, line
        self.senses: list[str] = []
        self.contexts: list[str] = []

    def close(self, source: Source, word: str | None, language: str | None) -> Instance:
        id_ = self._values.get("id", "").strip()
        if not id_:
            raise source.error('an <instance> has no id="..."', self.line)
        try:
            if len(self.contexts) != 1:
                raise DataError(f"it has {len(self.contexts)} <context> elements, and needs one")
            if _INSTANCE_TAG.search(self.contexts[0]):
                raise DataError("its <context> is not closed")
            from_bnc = self._values.get("docsrc", "").startswith("bnc_")
            document, target, satellites = parse_context(self.contexts[0], language, from_bnc)
            word = word or source.options.word or word_in_id(id_) or source.path.stem
            senses = tuple(dict.fromkeys(self.senses))
            return Instance(document, *target, word, id_, senses, satellites)
        except SyntalexError as error:
            raise source.error(f"instance {id_!r:.60}: {error}", self.line) from None
