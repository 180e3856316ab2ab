"""The errors that a user can cause, and the channel for notes that are not errors."""

import logging
from collections.abc import Iterable
from itertools import islice

# Warnings reach stderr even where logging was never set up; the command also shows info.
log = logging.getLogger("syntalex")


class SyntalexError(ValueError):
    """A mistake that the user can fix. The message names the place and the fix."""


class DataError(SyntalexError):
    """A corpus, key or answer file cannot be used as it is."""


class ConfigError(SyntalexError):
    """A system, setting or option is not valid."""


class ModelFileError(SyntalexError):
    """A model file is damaged, or is not one."""


class ResourceError(SyntalexError):
    """A pipeline, encoder, data set or optional package is not available."""


def described(error: Exception) -> str:
    """An error as the user should read it."""
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}" if error.filename else str(error)
    return str(error) if isinstance(error, ValueError) else repr(error)


def examples(values: Iterable[object], most: int = 3) -> str:
    """Quote the first few values for a message."""
    shown = [_quoted(value) for value in islice(values, most + 1)]
    return ", ".join([*shown[:most], "..."] if len(shown) > most else shown)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _quoted(value: object) -> str:
    """A long place keeps its end, which has the line."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:20]}…{text[-39:]}"
