"""The language of data that names none."""

import re

from syntalex.words.dictionary import lemmas
from syntalex.words.language import DEFAULT_LANGUAGE

_ENGLISH_WORDS = "the of and to with that is was for it this are be at by from he she you"
# Running English has over 20% of them, clipped notes about 10%, and other languages under 3%.
_LEAST_ENGLISH_SHARE = 0.05
_FEWEST_WORDS = 30
_LEAST_KNOWN_SHARE = 0.6


def guessed_language(text: str) -> str | None:
    """English, unless the text is plainly another language. None if it is like no language."""
    words, english = re.findall(r"\w+", text), set(_ENGLISH_WORDS.split())
    is_latin = len(text.encode()) < 1.5 * len(text)
    share = sum(word.lower() in english for word in words) / max(len(words), 1)
    if len(words if is_latin else text) < _FEWEST_WORDS or share >= _LEAST_ENGLISH_SHARE:
        return DEFAULT_LANGUAGE
    import py3langid

    guess = str(py3langid.classify(text)[0]).replace("no", "nb")
    # Codes and jargon get a guess too, so a dictionary must agree.
    listed = lemmas(guess) or {}
    known = sum(listed.get(word) is not None or word.lower() in listed for word in words)
    return guess if not is_latin or known >= _LEAST_KNOWN_SHARE * len(words) else None
