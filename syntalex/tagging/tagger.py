"""Labelling running text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from syntalex.core.corpus import Instance
from syntalex.core.errors import counted, examples, log
from syntalex.core.parallel import as_available, batched_by_size, on_cluster
from syntalex.formats.collection import Text
from syntalex.models.model import Model
from syntalex.tagging.tags import Settings, Tag, tag_batch
from syntalex.tagging.workers import Render, on_workers, rendered, useful_processes
from syntalex.words.passages import parts

_CHARACTERS_PER_BATCH, _CHARACTERS_OF_OVERHEAD = 220_000, 50
_BATCHES_WORTH_WORKERS = 4


class Tagger:
    """Finds a model's words in running text, and gives each its sense.

    Args:
        model: A trained model.
        min_confidence: A target whose `confidence` is lower is left out.
        informs: Whether the mentions in one document inform each other.
    """

    def __init__(self, model: Model, min_confidence: float = 0.0, informs: bool = True) -> None:
        self.model, self._settings = model, Settings(min_confidence, informs)

    def tag(self, text: str | Iterable[str]) -> Iterator[Tag]:
        """Tag one document, whole or in pieces (such as an open file), in bounded memory."""
        return (tag for _, tags in self.tag_collection(_parts(text)) for tag in tags)

    def tag_each(self, texts: Sequence[str]) -> list[list[Tag]]:
        """Tag many documents at once, which is quicker than one by one."""
        texts = [texts] if isinstance(texts, str) else texts
        tags: list[list[Tag]] = [[] for _ in texts]
        cut = (part for number, text in enumerate(texts) for part in _parts(text, number))
        for batch in _batches(cut):
            for text, found in zip(
                batch, tag_batch(self.model, batch, self._settings)[0], strict=True
            ):
                tags[text.id] += found
        return tags

    def tag_collection(
        self, texts: Iterable[Text], render: Render | None = None, eager: bool = False
    ) -> Iterator[tuple[Text, Any]]:
        """Yield each text with its tags, in order, on all cores or on a cluster.

        Args:
            texts: What `read_collection` gives.
            render: A function of a text and its tags, whose result comes in the tags' place. The
                workers call it, which spares this process the work.
            eager: Answer what has come as soon as no more is ready, rather than wait for a batch.
        """
        model, passed_over, render = self.model, Counter[str](), render or _as_they_are
        batches = as_available(texts, _size, _CHARACTERS_PER_BATCH) if eager else _batches(texts)
        looks_ahead = not eager and useful_processes(model) > 1
        ahead = list(islice(batches, _BATCHES_WORTH_WORKERS)) if looks_ahead else []
        batches = chain(ahead, batches)
        # Workers take batches in rounds, which would keep an eager caller waiting.
        if len(ahead) == _BATCHES_WORTH_WORKERS or (on_cluster() and not eager):
            done = on_workers(model, batches, self._settings, render)
        else:
            done = (rendered(model, batch, self._settings, render) for batch in batches)
        for batch, results, forms in done:
            passed_over.update(forms)
            yield from zip(batch, results, strict=True)
        if passed_over:
            count = counted(passed_over.total(), "occurrence")
            log.info(f"Passed over {count} with another part of speech: {examples(passed_over)}")

    def occurrences(self, text: str | Iterable[str]) -> Iterator[Instance]:
        """The targets of a text as unlabelled instances."""
        return self.model.finder.occurrences(part.text for part in _parts(text))


def _parts(text: str | Iterable[str], id_: int = 0) -> Iterator[Text]:
    cut = parts([text] if isinstance(text, str) else text)
    return (Text("", id_, part, offset) for offset, part in cut)


def _batches(texts: Iterable[Text]) -> Iterator[list[Text]]:
    return batched_by_size(texts, _size, _CHARACTERS_PER_BATCH)


def _size(text: Text) -> int:
    return len(text.text) + _CHARACTERS_OF_OVERHEAD


def _as_they_are(text: Text, tags: list[Tag]) -> list[Tag]:
    return tags
