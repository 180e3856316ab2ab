"""The occurrences that there are to label."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from xxhash import xxh3_64_hexdigest

from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import DataError, SyntalexError, examples, log
from syntalex.core.parallel import batched_by_size, chunked
from syntalex.formats.collection import Text, read_collection
from syntalex.formats.texts import InstancesOrText, unlabelled_parts
from syntalex.models.targets import TargetFinder
from syntalex.words.spelling import squeezed

# Enough of the text on each side to tell occurrences apart, however the text was cut.
_TELLING_CHARACTERS = 60
_CHARACTERS_AT_ONCE, _INSTANCES_AT_ONCE = 100_000, 500
#: Of more than this many, a random sample is kept, in which each word has at least the second.
MOST_KEPT, SAMPLE = 200_000, 1000

#: Told of a file that cannot be read. If it returns, the other files are still read.
OnError = Callable[[Exception], None]


def identity(instance: Instance) -> str:
    """Names an occurrence in any run. In the order of their names, occurrences are shuffled."""
    near = 2 * _TELLING_CHARACTERS
    left, right = squeezed(instance.left[-near:]), squeezed(instance.right[:near])
    parts = left[-_TELLING_CHARACTERS:], instance.target, right[:_TELLING_CHARACTERS]
    return xxh3_64_hexdigest("\0".join(parts).encode())


def refuse(error: Exception) -> None:
    raise error


def parts_of(
    data: Iterable[Any],
    is_target: Callable[[str], bool],
    lines: bool,
    on_error: OnError = refuse,
    **options: Any,
) -> Iterator[InstancesOrText]:
    """Each file as instances or as text. With `lines`, each line of a text is a document."""
    for source in data:
        try:
            if lines:
                reading = {name: options.get(name) for name in ("columns", "encoding")}
                yield None, read_collection(source, lines=True, **reading)
            else:
                yield from unlabelled_parts(source, is_target, **{"part": "all", **options})
        except (SyntalexError, OSError) as error:
            on_error(error)


def batches_of(
    parts: Iterable[InstancesOrText], finder: TargetFinder, on_error: OnError = refuse
) -> Iterator[Sequence[Instance]]:
    """The occurrences, a few at a time, under the finder's names for their words."""
    for instances, texts in parts:
        try:
            for chunk in chunked(instances or (), _INSTANCES_AT_ONCE):
                yield finder.renamed(Corpus(chunk))
            for batch in batched_by_size(texts or (), lambda t: len(t.text), _CHARACTERS_AT_ONCE):
                found = finder.find([text.text for text in batch])
                yield [i for pair in zip(batch, found, strict=True) for i in _in_document(*pair)]
        except (SyntalexError, OSError) as error:
            on_error(error)


def _in_document(text: Text, found: list[Instance]) -> Iterator[Instance]:
    # A number only counts the rows of one file.
    name = f"{text.file}:{text.id}" if text.file and isinstance(text.id, int) else str(text.id)
    document = replace(found[0].document, id=name) if found else None
    return (replace(i, document=document) for i in found if document and i.word)


class Pool:
    """Each word's distinct occurrences, by their `identity`.

    Attributes:
        words: Those that are kept.
        dropped: How many more each word had.
    """

    def __init__(self) -> None:
        self.words: dict[str, dict[str, Instance]] = {}
        self.dropped = Counter[str]()
        self._size, self._room = 0, MOST_KEPT

    def add(self, instances: Iterable[Instance]) -> None:
        for instance in instances:
            self.words.setdefault(instance.word, {}).setdefault(identity(instance), instance)
            self._size += 1
        if self._size > self._room:
            self._thin()

    def check(self, words: Collection[str]) -> None:
        """Say which of the words that were looked for the whole text lacks."""
        if not self.words:
            raise DataError(f"the text has none of the words ({examples(words, 8)})")
        if lacking := [word for word in words if word not in self.words]:
            log.warning(f"The text has no occurrence of {examples(lacking, 8)}")

    def count(self, word: str) -> int:
        return len(self.words.get(word, ())) + self.dropped[word]

    def shuffled(self, word: str) -> list[str]:
        return sorted(self.words.get(word, ()))

    def _thin(self) -> None:
        most = max(MOST_KEPT // len(self.words), SAMPLE)
        for word, kept in self.words.items():
            if len(kept) > most:
                self.dropped[word] += len(kept) - most
                self.words[word] = {key: kept[key] for key in sorted(kept)[:most]}
        self._size = sum(map(len, self.words.values()))
        self._room = self._size + MOST_KEPT // 4
