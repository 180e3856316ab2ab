"""Keeping the notes that are logged during some work, so that its report can repeat them."""

import functools
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ParamSpec

from syntalex.core.errors import log
from syntalex.reports.report import Report

_Arguments = ParamSpec("_Arguments")


@contextmanager
def logged_caveats() -> Iterator[list[str]]:
    """A list that grows by what this thread logs inside the `with` block."""
    caveats: list[str] = []
    thread = threading.get_ident()

    def keep(record: logging.LogRecord) -> bool:
        if threading.get_ident() == thread and not _is_about_waiting(record):
            caveats.append(record.getMessage())
        return True

    # A handler would silence the warnings where logging was never set up; a filter does not.
    log.addFilter(keep)
    try:
        yield caveats
    finally:
        log.removeFilter(keep)


def keeps_caveats(work: Callable[_Arguments, Report]) -> Callable[_Arguments, Report]:
    """Add to the report that `work` returns what was logged meanwhile."""

    @functools.wraps(work)
    def noted(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> Report:
        with logged_caveats() as caveats:
            return work(*arguments, **options).with_caveats(caveats)

    return noted


def _is_about_waiting(record: logging.LogRecord) -> bool:
    """Progress, and what is fetched or indexed once, say nothing about the figures."""
    is_set_up = record.getMessage().startswith(("Fetching ", "Indexing ", "Converting "))
    return record.module == "progress" or is_set_up
