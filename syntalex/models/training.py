"""Training a model."""

import functools
from collections.abc import Iterable, Sequence
from itertools import islice
from numbers import Integral
from typing import Any

from syntalex.annotation.annotator import Annotator
from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import ConfigError, DataError, counted, examples, log
from syntalex.features.data import Data
from syntalex.formats.glossary import read_senses
from syntalex.formats.reading import as_corpus
from syntalex.formats.texts import UnlabelledTexts
from syntalex.models.extra_examples import extra_examples
from syntalex.models.model import Model
from syntalex.systems.base import System
from syntalex.systems.config import DEFAULT_PRESET, SystemLike, as_system, preset, preset_names
from syntalex.words.glossary import SenseTable, WordNetSenses, defines
from syntalex.words.guessing import guessed_language
from syntalex.words.inventory import Inventory
from syntalex.words.language import DEFAULT_LANGUAGE, known_language

_BACKOFFS = ("auto", "none", "first-sense", "ensemble")
# WordNet's most ambiguous word has 59.
_SENSES_PAST_BELIEF = 500


def train(
    corpus: Iterable[Instance] = (),
    system: SystemLike | None = None,
    *,
    senses: Any = None,
    unlabelled: Any = (),
    seed: int = 0,
    language: str | None = None,
    tags: str = "spacy",
    backoff: str = "auto",
    spacy_model: str | None = None,
    jobs: int | None = None,
    cache: bool = True,
) -> Model:
    """Train one classifier for each word.

    Args:
        corpus: Labelled instances, or a data frame or list that `read` takes.
        system: A preset's name, a string such as ``"svm:unigram+pos3"``, a TOML file, or a list
            of those, whose probabilities are summed. By default ``standard``, or with no labels
            ``contextual``.
        senses: A glossary, or anything else that `read_senses` takes or gives.
        unlabelled: Text to adapt to: files, or a list of texts or instances.
        seed: The same data and seed give the same model.
        language: The language code; by default the corpus's own, or else the one that it reads as.
        tags: ``"supplied"`` to use the corpus's own part-of-speech tags instead of spaCy's.
        backoff: What answers for unseen words, where the senses are WordNet 3.0 keys:
            ``first-sense``, ``ensemble`` or ``none``. By default, all-words data gets one.
        spacy_model: A spaCy pipeline's package name or folder.
        jobs: The number of processes; all cores by default.
        cache: Whether to use the annotation cache.
    """
    senses = None if senses is None else read_senses(senses)
    corpus = as_corpus(corpus, senses)
    system = system or default_preset(has_labels=bool(corpus))
    if any(node.supervised for node in as_system(system).nodes()):
        if not corpus and senses is None:
            raise DataError("there is nothing to learn from; give labels, a glossary, or both")
        corpus = labelled(corpus) if corpus else corpus
    tools = {"tags": tags, "spacy_model": spacy_model, "jobs": jobs, "cache": cache}
    [built], data = set_up(corpus, [system], seed, language, backoff, senses, unlabelled, **tools)
    return Model(built, built.fit(data), data.inventory, data.annotator, data.seed)


def labelled(corpus: Corpus) -> Corpus:
    """The instances that can be learned from, with a note about any others."""
    unlabelled = [instance.place for instance in corpus if not instance.senses]
    if len(unlabelled) == len(corpus):
        raise DataError(
            "no instance has a sense; give a key file with --key, or name a table's column of "
            "labels, as in --columns sense=label"
        )
    if unlabelled:
        log.warning(
            f"Left out {counted(len(unlabelled), 'instance')} with no sense: {examples(unlabelled)}"
        )
    corpus = corpus.labelled() if unlabelled or any(i.problem for i in corpus) else corpus
    for word, senses in corpus.inventory.items():
        if len(senses) > max(_SENSES_PAST_BELIEF, len(corpus.words[word]) // 10):
            raise DataError(
                f"{word!r} has {len(senses):,} senses ({examples(senses)}), which cannot be "
                "right; name the column of labels, as in --columns sense=label"
            )
        if any("\0" in sense for sense in senses):
            raise DataError(f"a sense of {word!r} holds a NUL character")
    return corpus


def default_preset(has_labels: bool) -> str:
    return DEFAULT_PRESET if has_labels else "contextual"


def set_up(
    corpus: Corpus,
    systems: Sequence[SystemLike],
    seed: int = 0,
    language: str | None = None,
    backoff: str = "auto",
    senses: Any = None,
    unlabelled: Any = (),
    **annotation: Any,
) -> tuple[list[System], Data]:
    """Build systems for a corpus, and the data that they share. The options are `train`'s."""
    if not isinstance(seed, Integral):
        raise ConfigError(f"the seed must be a whole number, not {seed!r}")
    texts, table = UnlabelledTexts.of(unlabelled), None if senses is None else read_senses(senses)
    inventory = inventory_for(corpus, list(map(as_system, systems)), table, texts)
    named = known_language(language) or corpus.language
    if named is None and not annotation.get("spacy_model"):
        named = language_read(_some_text(corpus, inventory))
    annotator = Annotator.create(named, **annotation)
    if backoff not in _BACKOFFS:
        raise ConfigError(f"backoff must be one of {', '.join(_BACKOFFS)}, not {backoff!r}")
    all_words = annotator.language == "en" and _is_all_words(corpus)
    presets = functools.cache(
        functools.partial(_preset_for, annotator, all_words and not inventory.is_wordnet)
    )
    chosen = [as_system(system, presets) for system in systems]
    for given, system in zip(systems, chosen, strict=True):
        if not _is_presets(given):
            _note_english_sets(system, inventory, annotator.language)
    if inventory.is_wordnet:
        from syntalex.systems.guided import for_any_word

        chosen = [for_any_word(system, corpus, annotator.language) for system in chosen]
    chosen = [_backed_off(system, backoff, all_words or inventory.is_wordnet) for system in chosen]
    built = [
        _in_use(system, inventory, annotator.language).settled(corpus, annotator.language)
        for system in chosen
    ]
    extra = extra_examples(inventory, built[0], texts, annotator)
    features = [feature for system in built for feature in system.feature_sets]
    return built, Data(corpus, inventory, annotator, int(seed), features, extra)


def language_read(text: str) -> str | None:
    """The language that a text reads as, with a note unless that is English."""
    if (named := guessed_language(text)) is None:
        log.warning("The text does not look English, yet English tools are used; set --language")
    elif named != DEFAULT_LANGUAGE:
        log.warning(f"The text names no language, and reads as {named!r}; --language sets another")
    return named


def _is_presets(given: SystemLike) -> bool:
    return all(
        isinstance(name, str) and name in preset_names()
        for name in (given if isinstance(given, list) else [given])
    )


def _note_english_sets(system: System, inventory: Inventory, language: str) -> None:
    for feature in system.feature_sets if language != "en" else ():
        if not feature.has_use(inventory, language) and feature.has_use(inventory, "en"):
            log.warning(f"The feature set {feature.name} is for English, and is of no use here")


def _in_use(system: System, inventory: Inventory, language: str) -> System:
    """Less the vectors that no word has a use for, whose encoders then need no download."""
    return system.with_features(lambda sets: (f for f in sets if f.has_use(inventory, language)))


def _some_text(corpus: Corpus, inventory: Inventory) -> str:
    if not corpus:
        return " ".join(
            text for word in islice(inventory.definitions.values(), 100) for text in word.values()
        )
    sample = corpus[:: max(1, len(corpus) // 100)]
    return " ".join(f"{instance.left[-300:]} {instance.right[:300]}" for instance in sample)


def inventory_for(
    corpus: Corpus, systems: Sequence[System], table: SenseTable | None, texts: UnlabelledTexts
) -> Inventory:
    """For systems that cannot learn from a table of senses, it only describes them."""
    inventory = Inventory.of(corpus)
    if any(node.reads_definitions for system in systems for node in system.nodes()):
        return inventory if table is None else inventory.defined(table)
    problem = "this system learns from labels alone; fast, standard, contextual and best use"
    is_supervised = any(node.supervised for node in systems[0].nodes())
    if texts.data or (is_supervised and not inventory.examples):
        raise ConfigError(f"{problem} a glossary and unlabelled text")
    if table is not None and (defines(table) or isinstance(table, WordNetSenses)):
        log.warning(f"The definitions only join the answers, as {problem} them")
    return inventory if table is None else inventory.described(table)


def _is_all_words(corpus: Corpus) -> bool:
    """Whether it is running text, labelled with WordNet 3.0's senses."""
    if not corpus.is_running_text or not any(corpus.inventory.values()):
        return False
    from syntalex.systems.wordnet_senses import foreign_senses

    return not foreign_senses(corpus)


def _preset_for(annotator: Annotator, all_words: bool, name: str) -> System:
    """A preset, or with a note, the one that does its job on this data."""
    if all_words and (chosen := f"all-words-{name}") in preset_names():
        log.warning(f"The data is running text with WordNet's senses, so `{name}` is `{chosen}`")
        return preset(chosen)
    if name == DEFAULT_PRESET and annotator.pipeline is None:
        log.warning(
            f"There is no spaCy pipeline for the language {annotator.language!r}, so only the "
            "features that need none are used (the `fast` preset). --spacy-model names one."
        )
        return preset("fast")
    return preset(name)


def _backed_off(system: System, backoff: str, all_words: bool) -> System:
    """``auto`` is the first sense for all-words data, unless the system answers any word."""
    if backoff == "auto" and (not all_words or system.has_open_vocabulary):
        return system
    from syntalex.systems.backoff import with_backoff

    return with_backoff(system, "first-sense" if backoff == "auto" else backoff)
