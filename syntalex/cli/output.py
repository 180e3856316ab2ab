"""Where results go: a file that is replaced only when complete, or standard output."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO

from syntalex.core.escaping import printable
from syntalex.core.files import text_file


class _Terminal(io.StringIO):
    def write(self, text: str) -> int:
        return sys.stdout.write(printable(text.replace("\r\n", "\n")))


@contextmanager
def output_stream(path: str | None, line_by_line: bool = False) -> Iterator[IO[str]]:
    """A text stream to `path`, or to standard output for None and ``-``."""
    if path not in (None, "-"):
        with text_file(str(path)) as stream:
            yield stream
    elif sys.stdout.isatty():
        yield _Terminal()
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="", line_buffering=line_by_line)
        yield sys.stdout


def write_lines(lines: Iterable[str], path: str | None = None) -> None:
    with output_stream(path) as stream:
        for line in lines:
            stream.write(line)
