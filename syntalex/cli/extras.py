"""Commands that need an optional package."""

from collections.abc import Iterator
from contextlib import contextmanager

from syntalex.core.errors import ResourceError


@contextmanager
def needing_web_extra() -> Iterator[None]:
    try:
        yield
    except ImportError:
        raise ResourceError(
            'this needs the web extra: run `pip install ".[web]"` in the syntalex checkout'
        ) from None
