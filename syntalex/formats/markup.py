"""Tags in files that look like XML but often are not."""

import re
from collections.abc import Iterator

from syntalex.core.limits import MAX_RECORD_CHARACTERS
from syntalex.formats.entities import decode_entities
from syntalex.formats.source import Source

_VALUE = r"""(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++)"""
ATTRIBUTES = rf"(?:\s*+[\w:.-]++\s*+=\s*+{_VALUE})*+\s*+"
_ATTRIBUTE = re.compile(rf"(?<![\w:.-])([\w:.-]++)\s*+=\s*+({_VALUE})")
_DECLARED_ENCODING = re.compile(r"""\s*+<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)""")
_LONGEST_TAG = 2**16


def attributes(text: str) -> dict[str, str]:
    """A tag's attributes, by lower-cased name."""
    return {
        name.lower(): decode_entities(value[1:-1] if value[0] in "\"'" else value.rstrip("/"))
        for name, value in _ATTRIBUTE.findall(text)
    }


class Scanner:
    """Moves through a marked-up file of any size, holding only the part that it is in."""

    def __init__(self, source: Source) -> None:
        declaration = _DECLARED_ENCODING.match(source.opening)
        # A file whose declaration reads as ASCII is not UTF-16, whatever it declares.
        declared = declaration[1] if declaration and "16" not in declaration[1] else None
        self._source, self._chunks = source, source.chunks(declared)
        self._text, self._position = "", 0
        self._line, self._counted_to = 1, 0

    @property
    def line(self) -> int:
        self._line += self._text.count("\n", self._counted_to, self._position)
        self._counted_to = self._position
        return self._line

    def matches(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """Each match of `pattern`. The caller may `read_until` between them."""
        while True:
            if match := pattern.search(self._text, self._position):
                self._position = match.end()
                yield match
                continue
            self._position = max(self._position, len(self._text) - _LONGEST_TAG)
            if not self._read_more():
                return

    def read_until(self, end: re.Pattern[str], opened: str) -> str:
        """The text from here up to `end`, which closes what `opened` names."""
        while not (match := end.search(self._text, self._position)):
            if len(self._text) - self._position > MAX_RECORD_CHARACTERS:
                problem = f"{opened} is not closed within {MAX_RECORD_CHARACTERS:,} characters"
                raise self._source.error(problem, self.line)
            if not self._read_more():
                raise self._source.error(f"{opened} is not closed; is the file cut off?", self.line)
        content, self._position = self._text[self._position : match.start()], match.end()
        return content

    @property
    def rest(self) -> str:
        """What follows the last match, once there is none left."""
        return self._text[self._position :]

    def _read_more(self) -> bool:
        chunk = next(self._chunks, None)
        if chunk is None:
            return False
        self._line = self.line
        self._text, self._position, self._counted_to = self._text[self._position :] + chunk, 0, 0
        return True
