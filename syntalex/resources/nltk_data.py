"""NLTK's data sets."""

import io
import os
from contextlib import suppress
from typing import Any

from syntalex.core.errors import ResourceError, log
from syntalex.resources.downloads import root_cause

#: What the name of one of them starts with, where a file's name could stand.
NLTK = "nltk:"


def is_nltk_name(name: object) -> bool:
    return isinstance(name, str) and name.startswith(NLTK)


def nltk_corpus(name: str) -> Any:
    """NLTK's pointer to a corpus folder, fetched by NLTK's downloader when it is missing."""
    import nltk

    if (found := stored_corpus(name)) is not None:
        return found
    log.warning(f"Fetching NLTK's {name!r} data, once")
    try:
        downloader = nltk.downloader.Downloader(os.environ.get("NLTK_DOWNLOAD_URL"))
        downloader.download(name, quiet=True, raise_on_error=True, print_error_to=io.StringIO())
        cause = "it is no corpus"
    except (OSError, ValueError, SyntaxError) as error:
        cause = root_cause(error)
    if (found := stored_corpus(name)) is None:
        raise ResourceError(
            f"could not fetch NLTK's {name!r} data ({cause}); run `python -m nltk.downloader "
            f"{name}` when you are online, or point NLTK_DATA at a copy"
        )
    return found


def stored_corpus(name: str) -> Any:
    """NLTK's pointer to a corpus folder, or None if it is not on this machine."""
    import nltk

    for resource in (f"corpora/{name}/", f"corpora/{name}.zip/{name}/"):
        with suppress(LookupError):
            return nltk.data.find(resource)
    return None
