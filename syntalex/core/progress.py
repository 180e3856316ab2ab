"""Progress of long work. Silent unless the caller turns it on, as the command does."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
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
    since, done, bar = time.monotonic(), 0, None

    def advance(units: int) -> None:
        nonlocal since, done, bar
        done, waited = done + units, time.monotonic() - since
        if bar:
            bar.update(bar.task_ids[0], completed=done)
        elif waited > _QUIET_SECONDS and sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import Progress

            bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
            stack.enter_context(bar).add_task(description, total=total, completed=done)
        elif waited > _SECONDS_BETWEEN_LINES:
            since = time.monotonic()
            log.info(f"{description}: {done:,}{f' of {total:,}' if total else ''}")

    with show_progress(False), ExitStack() as stack:
        yield advance
