"""Stop words."""

from functools import cache

# Articles, conjunctions, the commonest prepositions and forms of "be". Particles such as "up" and
# "off", and pronouns, stay out of the list: they tell senses apart.
_ENGLISH = """
    a an the and or but nor if because although though while whether than that
    of to in for with at by from as is are was were be been being am 's
"""


@cache
def stop_words(language: str) -> frozenset[str]:
    """Our short English list, spaCy's list for another language, or none."""
    if language == "en":
        return frozenset(_ENGLISH.split())
    from importlib import import_module

    try:
        return frozenset(import_module(f"spacy.lang.{language}.stop_words").STOP_WORDS)
    except ImportError:
        return frozenset()
