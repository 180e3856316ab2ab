"""Which forms a word has."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from syntalex.words.dictionary import language_of, lemmas, listed_lemma
from syntalex.words.spelling import plain

# English endings, each with what replaces it. The first of each line are WordNet's Morphy rules.
_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y "
    "oes:o ses:sis xes:xis lives:life eaves:eaf lves:lf",
    "v": "s: ies:y es: ed:e ed: ing:e ing: ied:y ying:ie",
    "a": "er:e est:e er: est: ier:y iest:y",
}
_RULES = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in _ENDINGS.items()}
_ANY_ENDING = tuple({ending for rules in _RULES.values() for ending, _ in rules})
_DOUBLED = {
    "v": re.compile(r"(.+([b-df-hj-np-tvz]))\2(?:ed|ing)"),
    "a": re.compile(r"(.+([b-df-hj-np-tvz]))\2(?:er|est)"),
}
# Elsewhere, a form is a stem with an ending. The loose bounds are for a tagger to confirm.
_SHORTEST_STEM, _MOST_CUT, _LONGEST_ENDING = 4, 2, 3
_LOOSE_STEM, _LOOSE_CUT, _LOOSE_ENDING = 2, 3, 5


def stripped(form: str, pos: str) -> list[str]:
    """What an English form may be a regular inflection of, as a noun, verb or adjective."""
    if form.endswith("ss"):
        return []
    rules = _RULES.get(pos, ())
    bases = [form.removesuffix(ending) + end for ending, end in rules if form.endswith(ending)]
    if pos in _DOUBLED and (doubled := _DOUBLED[pos].fullmatch(form)):
        bases.append(doubled[1])
    return [base for base in bases if len(base) > 1]


@lru_cache(2**14)
def resembles(form: str, lemma: str) -> bool:
    """Whether a form looks like a lemma's. It only checks what someone has already marked."""
    if form[:1].isascii() and lemma[:1].isascii() and form[:1].lower() != lemma[:1].lower():
        return False
    parts, wanted = (plain(text).casefold().split(" ") for text in (form, lemma))
    return len(parts) == len(wanted) and all(map(_part_resembles, parts, wanted))


def _part_resembles(form: str, lemma: str) -> bool:
    stem = lemma[:-1] if len(lemma) > _SHORTEST_STEM else lemma
    if form == lemma or (len(stem) >= _SHORTEST_STEM and form.startswith(stem) and form.isalpha()):
        return True
    return any(lemma in stripped(form, pos) for pos in _RULES)


class Base(NamedTuple):
    """A lemma of which a form may be an inflection.

    Attributes:
        parts_of_speech: The letters of those that take the form's ending; empty for any.
        is_sure: Otherwise the form is mostly another word, as *evening* and *left* are.
    """

    lemma: str
    parts_of_speech: str = ""
    is_sure: bool = True


class Inflections:
    """Finds which of some lemmas a form belongs to. All are single words in lower case.

    Args:
        language: The language code.
        irregular: Gives rarer lemmas than the dictionary's, by form. With None, English forms
            are regular ones alone, and the dictionary is opened only to check one.
    """

    def __init__(
        self, language: str, irregular: Callable[[], Mapping[str, Sequence[str]]] | None
    ) -> None:
        self._language, self._irregular = language, irregular
        self._lemmas: set[str] = set()
        self._stems: dict[str, list[str]] = {}

    def add(self, lemma: str) -> None:
        if lemma not in self._lemmas and language_of(lemma, self._language) != "en":
            for length in range(max(len(lemma) - _LOOSE_CUT, _LOOSE_STEM), len(lemma) + 1):
                self._stems.setdefault(lemma[:length], []).append(lemma)
        self._lemmas.add(lemma)

    def bases(self, form: str) -> list[Base]:
        language = language_of(form, self._language)
        found = self._english(form) if language == "en" else self._foreign(form, language)
        return [base for base in found if base.lemma != form and base.lemma in self._lemmas]

    def _english(self, form: str) -> Iterable[Base]:
        regular: dict[str, str] = {}
        for pos in _RULES if form.endswith(_ANY_ENDING) else ():
            for lemma in self._lemmas.intersection(stripped(form, pos)):
                regular[lemma] = regular.get(lemma, "") + ("ar" if pos == "a" else pos)
        # A pipeline's list of irregular forms is far quicker to ask than the dictionary.
        if not regular and (self._irregular is None or _lacks(self._irregular(), form)):
            return
        listed = (listed_lemma(form, "en") or "").lower()
        for lemma, parts in sorted(regular.items()):
            yield Base(lemma, parts, listed == lemma or _is_also(form, lemma, parts, listed))
        if self._irregular and listed not in regular:
            yield Base(listed)
        for lemma in self._irregular().get(form, ()) if self._irregular else ():
            yield Base(lemma, is_sure=False)

    def _foreign(self, form: str, language: str) -> Iterable[Base]:
        listed = listed_lemma(form, language) or listed_lemma(form.capitalize(), language)
        if listed:
            yield from map(Base, {listed.lower(), listed.casefold()})
        is_unlisted = not listed and lemmas(language) is not None
        for ending in range(min(_LOOSE_ENDING, len(form)) + 1):
            stem = form[: len(form) - ending]
            for lemma in self._stems.get(stem, ()):
                is_close = ending <= _LONGEST_ENDING and len(lemma) - len(stem) <= _MOST_CUT
                yield Base(lemma, "", is_unlisted and is_close and len(stem) >= _SHORTEST_STEM)


def _lacks(irregular: Mapping[str, Sequence[str]], form: str) -> bool:
    return bool(irregular) and form not in irregular


def _is_also(form: str, lemma: str, parts: str, listed: str) -> bool:
    """Whether a regular form is a lemma's although the dictionary does not say so."""
    if not listed:
        return "a" not in parts
    if listed == form or min(len(lemma), len(listed)) < 3:
        return False
    if "n" in parts:
        return True
    # "playing" is misfiled, and "played" shows it; "united" and "uniting" agree on "unite".
    stem = re.sub("(?:ed|ing)$", "", form)
    return lemma in (listed_lemma(stem + ending, "en") for ending in ("ed", "ing"))


class Morphology:
    """The same rules, with WordNet's lists for a dictionary.

    Args:
        words: The names of WordNet's words, such as ``art.n``.
        irregular: The base forms of irregular words, by names such as ``geese.n``.
    """

    def __init__(self, words: Container[str], irregular: Mapping[str, Sequence[str]]) -> None:
        self._words, self._irregular = words, irregular

    def bases(self, form: str, pos: str, is_inflected: bool = False) -> Iterator[str]:
        """The lemmas of which `form` is an inflection."""
        found = self._irregular.get(f"{form}.{pos}")
        if found is None:
            # Unless a tagger says so, "gas" and "yes" are no plurals.
            found = stripped(form, pos) if len(form) > 3 or is_inflected else []
        return (lemma for lemma in found if f"{lemma}.{pos}" in self._words)

    def stem(self, form: str) -> str:
        """One form for a noun or a verb and its inflections, for matching glosses."""
        return next(self.bases(form, "n"), None) or next(self.bases(form, "v"), form)
