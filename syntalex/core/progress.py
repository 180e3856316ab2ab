"""Progress of long work. Silent unless the caller turns it on, as the command does."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from syntalex.core.errors import log

_QUIET_SECONDS = 1.0
_SECONDS_BETWEEN_LINES = 20.0
_shown: ContextVar[bool] = ContextVar("progress", default=False)


@contextmanager
def show_progress(shown: bool = True) -> Iterator[None]:
    """Show progress on stderr for the work inside the `with` block."""
    token = _shown.set(shown)
    try:
        yield
    finally:
        _shown.reset(token)


@contextmanager
def progress(description: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Give a function that counts finished units. Work nested inside shows nothing."""
    if not _shown.get():
        yield lambda units: None
        return
    meter = _Meter(description, total)
    try:
        with show_progress(False):
            yield meter.advance
    finally:
        meter.close()


class _Meter:
    def __init__(self, description: str, total: int | None) -> None:
        self._description, self._total, self._done = description, total, 0
        self._since = time.monotonic()
        self._update: Callable[[], None] | None = None
        self.close: Callable[[], None] = lambda: None

    def advance(self, units: int) -> None:
        self._done += units
        waited = time.monotonic() - self._since
        if self._update:
            self._update()
        elif waited > _QUIET_SECONDS and sys.stderr.isatty():
            self._start_bar()
        elif waited > _SECONDS_BETWEEN_LINES:
            self._since = time.monotonic()
            out_of = f" of {self._total:,}" if self._total else ""
            log.info(f"{self._description}: {self._done:,}{out_of}")

    def _start_bar(self) -> None:
        from rich.console import Console
        from rich.progress import Progress

        bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
        task = bar.add_task(self._description, total=self._total, completed=self._done)
        bar.start()
        self._update = lambda: bar.update(task, completed=self._done)
        self.close = bar.stop
