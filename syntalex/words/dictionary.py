"""simplemma's lists of forms, which tell an inflection from a word of its own."""

import unicodedata
from collections.abc import Mapping
from functools import cache

# Text that names no language counts as English, even in another script.
_LANGUAGE_OF_SCRIPT = {
    "CYRILLIC": "ru", "GREEK": "el", "ARABIC": "ar", "HEBREW": "he", "DEVANAGARI": "hi",
}  # fmt: skip


def language_of(form: str, language: str) -> str:
    if language != "en" or form[:1].isascii():
        return language
    return _LANGUAGE_OF_SCRIPT.get(unicodedata.name(form[0], "").partition(" ")[0], language)


@cache
def lemmas(language: str) -> Mapping[str, str] | None:
    """Each form's commonest lemma, or None if the language has no list."""
    from simplemma.strategies import StreamDictionaryFactory

    try:
        return StreamDictionaryFactory().get_dictionary(language)
    except ValueError:
        return None


def listed_lemma(form: str, language: str) -> str | None:
    """The lemma of a form in just this letter case."""
    listed = lemmas(language_of(form, language))
    return None if listed is None else listed.get(form)
