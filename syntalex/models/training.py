"""Training a model."""

import functools
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any

from syntalex.annotation.annotator import Annotator
from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import ConfigError, DataError, counted, examples, log
from syntalex.features.data import Data
from syntalex.formats.reading import as_corpus
from syntalex.models.model import Model
from syntalex.systems.base import System
from syntalex.systems.config import DEFAULT_PRESET, SystemLike, as_system, preset, preset_names
from syntalex.words.guessing import guessed_language
from syntalex.words.inventory import Inventory
from syntalex.words.language import DEFAULT_LANGUAGE, known_language

_BACKOFFS = ("auto", "none", "first-sense", "ensemble")
# WordNet's most ambiguous word has 59.
_SENSES_PAST_BELIEF = 500


def train(
    corpus: Iterable[Instance],
    system: SystemLike = DEFAULT_PRESET,
    *,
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
            of those, whose probabilities are summed.
        seed: The same data and seed give the same model.
        language: The language code; by default the corpus's own, or else the one that it reads as.
        tags: ``"supplied"`` to use the corpus's own part-of-speech tags instead of spaCy's.
        backoff: What answers for unseen words, where the senses are WordNet 3.0 keys:
            ``first-sense``, ``ensemble`` or ``none``. By default, all-words data gets one.
        spacy_model: A spaCy pipeline's package name or folder.
        jobs: The number of processes; all cores by default.
        cache: Whether to use the annotation cache.
    """
    corpus = as_corpus(corpus)
    if any(node.supervised for node in as_system(system).nodes()):
        corpus = labelled(corpus)
    tools = {"tags": tags, "spacy_model": spacy_model, "jobs": jobs, "cache": cache}
    [built], data = set_up(corpus, [system], seed, language, backoff, **tools)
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


def set_up(
    corpus: Corpus,
    systems: Sequence[SystemLike],
    seed: int = 0,
    language: str | None = None,
    backoff: str = "auto",
    **annotation: Any,
) -> tuple[list[System], Data]:
    """Build systems for a corpus, and the data that they share. The options are `train`'s."""
    if not isinstance(seed, Integral):
        raise ConfigError(f"the seed must be a whole number, not {seed!r}")
    named = known_language(language) or corpus.language
    if named is None and not annotation.get("spacy_model"):
        if (named := guessed_language(corpus)) is None:
            log.warning(
                "The text does not look English, yet English tools are used; set --language"
            )
        elif named != DEFAULT_LANGUAGE:
            log.warning(
                f"The text names no language, and reads as {named!r}; --language sets another"
            )
    annotator = Annotator.create(named, **annotation)
    if backoff not in _BACKOFFS:
        raise ConfigError(f"backoff must be one of {', '.join(_BACKOFFS)}, not {backoff!r}")
    all_words = annotator.language == "en" and _is_all_words(corpus)
    presets = functools.cache(functools.partial(_preset_for, annotator, all_words))
    chosen = (_backed_off(as_system(system, presets), backoff, all_words) for system in systems)
    built = [system.settled(corpus, annotator.language) for system in chosen]
    features = [feature for system in built for feature in system.feature_sets]
    return built, Data(corpus, Inventory.of(corpus), annotator, int(seed), features)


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
