"""Where words occur in a text, and which words a marked form may be."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import islice, product
from typing import NamedTuple

from syntalex.core.corpus import Span
from syntalex.words.capitals import case_fits, is_ordinary, is_shouted
from syntalex.words.dictionary import listed_lemma
from syntalex.words.inflection import Base, Inflections, resembles
from syntalex.words.names import Word
from syntalex.words.spelling import NormalText, plain
from syntalex.words.tokens import MARKS, UNSPACED, is_unspaced, tokeniser

#: What people take into a mark by accident, as in ``[bank.]``.
PUNCTUATION = ".,;:!?¿¡()\"'“”‘’«»*_"

_LETTER = rf"(?:[^\W\d_²³¹\u2070-\u209f{UNSPACED}]++|[{MARKS}]++)"
# A run of letters, a run of digits, or a sign. What joins the parts of a phrase is none of them.
_ATOM = re.compile(rf"{_LETTER}++|\d++|[^\s_–-]")
# What lies between spaces, or in a script that has none, one character.
_CHUNK = re.compile(rf"[^\s{UNSPACED}]++|\S")
_BROKEN_WORD = re.compile(rf"(?<!\w)({_LETTER}++)-\r?\n[^\S\n]*+({_LETTER}++)")
_ADDRESS = re.compile(
    r"""(?<![\w.+@-])(?:
        _*+(?:[a-z]{2,9}://|www\.|mailto:)[^\s<>"]*+ | [\w.+-]*+@[\w.-]++
      | [\w-]++(?:\.[\w-]++){0,9}?\.(?-i:com|org|net|edu|gov|io|co\.[a-z]{2}|[a-z]{2}(?=/))\b
        (?:/[^\s<>"]*+)?
      | (?:[a-z]\.){2,9}+
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_ADDRESS_SIGN = re.compile(r"@|\.\w|://")
_TOKEN_PARTS = re.compile(r"\d++(?=[^\W\d_]{1,3}\Z)(?!st|nd|rd|th|s\Z)|[^_]++(?:_++[^_]++)*+|_++")
# What makes a span part of something else: R&D, °C, C++, H2O, bank_id, and the halves of "won't".
_GLUED_BEFORE = re.compile(r"(?:[^\W_]_+|°|[^\W\d_]\d+|\b[A-Z]{1,3}&(?:amp;)?)\Z")
_GLUED_AFTER = re.compile(
    r"_+[^\W_]|\d|(?:\+\+|#)(?!\w)|&(?:amp;)?[A-Z]{1,3}s?\b|(?<=[nN])['’][tT]\b"
)
_CLITIC = re.compile(r"(?<=\w['’])(?:s|t|d|m|re|ve|ll)\b", re.IGNORECASE)
_MOST_REMEMBERED = 2**15
_MOST_READINGS = 256
_LONGEST_FORM = 200
_LOOK_BEHIND = 12
_SHORT_NAME = 3


class Fit(IntEnum):
    """How well a form fits a word, from the best."""

    WRITTEN = 0
    RECASED = 1
    INFLECTED = 2
    #: It is mostly another word, so a tagger must confirm the lemma.
    POSSIBLE = 3
    #: Its letter case makes it another word, unless a row names this one.
    MISCASED = 4


class Match(NamedTuple):
    word: Word
    fit: Fit


class _Spelling(NamedTuple):
    text: str
    word: Word
    seen: int
    inflects: bool
    is_proper: bool


class WordFinder:
    """Some words with their spellings. `irregular` is that of `Inflections`."""

    def __init__(
        self, language: str, irregular: Callable[[], Mapping[str, Sequence[str]]] | None = dict
    ) -> None:
        self._language, self._inflections = language, Inflections(language, irregular)
        self._spellings: dict[str, list[_Spelling]] = {}
        # By a spelling's first atom, how many atoms it may have.
        self._lengths: dict[str, set[int]] = {}
        self._lengths_from = lru_cache(_MOST_REMEMBERED)(self._find_lengths)
        self._may_start = lru_cache(_MOST_REMEMBERED)(self._chunk_may_start)
        self.matches = lru_cache(_MOST_REMEMBERED)(self._matches)

    def add(self, word: Word, seen: Mapping[str, int], spellings: Iterable[str] = ()) -> None:
        """Know a word by its lemma, the forms `seen` as its targets, and other `spellings`."""
        lemma = plain(word.lemma)
        # A name such as "term 17" is no form of its word.
        has_lemma = not seen or word.pos is not None or any(self._is_form(f, lemma) for f in seen)
        # "May" is not "may", unless the training data says so.
        is_short = len(lemma) <= _SHORT_NAME and not word.pos
        is_proper = is_short and bool(seen) and all(f[:1].isupper() for f in (lemma, *seen))
        lemmas = [*([lemma] if has_lemma else []), *spellings]
        entries = [(form, count, not has_lemma) for form, count in seen.items()]
        for form, count, inflects in (*entries, *((form, 0, True) for form in lemmas)):
            spelling = _Spelling(plain(form), word, count, inflects, is_proper)
            self._spellings.setdefault(_key(spelling.text), []).append(spelling)
            if atoms := _ATOM.findall(spelling.text):
                self._lengths.setdefault(_key(atoms[0]), set()).add(len(atoms))
            for part in spelling.text.lower().split(" ") if inflects else ():
                self._inflections.add(part)
        self._lengths_from.cache_clear()
        self._may_start.cache_clear()
        self.matches.cache_clear()

    def _is_form(self, form: str, lemma: str) -> bool:
        return resembles(form, lemma) or (
            (listed_lemma(plain(form).lower(), self._language) or "").lower() == lemma.lower()
        )

    def _matches(self, form: str, shouted: bool = False, inflected: bool = True) -> list[Match]:
        """The words that a form may be, the likeliest first."""
        written = plain(_BROKEN_WORD.sub(r"\1\2", form) if self._is_broken(form) else form)
        parts = written.lower().split(" ")
        bases = [[Base(p), *(self._inflections.bases(p) if inflected else ())] for p in parts]
        ranked = []
        for number, reading in enumerate(islice(product(*bases), _MOST_READINGS)):
            for spelling in self._spellings.get(_key(" ".join(b.lemma for b in reading)), ()):
                fit = self._inflected_fit(spelling, reading) if number else Fit.RECASED
                if spelling.text == written:
                    fit = Fit.WRITTEN
                elif fit is not None and not self._case_fits(written, spelling, shouted):
                    fit = Fit.MISCASED
                if fit is not None:
                    ranked.append((fit, -spelling.seen, spelling.word.name, spelling.word))
        best: dict[str, Match] = {}
        for fit, _, name, word in sorted(ranked, key=lambda rank: rank[:3]):
            best.setdefault(name, Match(word, fit))
        return list(best.values())

    def _inflected_fit(self, spelling: _Spelling, reading: Sequence[Base]) -> Fit | None:
        pos = spelling.word.pos or ""
        if not spelling.inflects or any(pos not in (b.parts_of_speech or pos) for b in reading):
            return None
        if all(base.is_sure for base in reading):
            return Fit.INFLECTED
        return Fit.POSSIBLE if pos else None

    def _case_fits(self, written: str, spelling: _Spelling, shouted: bool) -> bool:
        if spelling.is_proper and written.islower() and is_ordinary(written, self._language):
            return False
        return case_fits(written, spelling.text, self._language, shouted)

    def _is_broken(self, form: str) -> bool:
        """Whether a hyphen at a line's end cuts one word, rather than joins two."""
        if not (halves := "\n" in form and _BROKEN_WORD.fullmatch(form)):
            return False
        whole = (halves[1] + halves[2]).casefold()
        is_known = whole in self._spellings or is_ordinary(whole, self._language)
        return is_known and plain(form).casefold() not in self._spellings

    def marked(self, text: str, span: Span, inflected: bool = True) -> list[Match]:
        """The words that a marked span may be. It may have taken in punctuation or an "'s"."""
        form, shouted = text[span[0] : span[1]], is_shouted(text, *span)
        bare = re.sub("['’][sS]$", "", form.strip(PUNCTUATION))
        for spelled in dict.fromkeys(
            filter(None, (form, bare)) if len(form) < _LONGEST_FORM else ()
        ):
            if found := usable(self.matches(spelled, shouted, inflected)):
                return found
        return []

    def find(self, text: str) -> Iterator[tuple[Span, list[Match]]]:
        """Each span of a normalised text that may be a word, by start and then from the longest."""
        edges, may_start, done = Edges(text), self._may_start, 0
        for chunk in [chunk for chunk in _CHUNK.finditer(text) if may_start(chunk[0])]:
            for start, done in self._atoms(text, max(chunk.start(), done), chunk.end()):  # noqa: B020
                lengths = self._lengths_from(text[start:done])
                atoms = list(islice(self._atoms(text, start, len(text)), max(lengths, default=0)))
                for span in [(start, atoms[n - 1][1]) for n in lengths if n <= len(atoms)]:
                    found = self.matches(text[start : span[1]], is_shouted(text, *span))
                    if found and edges.stands_alone(span):
                        yield span, found

    def _atoms(self, text: str, start: int, end: int) -> Iterator[Span]:
        """Those that start in a span. A word that a line's end breaks is one."""
        while atom := _ATOM.search(text, start, end):
            broken = text.startswith("-", atom.end()) and _BROKEN_WORD.match(text, atom.start())
            start = broken.end() if broken and self._is_broken(broken[0]) else atom.end()
            yield atom.start(), start

    def _chunk_may_start(self, chunk: str) -> bool:
        return chunk.endswith("-") or any(map(self._lengths_from, _ATOM.findall(chunk)))

    def _find_lengths(self, atom: str) -> list[int]:
        form = plain(_BROKEN_WORD.sub(r"\1\2", atom) if "\n" in atom else atom).lower()
        firsts = form, *(base.lemma for base in self._inflections.bases(form))
        lengths = {n for first in firsts for n in self._lengths.get(_key(first), ())}
        return sorted(lengths, reverse=True)


def _key(text: str) -> str:
    """Turkish has a dotless i, whose capital is I."""
    return text.casefold().replace("ı", "i")


def usable(matches: Iterable[Match]) -> list[Match]:
    return [match for match in matches if match.fit < Fit.MISCASED]


class Edges:
    """Tells a word from a piece of something else in one text."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _addresses(self) -> list[Span]:
        found = _ADDRESS.finditer(self._text) if _ADDRESS_SIGN.search(self._text) else ()
        return [(-1, -1), *(address.span() for address in found)]

    def stands_alone(self, span: Span) -> bool:
        text, (start, end) = self._text, span
        before = text[start - 1 : start].strip()
        if before and not is_unspaced(text, start):
            if _GLUED_BEFORE.search(text, max(start - _LOOK_BEHIND, 0), start):
                return False
            # A unit may follow its number, but "ASP.NET" holds no ".NET".
            if before.isalpha() and not is_unspaced(before):
                return False
            if _CLITIC.fullmatch(text, start, end):
                return False
        if _GLUED_AFTER.match(text, end) and not is_unspaced(text, end - 1):
            return False
        first, last = self._addresses[bisect_right(self._addresses, (start, len(text))) - 1]
        return last <= start or (first == start and len(text[end:last].strip(".")) == 0)


def word_tokens(text: str) -> tuple[Span, ...]:
    """English tokens, with units and underscores apart, and a word that a line breaks whole."""
    broken = [w.span() for w in _BROKEN_WORD.finditer(text) if is_ordinary(w[1] + w[2], "en")]
    inside = {offset for span in broken for offset in range(*span)}
    spans = (span for span in tokeniser("en").spans(text) if span[0] not in inside)
    parts = (part.span() for span in spans for part in _TOKEN_PARTS.finditer(text, *span))
    return tuple(sorted([*parts, *broken]))


def occurrences(word: str, text: str, language: str, spellings: tuple[str, ...] = ()) -> list[Span]:
    """Where a text that is said to hold a word has it: the spans that fit it best."""
    normal = NormalText(text)
    for finder in _finders(word, language, spellings):
        found = [(matches[0].fit, span) for span, matches in finder.find(normal.text)]
        best = min(found, default=(None,))[0]
        if spans := [span for fit, span in found if fit == best]:
            apart = [s for s, t in zip(spans, [(0, 0), *spans], strict=False) if s[0] >= t[1]]
            return list(map(normal.original_span, apart))
    return []


@lru_cache(4096)
def _finders(name: str, language: str, spellings: tuple[str, ...]) -> list[WordFinder]:
    """The first needs no dictionary where the word stands as it is written."""
    finders = [WordFinder(language, None), WordFinder(language)]
    for finder in finders:
        for targets in ((), None):
            finder.add(Word.named(name[:_LONGEST_FORM], targets), {}, spellings)
    return finders


def without_punctuation(text: str, span: Span) -> Span:
    form = text[span[0] : span[1]]
    return span[1] - len(form.lstrip(PUNCTUATION)), span[0] + len(form.rstrip(PUNCTUATION))
