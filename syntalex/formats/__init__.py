"""Readers and writers, one file per format."""

from syntalex.formats.answer_files import read_answers, read_sense_map
from syntalex.formats.reading import read, read_key, stream

__all__ = ["read", "read_answers", "read_key", "read_sense_map", "stream"]
