"""The words to label, and the tools that find and read their occurrences."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from typing import Any

import numpy as np

from syntalex.annotation.annotator import Annotator
from syntalex.annotation.encoder.store import has_encoders
from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import ConfigError, DataError, log
from syntalex.features.data import Data
from syntalex.features.passage import Passage
from syntalex.formats.glossary import read_senses
from syntalex.formats.texts import InstancesOrText
from syntalex.labelling.occurrences import OnError, batches_of, parts_of, refuse
from syntalex.models.targets import TargetFinder
from syntalex.models.training import language_read
from syntalex.systems.base import System
from syntalex.systems.config import SystemLike, as_system
from syntalex.systems.guided import Guided
from syntalex.words.glossary import DEFINITION, SenseTable, WordNetSenses, definition_of
from syntalex.words.inventory import Inventory
from syntalex.words.language import DEFAULT_LANGUAGE, known_language
from syntalex.words.names import PARTS_OF_SPEECH, Names, Word
from syntalex.words.spelling import tidy

#: For each word, its senses with their columns.
Glossary = Mapping[str, Mapping[str, dict[str, str]]]

_ANY_WORD = Inventory({"": {}}, {})
_OPENING = 20
_CHARACTERS_OF_EACH = 1000


@dataclass(frozen=True)
class Kit:
    """What labelling works with.

    Attributes:
        system: What a saved model is trained as.
        inventory: The words. With none, they are whichever the data marks.
        glossary: The user's senses, under the inventory's names for their words.
        annotator: What annotates.
    """

    system: SystemLike
    inventory: Inventory
    glossary: Glossary
    annotator: Annotator

    @property
    def tools(self) -> dict[str, Any]:
        """The options with which `train` annotates alike."""
        own = self.annotator
        pipeline = (chosen.folder or chosen.name) if (chosen := own.chosen_pipeline) else None
        return {"language": own.language, "spacy_model": pipeline, "cache": own.cache.is_enabled}

    def senses_of(self, word: str) -> dict[str, dict[str, str]]:
        """The glossary's senses of a word, with their columns."""
        return dict(self.glossary.get(word, {}))

    @cached_property
    def learner(self) -> Guided:
        """The node of the system that learns, with its encoders fetched."""
        if not (node := guided_node(as_system(self.system))):
            raise ConfigError("labelling needs the preset fast, standard, contextual or best")
        language = self.annotator.language
        # A definition may yet be given, and call for the passage.
        kept = [
            f for f in node.features if isinstance(f, Passage) or f.has_use(_ANY_WORD, language)
        ]
        return replace(node, features=tuple(kept)).settled(Corpus([]), language)

    @cached_property
    def finder(self) -> TargetFinder:
        return TargetFinder(self.inventory, as_system(self.system), self.annotator)

    def data(self, instances: Sequence[Instance], senses: Mapping[str, dict[str, str]]) -> Data:
        """One word's instances with their blocks, given its senses and their columns."""
        word = instances[0].word
        data = Data(Corpus(instances), self.inventory_of(word, senses), self.annotator)
        data.prepare(self.learner.features, [word])
        return data

    def inventory_of(self, word: str, senses: Mapping[str, dict[str, str]]) -> Inventory:
        lemma = self.inventory.word(word).lemma
        return Inventory(
            {word: dict.fromkeys(senses, 0)},
            {word: self.inventory.forms.get(word, {})},
            {f"{word}\t{sense}": columns for sense, columns in senses.items()},
            self.inventory.spellings,
            {word: {sense: definition_of(lemma, sense, own) for sense, own in senses.items()}},
        )


def guided_node(system: System) -> Guided | None:
    return next((node for node in system.nodes() if isinstance(node, Guided)), None)


def opened(
    data: Sequence[Any],
    system: SystemLike | None = None,
    *,
    senses: Any = None,
    words: Iterable[str] | None = None,
    labelled: Iterable[str] = (),
    lines: bool = False,
    on_error: OnError = refuse,
    spacy_model: str | None = None,
    jobs: int | None = None,
    cache: bool = True,
    **reading: Any,
) -> tuple[Kit, Iterator[Sequence[Instance]]]:
    """The kit for some text, and that text's occurrences of the words, a few at a time.

    Args:
        data: Files or lists of running text, or anything that `read` takes.
        system: By default ``contextual``, or without its extra ``fast``.
        senses: A glossary, or anything else that `read_senses` takes or gives.
        words: The words, if not all of the glossary's.
        labelled: The words that have labels, which are taken if no others are named.
        lines: Whether each line of a text file is a document.
        on_error: Told of each file that cannot be read.
        spacy_model: As in `train`, and so are `jobs` and `cache`.
        **reading: `read`'s options.
    """
    if system is None and not has_encoders():
        log.warning('Using `fast`. For far better guesses, run `pip install ".[contextual]"`')
    system = system or ("contextual" if has_encoders() else "fast")
    wanted = [tidy(w) for w in ([words] if isinstance(words, str) else words or ())]
    wanted = wanted or [tidy(word) for word in [reading.get("word")] if word]
    inventory, glossary = _words(None if senses is None else read_senses(senses), wanted, labelled)
    language = known_language(reading.get("language"))
    annotator = Annotator.create(language, spacy_model=spacy_model, jobs=jobs, cache=cache)
    kit = Kit(system, inventory, glossary, annotator)

    def is_target(form: str) -> bool:
        return kit.finder.knows(form) if inventory.senses else " " not in form

    parts = parts_of(data, is_target, lines, on_error, **reading)
    first, text, named = _looked_into(next(parts, (iter(()), None)))
    if first[0] is None and not inventory.senses:
        raise DataError("name the words to look for with --words, or in a glossary with --senses")
    if not (language or spacy_model):
        language = named or language_read(text) or DEFAULT_LANGUAGE
        kit = replace(kit, annotator=replace(annotator, language=language))
    batches = batches_of(chain([first], parts), kit.finder, on_error)
    known = inventory.senses
    return kit, ([i for i in batch if not known or i.word in known] for batch in batches)


def _words(
    table: SenseTable | None, wanted: Sequence[str], labelled: Iterable[str]
) -> tuple[Inventory, Glossary]:
    if isinstance(table, WordNetSenses):
        table = _from_wordnet(wanted)
    elif table and wanted:
        only = wanted[0] if len(wanted) == 1 else ""
        table = {(word or only, sense): columns for (word, sense), columns in table.items()}
        names = Names(wanted)
        table = {
            key: columns for key, columns in table.items() if not key[0] or names.matching(key[0])
        }
    inventory = Inventory({}, {}).defined(table) if table else Inventory({}, {})
    glossary = {
        word: {sense: inventory.details_of(sense, word) for sense in senses}
        for word, senses in inventory.senses.items()
    }
    listed = [word for word, _ in table or ()]
    bare = [w for w in [*wanted, *listed] or labelled if not inventory.names.matching(w)]
    more: dict[str, Any] = {word: {} for word in bare}
    return replace(
        inventory, senses=inventory.senses | more, forms=inventory.forms | more
    ), glossary


def _from_wordnet(words: Sequence[str]) -> SenseTable:
    from syntalex.wordnet.database import load_wordnet

    if not words:
        raise ConfigError("with WordNet for a glossary, name the words, as in --words bank.n")
    wordnet, table = load_wordnet(), SenseTable()
    for word in words:
        _, lemma, pos = Word.named(word, None)
        numbers = [wordnet.find_word(lemma, letter) for letter in pos or PARTS_OF_SPEECH]
        owners, senses = wordnet.senses_of(np.array(numbers))
        if not len(senses):
            raise DataError(f"WordNet has no word {word!r:.60}")
        for sense in senses[np.lexsort((wordnet.frequency_order()[senses], owners))].tolist():
            text = wordnet.definition(wordnet.sense_synsets[sense])
            table[f"{lemma}.{pos}" if pos else word, wordnet.keys[sense]] = {DEFINITION: text}
    return table


def _looked_into(part: InstancesOrText) -> tuple[InstancesOrText, str, str | None]:
    """The part again, with some of its text and the language that it names."""
    if part[0] is None:
        texts = list(islice(part[1], _OPENING))
        opening = " ".join(text.text[:_CHARACTERS_OF_EACH] for text in texts)
        return (None, chain(texts, part[1])), opening, None
    instances = Corpus(islice(part[0], _OPENING))
    opening = " ".join(i.document.text[:_CHARACTERS_OF_EACH] for i in instances)
    return (chain(instances, part[0]), None), opening, instances.language
