"""Character entities: HTML's, and those of the British National Corpus."""

import html
import re
from html.entities import html5

_GREEK_NAMES = "a b g d e z ee th i k l m n x o p r s t u ph kh ps oh"
_GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξοπρστυφχψω", strict=True))
_BNC = {
    **{"bquo": "“", "equo": "”", "rehy": "-", "ins": "″", "ft": "′"},
    **{"shilling": "/-", "formula": "formula"},
    **{f"{name}gr": letter for name, letter in _GREEK.items()},
    **{f"{name.upper()}gr": letter.upper() for name, letter in _GREEK.items()},
}
# Tokenising left a space before some semicolons.
_ENTITY = re.compile(r"&(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31}) ?;")


def entity_text(name: str) -> str | None:
    """The text that an entity stands for, or None if we do not know it."""
    if name.startswith("#"):
        return html.unescape(f"&{name};")
    if fraction := re.fullmatch("frac([0-9])([0-9]+)", name):
        return html5.get(f"{name};", f"{fraction[1]}/{fraction[2]}")
    return _BNC.get(name) or html5.get(f"{name};")


def decode_entities(text: str) -> str:
    """Replace known entities. A bare ``&`` and a DTD's own entities stay as they are written."""
    if "&" not in text:
        return text
    return _ENTITY.sub(lambda match: entity_text(match[1]) or match[0], text)
