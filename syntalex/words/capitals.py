"""When letter case makes another word: *LEAD* is *lead*, but *AIDS* is not *aids*."""

import re

from syntalex.words.dictionary import listed_lemma

#: Up to this many capitals, amid lower case, are an abbreviation whatever they spell.
_SHORT = 3
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_NEAR = 40


def is_shouted(text: str, start: int, end: int) -> bool:
    """Whether a span is in capitals because the words around it, on its line, are too."""
    if not text[start:end].isupper():
        return False
    before = _LETTERS.findall(text[max(start - _NEAR, 0) : start].rpartition("\n")[2])[-2:]
    after = _LETTERS.findall(text[end : end + _NEAR].partition("\n")[0])[:2]
    capitals = sum(map(str.isupper, before + after))
    return capitals == len(before + after) > 0


def is_stressed(form: str, language: str) -> bool:
    """Whether a form in capitals is just an ordinary word, as *BANK* is and *AIDS* is not."""
    return form.isupper() and not _is_abbreviation(form, language) and is_ordinary(form, language)


def is_ordinary(form: str, language: str) -> bool:
    """Whether the dictionary has a form as a word in lower case."""
    return (listed_lemma(form.lower(), language) or "").islower()


def case_fits(form: str, spelling: str, language: str, shouted: bool = False) -> bool:
    """Whether a plain form's letter case lets it be a plain spelling, or an inflection of it."""
    parts = spelling.split(" ")
    acronyms = [part[1:] != part[1:].lower() for part in parts]
    if not any(acronyms) and not (spelling.isupper() and _letters(spelling) == 1):
        return shouted or not _is_abbreviation(form, language)
    has_signs = not "".join(parts).isalpha()
    for written, part, is_acronym in zip(form.split(" "), parts, acronyms, strict=False):
        plurals = (f"{part}s", f"{part.upper()}S" if shouted else None)
        if written in (part, part.upper(), *plurals) or (len(parts) > 1 and not is_acronym):
            continue
        # ".Net" and "Covid" can be nothing else, where "Aids" and "ms" can.
        is_unique = has_signs or (len(part) > _SHORT and not is_ordinary(part, language))
        if written.casefold() != part.casefold() or not is_unique:
            return False
    return True


def _is_abbreviation(form: str, language: str) -> bool:
    singular = form.removesuffix("s") if len(form) > 2 else form
    if not singular.isupper():
        return False
    return _letters(singular) <= _SHORT or listed_lemma(singular, language) == singular


def _letters(form: str) -> int:
    return sum(map(str.isalpha, form))
