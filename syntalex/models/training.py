"""Training a model."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any

from syntalex.annotation.annotator import Annotator
from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import ConfigError, DataError, counted, examples, log
from syntalex.core.language import language_code
from syntalex.features.data import Data
from syntalex.formats.reading import as_instances
from syntalex.models.all_words import adapted
from syntalex.models.config import DEFAULT_PRESET, SystemLike, as_system, preset
from syntalex.models.lexicon import Lexicon
from syntalex.models.model import Model
from syntalex.models.system import System

_ENGLISH_WORDS = frozenset(
    "the of and to with that is was for it this are be at by from he she you".split()  # noqa: SIM905
)
# Running English has over 20% of them, clipped notes about 10%, and other languages under 3%.
_LEAST_ENGLISH_SHARE = 0.05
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
        language: The language code; by default the corpus's own, or else English.
        tags: ``"supplied"`` to use the corpus's own part-of-speech tags instead of spaCy's.
        backoff: What answers for unseen words, where the senses are WordNet 3.0 keys:
            ``first-sense``, ``ensemble`` or ``none``. By default, all-words data gets one.
        spacy_model: A spaCy pipeline's package name or folder.
        jobs: The number of processes; all cores by default.
        cache: Whether to use the annotation cache.
    """
    corpus, built = as_corpus(corpus), as_system(system)
    if any(node.supervised for node in built.nodes()):
        corpus = labelled(corpus)
    [built], data = set_up(
        corpus,
        [built],
        seed=seed,
        language=language,
        tags=tags,
        backoff=backoff,
        spacy_model=spacy_model,
        jobs=jobs,
        cache=cache,
    )
    return Model(built, built.fit(data), Lexicon.of(corpus), data.annotator, data.seed)


def as_corpus(instances: Iterable[Instance]) -> Corpus:
    return instances if isinstance(instances, Corpus) else Corpus(as_instances(instances))


def labelled(corpus: Corpus) -> Corpus:
    """The instances that can be learned from, with a note about any others."""
    unlabelled = [instance.id for instance in corpus if not instance.senses]
    if len(unlabelled) == len(corpus):
        raise DataError(
            "no instance has a sense; give a key file with --key, or name a table's column of "
            "labels, as in --columns sense=label"
        )
    if unlabelled:
        log.warning(
            f"Left out {counted(len(unlabelled), 'instance')} with no sense: {examples(unlabelled)}"
        )
    corpus = corpus.labelled() if unlabelled else corpus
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
    named = language_code(language) or corpus.language
    annotator = Annotator.create(named, **annotation)
    if named is None and annotator.language == "en" and not _looks_english(corpus):
        log.warning("The text does not look English, yet English tools are used; set --language")
    usable = [_usable(as_system(system), annotator) for system in systems]
    built = [
        s.settled(corpus, annotator.language)
        for s in adapted(usable, corpus, annotator.language, backoff)
    ]
    features = [feature for system in built for feature in system.feature_sets]
    return built, Data(corpus, annotator, int(seed), features)


def _usable(system: System, annotator: Annotator) -> System:
    lacks_pipeline = annotator.uses_pipeline(system.needs) and annotator.pipeline is None
    if lacks_pipeline and system == preset(DEFAULT_PRESET):
        log.warning(
            f"There is no spaCy pipeline for the language {annotator.language!r}, so only the "
            "features that need none are used (the `fast` preset). --spacy-model names one."
        )
        return preset("fast")
    return system


def _looks_english(corpus: Corpus) -> bool:
    sample = corpus[:: max(1, len(corpus) // 100)]
    words = re.findall(r"\w+", " ".join(f"{i.left[-300:]} {i.right[:300]}" for i in sample).lower())
    share = sum(word in _ENGLISH_WORDS for word in words) / max(len(words), 1)
    return len(words) < 30 or share >= _LEAST_ENGLISH_SHARE
