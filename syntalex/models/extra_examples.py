"""What there is to learn from besides labels: a glossary's examples, and the user's own text."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from heapq import heappush, heappushpop

from xxhash import xxh3_64_intdigest

from syntalex.annotation.annotator import Annotator
from syntalex.core.corpus import Corpus, Document, Instance
from syntalex.core.errors import DataError, counted, examples, log
from syntalex.core.parallel import batched_by_size, chunked
from syntalex.formats.collection import Text
from syntalex.formats.locating import Sought, find_mark
from syntalex.formats.texts import UnlabelledTexts, unlabelled_parts
from syntalex.models.targets import TargetFinder
from syntalex.systems.base import System
from syntalex.words.glossary import EXAMPLE, listed, quoted_sentences
from syntalex.words.harvesting import Expansions
from syntalex.words.inventory import Inventory
from syntalex.words.passages import passages

# More add time, and no accuracy.
MOST_UNLABELLED, _MOST_A_SENSE = 300, 30
_CHARACTERS_AT_ONCE = 400_000


def extra_examples(
    inventory: Inventory, system: System, texts: UnlabelledTexts, annotator: Annotator
) -> list[Instance]:
    extra = list(glossary_examples(inventory, annotator.language))
    if texts.data:
        finder = TargetFinder(inventory, system, annotator)
        extra += _unlabelled_sample(texts, inventory, finder, annotator.language)
    return extra


def glossary_examples(
    inventory: Inventory, language: str, quietly: bool = False
) -> Iterator[Instance]:
    lacking = []
    for word, senses in inventory.definitions.items():
        for sense, definition in senses.items():
            sought = Sought(word, language, tuple(inventory.spellings.get(word, ())))
            given = list(listed(inventory.details_of(sense, word), EXAMPLE))
            for text in dict.fromkeys([*given, *quoted_sentences(definition)]):
                if marked := find_mark(text, sought.is_like):
                    yield Instance(Document(marked[0]), *marked[1], word, "", (sense,))
                elif places := sought.places(text):
                    yield Instance(Document(text), *places[0], word, "", (sense,))
                elif text in given:
                    lacking.append(text)
    if lacking and not quietly:
        count = counted(len(lacking), "example")
        log.warning(f"Left out {count} of the glossary without their word: {examples(lacking)}")


def _unlabelled_sample(
    texts: UnlabelledTexts, inventory: Inventory, finder: TargetFinder, language: str
) -> list[Instance]:
    """Some of each word's occurrences, and labelled ones made of the expansions in the texts."""
    expansions, sample = Expansions(inventory, language), _Sample()
    for data in texts.data:
        for instances, text in unlabelled_parts(data, finder.knows, **texts.options):
            for found, read in _batches(instances, text, finder):
                sample.add(replace(i, senses=()) for i in found if i.word)
                sample.add(made for passage in read for made in expansions.labelled(passage))
    kept = [i for i in sample.instances() if inventory.is_wordnet or i.word in inventory.senses]
    if not kept:
        raise DataError(
            f"the unlabelled text has none of the words ({examples(inventory.senses, 8)})"
        )
    made = sum(bool(instance.senses) for instance in kept)
    free = f", and to {counted(made, 'expansion')} that it spells out" if made else ""
    log.info(f"Adapting to {counted(len(kept) - made, 'occurrence')} in the unlabelled text{free}")
    return kept


def _batches(
    instances: Iterable[Instance] | None, text: Iterable[Text] | None, finder: TargetFinder
) -> Iterator[tuple[Iterable[Instance], Iterable[str]]]:
    """Occurrences, with the texts that they were found in."""
    for chunk in chunked(instances or (), 10_000):
        yield finder.renamed(Corpus(chunk)), dict.fromkeys(i.document.text for i in chunk)
    for batch in batched_by_size((part.text for part in text or ()), len, _CHARACTERS_AT_ONCE):
        paragraphs = (paragraph for part in batch for _, paragraph in passages([part]))
        yield finder.occurrences(batch), paragraphs


class _Sample:
    """Keeps the instances whose texts hash lowest, so that order and repeats make no difference."""

    def __init__(self) -> None:
        self._heaps: dict[tuple[str, ...], list[int]] = {}
        self._kept: dict[int, Instance] = {}

    def add(self, instances: Iterable[Instance]) -> None:
        for instance in instances:
            group, left, right = (instance.word, *instance.senses), instance.left, instance.right
            key = -xxh3_64_intdigest(repr((group, left, right)).encode())
            heap = self._heaps.setdefault(group, [])
            if key in self._kept:
                continue
            self._kept[key] = replace(instance.alone(), id="")
            if len(heap) < (_MOST_A_SENSE if instance.senses else MOST_UNLABELLED):
                heappush(heap, key)
            else:
                del self._kept[heappushpop(heap, key)]

    def instances(self) -> list[Instance]:
        return [self._kept[key] for key in sorted(self._kept)]
