"""Language names as corpora write them, and the codes that we use."""

import re

from syntalex.core.errors import ConfigError

DEFAULT_LANGUAGE = "en"

_CODES = {
    "arabic": "ar", "basque": "eu", "catalan": "ca", "chinese": "zh", "czech": "cs",
    "danish": "da", "dutch": "nl", "eng": "en", "english": "en", "estonian": "et",
    "finnish": "fi", "french": "fr", "german": "de", "greek": "el", "hindi": "hi",
    "italian": "it", "japanese": "ja", "korean": "ko", "norwegian": "nb", "polish": "pl",
    "portuguese": "pt", "romanian": "ro", "russian": "ru", "sp": "es", "spa": "es",
    "spanish": "es", "swedish": "sv", "turkish": "tr", "ukrainian": "uk",
}  # fmt: skip


def language_code(name: str | None) -> str | None:
    """The ISO 639 code for ``English``, ``en-GB`` or ``sp``. Other names are only lower-cased."""
    if name is None or not name.strip():
        return None
    code = re.split(r"[-_ ]", name.strip().lower())[0]
    if not re.fullmatch("[a-z]{2,30}", code):
        raise ConfigError(f"{name!r:.60} is not a language; give a code such as en or es")
    return _CODES.get(code, code)
