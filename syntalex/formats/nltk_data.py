"""NLTK's data sets, and the four single-word corpora among them."""

import io
from collections.abc import Iterator
from typing import Any

from syntalex.core.corpus import Instance
from syntalex.core.errors import ResourceError, log
from syntalex.formats.base import NAMED_CORPORA, NamedCorpus
from syntalex.formats.senseval import Senseval
from syntalex.formats.source import ReadOptions, Source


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


class _SingleWord(NamedCorpus):
    def read(self, options: ReadOptions) -> Iterator[Instance]:
        pointer = nltk_corpus("senseval").join(f"{self.name.removeprefix('nltk:')}.pos")
        return Senseval().read(Source(self.name, pointer.open, options))


for _word in ("line", "hard", "serve", "interest"):
    NAMED_CORPORA.register(f"nltk:{_word}")(type(_word.title(), (_SingleWord,), {}))
