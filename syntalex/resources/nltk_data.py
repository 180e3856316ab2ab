"""NLTK's data sets."""

import io
from typing import Any

from syntalex.core.errors import ResourceError, log

#: What the name of one of them starts with, where a file's name could stand.
NLTK = "nltk:"


def is_nltk_name(name: object) -> bool:
    return isinstance(name, str) and name.startswith(NLTK)


def nltk_corpus(name: str) -> Any:
    """NLTK's pointer to a corpus folder, fetched by NLTK's downloader when it is missing."""
    import nltk

    for fetched in (False, True):
        for resource in (f"corpora/{name}/", f"corpora/{name}.zip/{name}/"):
            try:
                return nltk.data.find(resource)
            except LookupError:
                continue
        if not fetched:
            log.warning(f"Fetching NLTK's {name!r} data, once")
            nltk.downloader.Downloader().download(name, quiet=True, print_error_to=io.StringIO())
    raise ResourceError(
        f"could not fetch NLTK's {name!r} data; run `python -m nltk.downloader {name}` when you "
        "are online, or point NLTK_DATA at a copy"
    )
