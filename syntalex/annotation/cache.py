"""Annotations on disk, by content and annotator. The cache only ever saves time."""

import os
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from xxhash import xxh3_64_digest, xxh3_128_digest

from syntalex.core.errors import ConfigError, log
from syntalex.core.parallel import chunked

DEFAULT_LIMIT_MB = 4096
_KEYS_PER_QUERY = 500
_CHECKSUM_BYTES = 8
_SECONDS_TO_WAIT_FOR_A_WRITER = 5


def cache_file() -> Path:
    import platformdirs

    chosen = os.environ.get("SYNTALEX_CACHE")
    folder = Path(chosen) if chosen else platformdirs.user_cache_path("syntalex") / "annotations"
    return folder / "annotations.sqlite"


def cache_limit() -> int:
    """The size in bytes past which the oldest entries go."""
    megabytes = os.environ.get("SYNTALEX_CACHE_MB") or str(DEFAULT_LIMIT_MB)
    if not megabytes.isdecimal():
        raise ConfigError(f"SYNTALEX_CACHE_MB must be a whole number, not {megabytes!r}")
    return int(megabytes) * 2**20


def clear_cache() -> None:
    for suffix in ("", "-journal"):
        Path(f"{cache_file()}{suffix}").unlink(missing_ok=True)


def cache_key(annotator: str, content: str) -> bytes:
    return xxh3_128_digest(f"{annotator}\0{content}".encode())


class Cache:
    """Bytes by key. Any fault turns it off for the rest of the run, with one note."""

    def __init__(self, enabled: bool = True) -> None:
        self.is_enabled = self._reads = self._writes = enabled
        # Two things stay in memory. A tagger asks for the last analyses twice, to find targets and
        # to answer; and each batch and each fold asks for the same definitions' vectors.
        self.recent: dict[bytes, Any] = {}
        self.definitions: dict[Any, dict[str, Any]] = {}

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        """The entries that are present and whole."""
        found: dict[bytes, bytes] = {}

        def read(database: sqlite3.Connection) -> None:
            for chunk in chunked(keys, _KEYS_PER_QUERY):
                marks = ",".join("?" * len(chunk))
                query = f"SELECT key, CAST(value AS BLOB) FROM entries WHERE key IN ({marks})"
                for key, stored in database.execute(query, chunk):
                    checksum, value = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
                    if checksum == xxh3_64_digest(key + value):
                        found[key] = value

        if self._reads:
            self._reads = self._attempt(read)
        return found

    def put(self, entries: Mapping[bytes, bytes]) -> None:
        def write(database: sqlite3.Connection) -> None:
            rows = ((key, xxh3_64_digest(key + value) + value) for key, value in entries.items())
            database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?)", rows)
            _evict(database, cache_limit())

        if self._reads and self._writes:
            self._writes = self._attempt(write)

    def _attempt(self, action: Callable[[sqlite3.Connection], None]) -> bool:
        path = cache_file()
        try:
            # Entries are made from the user's text, so they are for that user alone.
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)
            with closing(sqlite3.connect(path, _SECONDS_TO_WAIT_FOR_A_WRITER)) as database:
                # Checksums guard each entry, so there is no need to wait for the disk.
                database.execute("PRAGMA synchronous = OFF")
                database.execute("CREATE TABLE IF NOT EXISTS entries (key BLOB UNIQUE, value BLOB)")
                with database:
                    action(database)
        except (sqlite3.Error, OSError, TypeError, UnicodeError) as error:
            log.warning(f"Going on without the annotation cache {path} ({error})")
            if not isinstance(error, sqlite3.OperationalError | OSError):
                with suppress(OSError):
                    clear_cache()
            return False
        return True


def _evict(database: sqlite3.Connection, limit: int) -> None:
    used = "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size"  # noqa: E501
    oldest_tenth = """
        DELETE FROM entries WHERE rowid <=
            ((SELECT min(rowid) FROM entries) * 9 + (SELECT max(rowid) FROM entries)) / 10
    """
    while database.execute(used).fetchone()[0] > limit and database.execute(oldest_tenth).rowcount:
        pass
