"""Finding a row's target in its text: by offsets, by a mark, or by its word."""

import re
from collections.abc import Callable
from functools import lru_cache

from syntalex.core.corpus import Span, split_word
from syntalex.core.errors import DataError, examples
from syntalex.formats.naming import PUNCTUATION

TAGGED = re.compile(r"<(head|e)>([^<>]*+)</\1>", re.IGNORECASE)
_BRACKETED = re.compile(r"\[([^\[\]]*+)\]")
ORDINARY = re.compile(r"[\W\d]*|sic|citation needed|edit", re.IGNORECASE)
#: From here on in Unicode, scripts put no spaces between words.
FIRST_UNSPACED_SCRIPT = "\u2e80"
_OFFSET = re.compile(r"([0-9]{1,9})(?:[.,]0*)?")
_REST_OF_WORD = re.compile(r"\w*")
_ENDING = "(?:s|es|ed|ing|er|est)"
_LONGEST_WORD = 200


def lemma_text(word: str) -> str:
    """A word's name as it would stand in a text: ``call up`` for ``call_up.v``."""
    return " ".join(split_word(word)[0].replace("_", " ").split()) or word


@lru_cache(maxsize=4096)
def _patterns(word: str) -> tuple[re.Pattern[str], ...]:
    """What finds a word, the strictest first: as written, in any case, and inflected."""
    tokens = lemma_text(word)[:_LONGEST_WORD].split() or [word]
    plain = r"[\s_]+".join(map(re.escape, tokens))
    first = tokens[0][0]
    capitalised = f"[{re.escape(first + first.upper()[0])}]{plain[len(re.escape(first)) :]}"
    inflected = r"[\s_-]+".join(map(_inflections, tokens))
    edge = "" if first >= FIRST_UNSPACED_SCRIPT else r"(?<!\w){}(?!\w)"
    return tuple(
        re.compile(edge.format(body) or body, flags)
        for body, flags in ((capitalised, 0), (plain, re.IGNORECASE), (inflected, re.IGNORECASE))
    )


def _inflections(token: str) -> str:
    whole, stem, last = re.escape(token), re.escape(token[:-1]), re.escape(token[-1])
    if len(token) < 3:
        return f"{whole}s?"
    changed = {"e": f"|{stem}{_ENDING}", "y": f"|{stem}i{_ENDING}"}.get(token[-1], "")
    return f"(?:{whole}(?:{last}?{_ENDING})?{changed})"


def occurrences(word: str, text: str) -> list[Span]:
    """Where a word stands in a text. Its inflections count only where it does not."""
    for pattern in _patterns(word):
        if found := [match.span() for match in pattern.finditer(text)]:
            return found
    return []


@lru_cache(maxsize=2**14)
def resembles(form: str, word: str) -> bool:
    """Whether a form looks like an inflection of a word."""
    lemma, folded = lemma_text(word).casefold(), form.casefold()
    if folded == lemma or _patterns(word)[-1].fullmatch(form):
        return True
    # Other languages have other endings, and may change the last letter.
    stem = lemma[:-1] if len(lemma) > 4 else lemma
    return len(stem) > 3 and folded.startswith(stem) and folded[len(stem) :].isalpha()


def find_mark(text: str, is_target: Callable[[str], bool] | None = None) -> tuple[str, Span] | None:
    """Find the marked target, and return the text without its marks and the target's span.

    Tags win over brackets, and the first of several tags is the target. Brackets are a mark
    only where `is_target` accepts what they hold; by default, any word but ``[sic]`` and
    the like. Returns None where nothing is marked.
    """
    if "<" in text and (tagged := TAGGED.search(text)):
        after = TAGGED.sub(r"\2", text[tagged.end() :])
        return _unmarked(text[: tagged.start()], tagged[2], after)
    accepts = is_target or (lambda inside: not ORDINARY.fullmatch(inside))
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


def by_mark(text: str, word: str, is_known: Callable[[str], bool] | None) -> tuple[str, Span]:
    """The text without its marks, and the target: marked, or else the word's one occurrence.

    Brackets around the word, or around what `is_known` accepts, are preferred to any others.
    """
    if marked := find_mark(text, (lambda form: resembles(form, word)) if word else is_known):
        return marked
    if word and (marked := find_mark(text, lambda form: resembles(form.strip(PUNCTUATION), word))):
        return marked[0], without_punctuation(*marked)
    found = occurrences(word, text) if word else []
    if len(found) > 1:
        raise DataError(
            f"{lemma_text(word)!r:.40} occurs {len(found)} times; put the target in [brackets], "
            "or give start and end"
        )
    if found:
        return text, found[0]
    if marked := find_mark(text):
        return marked
    if word:
        raise DataError(
            f"{lemma_text(word)!r:.40} is not in {text!r:.80}; put the target in [brackets]"
        )
    raise DataError(
        f"no target is marked in {text!r:.80}; put it in [brackets], add a word column or start "
        "and end columns, or give --word"
    )


def without_punctuation(text: str, span: Span) -> Span:
    form = text[span[0] : span[1]]
    return span[1] - len(form.lstrip(PUNCTUATION)), span[0] + len(form.rstrip(PUNCTUATION))


def by_offsets(text: str, start: str, end: str, unit: str, word: str, target: str) -> Span:
    """The span that a row's offsets give, once it is seen to hold the word.

    Args:
        text: The row's text.
        start: Its start cell.
        end: Its end cell, which may be empty.
        unit: ``characters`` or ``bytes``.
        word: Its word, if known.
        target: What the span must hold, if the row says.
    """
    first = _number(start)
    last = _number(end) if end else None
    in_bytes = unit == "bytes"
    span = _span(text, first, last, in_bytes)
    if span and _lands(text, span, word, target):
        return span
    padding = len(text) - len(text.lstrip())
    shifted = _span(text[padding:], first, last, in_bytes) if padding else None
    if shifted and _lands(text[padding:], shifted, word, target):
        return shifted[0] + padding, shifted[1] + padding
    other_unit = _span(text, first, last, not in_bytes)
    fix = "they count from 0, and end is just past the target"
    if other_unit and _lands(text, other_unit, word, target):
        fix = f"they fit with --offsets {'characters' if in_bytes else 'bytes'}"
    elif span and _is_whole(text, *span) and not target:
        fix = "if that form is right, repeat it in a column called target"
    found = f"give {text[span[0] : span[1]]!r:.40}" if span else "do not fit the text"
    wanted = f", not {target or lemma_text(word)!r:.40}" if span and (target or word) else ""
    raise DataError(f"the offsets {start}:{end} {found}{wanted}; {fix}")


def _number(cell: str) -> int:
    if not (match := _OFFSET.fullmatch(cell)):
        raise DataError(f"start and end must be whole numbers, not {cell!r:.40}")
    return int(match[1])


def _span(text: str, first: int, last: int | None, in_bytes: bool) -> Span | None:
    if in_bytes and not text.isascii():
        try:
            encoded = text.encode()
            if max(first, last or 0) > len(encoded):
                return None
            first, last = len(encoded[:first].decode()), last and len(encoded[:last].decode())
        except UnicodeError:
            return None
    if last is None and (rest := _REST_OF_WORD.match(text, first)):
        last = rest.end()
    return (first, last) if last and first < last <= len(text) else None


def _lands(text: str, span: Span, word: str, target: str) -> bool:
    form = text[span[0] : span[1]]
    if target and form.strip() == target:
        return True
    if target or form == word:
        return form == word
    if not _is_whole(text, *span):
        return bool(word) and form.casefold() == lemma_text(word).casefold()
    # A form unlike the word, such as "went", passes unless the word itself is there.
    return not word or resembles(form, word) or not occurrences(word, text)


def _is_whole(text: str, start: int, end: int) -> bool:
    if text[start].isspace() or text[end - 1].isspace():
        return False
    pairs = text[start - 1 : start + 1] if start else "", text[end - 1 : end + 1]
    return not any(len(p) == 2 and p.isalnum() and max(p) < FIRST_UNSPACED_SCRIPT for p in pairs)


def from_concordance(left: str, keyword: str, right: str) -> tuple[str, Span]:
    """A concordance line as one text, and its keyword's span."""
    left, keyword, right = left.strip(), keyword.strip(), right.strip()
    if not keyword:
        raise DataError("the keyword is empty")
    gap = " " if keyword[0] < FIRST_UNSPACED_SCRIPT else ""
    before = left + gap if left and left[-1] not in "([“‘" else left
    after = gap + right if right and right[0] not in ".,;:!?)]”’" else right
    return before + keyword + after, (len(before), len(before) + len(keyword))
