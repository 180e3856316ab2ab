"""What a table of senses says: definitions, examples and other spellings."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from syntalex.words.expansions import expansion_of
from syntalex.words.spelling import plain, tidy

#: Each sense's columns, by its word (or nothing, for any word) and its name.
SenseTable = dict[tuple[str, str], dict[str, str]]

GLOSSARY_ROLES = DEFINITION, EXAMPLE, FORMS = "definition", "example", "forms"
_EXPANSIONS = ("expansion", "longform", "fullform")
_ROLES = {
    **dict.fromkeys(("definition", "description", "gloss", "glosse", "meaning"), DEFINITION),
    **dict.fromkeys(_EXPANSIONS, DEFINITION),
    "example": EXAMPLE,
    "examplesentence": EXAMPLE,
}
_WORDS = re.compile(r"[^\W\d_]{2,}")
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
_QUOTES_START = re.compile(r'[;.]\s+["“]')
# What stands for a definition that nobody wrote.
_FILLER = re.compile(
    "senses?|meanings?|definitions?|labels?|class|none|tbd|todo|na|the|of|no|number|word"
    "|one|two|three|four|five|first|second|third|fourth|fifth"
)


class WordNetSenses(SenseTable):
    """Stands for all of WordNet 3.0, which is too large to list."""


@lru_cache(1024)
def role_of(column: str) -> str | None:
    """A heading may be a plural, or have a number, as in "Example 2"."""
    name = _letters(column)
    return FORMS if name == FORMS else _ROLES.get(name) or _ROLES.get(name.removesuffix("s"))


def names_senses(column: str) -> bool:
    """Whether a column of definitions holds expansions, which make the better names."""
    return _letters(column).removesuffix("s") in _EXPANSIONS


def _letters(column: str) -> str:
    return re.sub(r"[\W\d_]", "", column).casefold()


def listed(columns: Mapping[str, str], role: str) -> Iterator[str]:
    """A sense's forms or examples, which ``|`` or a line's end parts."""
    cells = (text for name, text in columns.items() if role_of(name) == role)
    return filter(None, (tidy(part) for text in cells for part in re.split(r"[|\n]", text)))


def quoted_sentences(definition: str, shortest: int = 3) -> list[str]:
    """Dictionaries put their examples in a definition, in quotes. `shortest` counts words."""
    return [text for text in _QUOTED.findall(definition) if len(text.split()) >= shortest]


def before_quotes(definition: str) -> str:
    """A definition without the examples that follow it."""
    return _QUOTES_START.split(definition, 1)[0]


def defines(table: SenseTable) -> bool:
    return any(
        role_of(name) in (DEFINITION, EXAMPLE) for columns in table.values() for name in columns
    )


def definition_of(lemma: str, sense: str, columns: Mapping[str, str]) -> str:
    """What is matched with a context: the sense's name, if that is words, and its definitions."""
    texts = [tidy(text) for name, text in columns.items() if role_of(name) == DEFINITION]
    # Beside a definition, an identifier such as "bass_(fish)" only adds noise.
    is_code = "%" in sense or ("_" in sense and any(_says_something(t, lemma) for t in texts))
    name = tidy(sense.replace("_", " "))
    name = "" if is_code and not (lemma.isupper() and expansion_of(lemma, name)) else name
    if not any(plain(name).casefold() in plain(text).casefold() for text in texts):
        texts.insert(0, name)
    return ": ".join(text for text in texts if _says_something(text, lemma))


def _says_something(text: str, lemma: str) -> bool:
    words = _WORDS.findall(text.casefold())
    return any(word != lemma.casefold() and not _FILLER.fullmatch(word) for word in words)
