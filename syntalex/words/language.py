"""Language names as corpora write them, and the codes that we use."""

import re
from contextlib import suppress
from functools import lru_cache

from syntalex.core.errors import ConfigError

DEFAULT_LANGUAGE = "en"
# As Senseval's files write them, and as spaCy calls Norwegian.
_OWN_CODES = {"english": "en", "sp": "es", "norwegian": "nb"}


@lru_cache(256)
def language_code(name: str | None) -> str | None:
    """The ISO 639 code for ``English``, ``en-GB`` or ``spa``. Other names are only lower-cased."""
    if name is None or not name.strip():
        return None
    code = re.split(r"[-_ ]", name.strip().lower())[0]
    if not re.fullmatch("[a-z]{2,30}", code):
        raise ConfigError(f"{name!r:.60} is not a language; give a code such as en or es")
    if len(code := _OWN_CODES.get(code, code)) > 2:
        import langcodes

        with suppress(LookupError):
            return (langcodes.get(code) if len(code) == 3 else langcodes.find(code)).language
    return code


def known_language(name: str | None) -> str | None:
    """`language_code` for what a user typed, which must be a language."""
    if (code := language_code(name)) not in (None, "en", "xx"):
        import langcodes

        if len(code or "") > 3 or not langcodes.tag_is_valid(code or ""):
            raise ConfigError(f"there is no language {name!r:.60}; give a code such as en or es")
    return code
