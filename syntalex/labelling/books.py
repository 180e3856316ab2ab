"""Files of JSON lines that several processes may change, and that a crash leaves whole."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from syntalex.core.corpus import Instance
from syntalex.core.errors import log
from syntalex.core.files import atomic_write
from syntalex.formats.answers.records import json_line


class Line(NamedTuple):
    """What a line holds, and the occurrence that it is about, if any."""

    record: Mapping[str, Any]
    instance: Instance | None = None


#: The new line under each key, or None to remove it.
Changes = dict[str, Line | None]


class Book:
    """Lines by key, in the file's order. The caller holds the lock that all writers share.

    Args:
        path: The file, which need not exist yet; or None to keep the lines in memory alone.
        read: Gives a file's keys and lines.
    """

    def __init__(
        self, path: Path | None, read: Callable[[Path], Iterable[tuple[str, Line]]]
    ) -> None:
        self.path, self._read = path, read
        self.lines: dict[str, Line] = {}
        self._seen: tuple[int, ...] = ()
        # Another's file may be an array or in UTF-16, so it is rewritten before it is added to.
        self._is_ours = False

    def refresh(self) -> bool:
        """Read the file if it has changed, and say whether it had."""
        if self.path is None or _signature(self.path) == self._seen:
            return False
        lines: dict[str, Line] = {}
        if self.path.exists() and _without_torn_line(self.path).strip():
            for number, (key, line) in enumerate(self._read(self.path)):
                lines[f"{number}-{key}" if key in lines else key] = line
        self.lines, self._seen, self._is_ours = lines, _signature(self.path), False
        return True

    def change(self, changes: Changes) -> Changes:
        """Write the changes through to the disk, or raise and keep none. Gives their reverse."""
        before = {key: self.lines.get(key) for key in changes}
        if changes == before:
            return {}
        lines = {key: line for key, line in (self.lines | changes).items() if line}
        if self.path:
            if self._is_ours and not any(before.values()):
                _append(self.path, _encoded(filter(None, changes.values())))
            else:
                with atomic_write(self.path, "wb") as file:
                    file.write(_encoded(lines.values()))
            self._seen, self._is_ours = _signature(self.path), True
        self.lines = lines
        return before


def _signature(path: Path) -> tuple[int, ...]:
    with suppress(FileNotFoundError):
        status = path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns
    return ()


def _encoded(lines: Iterable[Line]) -> bytes:
    return "".join(json_line(line.record) for line in lines).encode()


def _append(path: Path, content: bytes) -> None:
    size = path.stat().st_size
    try:
        with open(path, "ab") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        os.truncate(path, size)
        raise


def _without_torn_line(path: Path) -> bytes:
    """Cut off what a writer was killed in the middle of, which it had not yet called saved."""
    whole, _, last = (content := path.read_bytes()).rpartition(b"\n")
    is_ours = last and b'{"id": '.startswith(last[:7]) and whole.endswith(b"}")
    if is_ours and not last.rstrip().endswith(b"}"):
        log.warning(f"Removed the unfinished last line of {path}: {last.decode(errors='replace')}")
        os.truncate(path, len(whole) + 1)
        return whole
    return content
