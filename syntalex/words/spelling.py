"""How text is normalised, with the way back to the user's own offsets."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from itertools import accumulate

from syntalex.core.corpus import Corpus, Document, Instance, Span

INVISIBLE = "\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
_TYPESET = {"\u2010": "-", "\u2011": "-"} | {c: unicodedata.normalize("NFKC", c) for c in "ﬀﬁﬂﬃﬄﬅﬆ"}
_ODD = re.compile(f"[{INVISIBLE}{''.join(_TYPESET)}]")
# A soft hyphen shows where it ends a line.
_SHOWN_HYPHEN = re.compile("(?<=\\w)\xad(?=\r?\n)")
# A piece ends where normalising joins nothing.
_PIECE = rf"(?s).{{1,32}}[\p{{M}}\u1160-\u11ff{INVISIBLE}]*+(?:(?<=\xad)\r?\n)?"
_GAP = re.compile(r"[\s_]+|(?<=\w)[-–]\s*(?=\w)|(?<=[^\W\d_])(?=\d)|(?<=\d)(?=[^\W\d_])")
_STRESS = re.compile("(?<=[\u0400-\u04ff])\u0301")


def normalised(text: str) -> str:
    """The text with composed accents, and without invisible characters and ligatures."""
    if text.isascii():
        return text
    text = _SHOWN_HYPHEN.sub("-", text) if "\xad" in text else text
    return unicodedata.normalize("NFC", _ODD.sub(lambda odd: _TYPESET.get(odd[0], ""), text))


def tidy(name: str) -> str:
    """A word's or a label's name, normalised and with single spaces."""
    return " ".join(normalised(name).split())


def squeezed(text: str) -> str:
    """A text without its spacing and letter case, which do not make it another context."""
    return "".join(normalised(text).casefold().split())


def plain(form: str) -> str:
    """A form with one space between its parts, however they were joined: ``IL 2`` for ``IL-2``."""
    if form.isascii() and form.isalpha():
        return form
    letters = unicodedata.normalize("NFKC", _STRESS.sub("", normalised(form)))
    return _GAP.sub(" ", letters.replace("’", "'").replace("İ", "I")).strip() or form


class NormalText:
    """A text in normal form, and the way between its spans and the original's."""

    def __init__(self, original: str) -> None:
        self.original, self.text = original, normalised(original)
        self._documents: dict[int, Document] = {}

    @cached_property
    def _starts(self) -> tuple[list[int], list[int]]:
        import regex

        pieces = regex.findall(_PIECE, self.original)
        old, new = (map(len, side) for side in (pieces, map(normalised, pieces)))
        return [0, *accumulate(old)], [0, *accumulate(new)]

    def _forward(self, offset: int) -> int:
        old, new = self._starts
        piece = bisect_right(old, offset) - 1
        return new[piece] + len(normalised(self.original[old[piece] : offset]))

    def _back(self, offset: int) -> int:
        old, new = self._starts
        piece = bisect_right(new, offset) - 1
        inside = range(old[piece], old[min(piece + 1, len(old) - 1)] + 1)
        return inside[bisect_right(inside, offset, key=self._forward) - 1]

    def normal_span(self, span: Span) -> Span:
        return self._forward(span[0]), self._forward(span[1])

    def original_span(self, span: Span) -> Span:
        """It takes in accents, and leaves out the invisible characters at its edges."""
        if self.text == self.original:
            return span
        start, end = map(self._back, span)
        while end > start and not normalised(self.original[end - 1]):
            end -= 1
        return start, end

    def normal(self, instance: Instance) -> Instance:
        """An instance of the original text as one of the normal text."""
        if self.text == self.original or not normalised(instance.target).strip():
            return instance
        return self._moved(instance, self.text, self.normal_span)

    def restored(self, instance: Instance) -> Instance:
        """An instance of the normal text as one of the original."""
        if self.text == self.original:
            return instance
        return self._moved(instance, self.original, self.original_span)

    def _moved(self, instance: Instance, text: str, move: Callable[[Span], Span]) -> Instance:
        if id(instance.document) not in self._documents:
            self._documents[id(instance.document)] = _moved_document(instance.document, text, move)
        start, end = move((instance.start, instance.end))
        return replace(
            instance,
            document=self._documents[id(instance.document)],
            start=start,
            end=end,
            satellites=tuple(map(move, instance.satellites)),
            context=instance.context and move(instance.context),
        )


def _moved_document(document: Document, text: str, move: Callable[[Span], Span]) -> Document:
    spans = [move(span) for span in document.tokens or ()]
    kept = [token for token, (start, end) in enumerate(spans) if start < end]
    return replace(
        document,
        text=text,
        tokens=document.tokens and tuple(spans[token] for token in kept),
        tags=document.tags and tuple(document.tags[token] for token in kept),
        lemmas=document.lemmas and tuple(normalised(document.lemmas[token]) for token in kept),
        sentences=document.sentences and tuple(move((at, at))[0] for at in document.sentences),
        paragraphs=document.paragraphs and tuple(move((at, at))[0] for at in document.paragraphs),
    )


def normal_corpus(corpus: Corpus) -> Corpus:
    """The same instances in normalised text, which is what features read."""
    texts = {instance.document.text for instance in corpus if not instance.document.text.isascii()}
    odd = {text: NormalText(text) for text in texts if normalised(text) != text}
    if not odd:
        return corpus
    return Corpus(odd[i.document.text].normal(i) if i.document.text in odd else i for i in corpus)
