"""Keeping users' text as text on a terminal."""

import re

# Control characters but tab and newline, the marks that reorder text, and stray surrogates.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with what a terminal would obey written as escapes."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)
