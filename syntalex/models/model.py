"""A trained model: answering, saving and loading."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import IO, Any

import msgspec
import numpy as np

from syntalex.annotation.annotator import Annotator
from syntalex.annotation.cache import Cache
from syntalex.core.answers import Answers
from syntalex.core.arrays import Array
from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import (
    ConfigError,
    DataError,
    ModelFileError,
    ResourceError,
    SyntalexError,
    counted,
    examples,
    log,
)
from syntalex.core.files import PathLike
from syntalex.core.parallel import batched_by_size, core_count
from syntalex.core.progress import progress
from syntalex.core.version import __version__
from syntalex.features.contextual import Contextual
from syntalex.features.data import Data
from syntalex.formats.marked import marked_instance
from syntalex.formats.reading import as_instances, as_items
from syntalex.models.archive import DAMAGE, damaged, read_archive, write_archive
from syntalex.models.targets import TargetFinder
from syntalex.resources.pipelines import Pipeline, named_pipeline
from syntalex.systems.base import State, System
from syntalex.systems.config import from_config, to_config
from syntalex.words.glossary import SenseTable, WordNetSenses
from syntalex.words.inflection import resembles
from syntalex.words.inventory import Inventory
from syntalex.words.language import language_code
from syntalex.words.names import Word, word_of_key

_CHARACTERS_PER_CHUNK = 16_000_000
# What an instance takes in memory besides its text.
_CHARACTERS_OF_OVERHEAD = 500
_BARE = 20


@dataclass(eq=False, repr=False)
class Model:
    """What `train` and `load` return.

    Attributes:
        system: The system that was trained.
        state: What it learned.
        lexicon: Its inventory: the words, their forms and their senses.
        annotator: The language and the tools that annotate text for it.
        seed: The seed that it was trained with.
    """

    system: System
    state: State
    lexicon: Inventory
    annotator: Annotator
    seed: int = 0
    _file: str | None = None

    def __repr__(self) -> str:
        return f"<Model of {counted(len(self.words), 'word')}: {self.system.label}>"

    @property
    def words(self) -> list[str]:
        """The words that it was trained on."""
        return list(self.lexicon.senses)

    @property
    def answers_any_word(self) -> bool:
        """Whether it also answers for words that it was not trained on."""
        return self.system.has_open_vocabulary

    @property
    def _has_wordnet_senses(self) -> bool:
        return self.answers_any_word or self.lexicon.is_wordnet

    @cached_property
    def finder(self) -> TargetFinder:
        return TargetFinder(self.lexicon, self.system, self.annotator)

    def details(self, sense: str, word: str = "") -> dict[str, str]:
        """What is known about a sense besides its name: the user's own columns, and WordNet's
        synset and gloss where the model answers from WordNet.
        """
        own = self.lexicon.details_of(sense, word)
        if not self._has_wordnet_senses:
            return own
        from syntalex.wordnet.database import load_wordnet

        return {**load_wordnet().details(sense), **own}

    @property
    def detail_names(self) -> list[str]:
        """The keys that `details` may have."""
        from_wordnet = ["synset", "gloss"] * self._has_wordnet_senses
        return list(dict.fromkeys([*from_wordnet, *self.lexicon.detail_names]))

    def with_senses(self, table: SenseTable) -> Model:
        """A copy that adds the columns of a table, as `read_senses` gives it, to each sense."""
        if isinstance(table, WordNetSenses) and not self.answers_any_word:
            raise ConfigError("WordNet can be a glossary only in training: train --senses wordnet")
        return replace(self, lexicon=self.lexicon.described(table))

    def update(
        self, examples: Iterable[Instance] = (), *, senses: Any = None, unlabelled: Any = ()
    ) -> Model:
        """Add the examples' words, or retrain them from these examples alone, and return the model.

        The other words stay as they are. The arguments are `train`'s.
        """
        from syntalex.models.updating import updated

        self.state, self.lexicon = updated(self, examples, senses, unlabelled)
        vars(self).pop("finder", None)
        return self

    def prior(self, word: str, senses: Sequence[str]) -> Array:
        """The shares of some of a word's senses, before any context is read."""
        if self.answers_any_word and all(map(word_of_key, senses)):
            from syntalex.wordnet.database import load_wordnet

            wordnet = load_wordnet()
            shares = np.exp(wordnet.log_frequencies(np.array([*map(wordnet.find_sense, senses)])))
        else:
            known = self.lexicon.prior(word) if word in self.lexicon.senses else {}
            shares = np.array([known.get(sense, 0) + 1e-12 for sense in senses])
        return np.asarray(shares / shares.sum())

    def gives_prior(self, instance: Instance) -> bool:
        """Whether the text holds nothing but the word, so that the weights have nothing to read."""
        if (
            len(instance.document.text) >= len(instance.target) + _BARE
            or self.annotator.edition == 1
        ):
            return False
        # A target unlike its word is evidence itself.
        return (
            not any(map(str.isalnum, instance.left + instance.right))
            and resembles(instance.target, Word.named(instance.word, None).lemma)
            and any(node.supervised for node in self.system.nodes())
        )

    def answer(self, instances: Iterable[Instance]) -> Answers:
        """Each instance's probabilities. An instance of an unknown word is left unanswered."""
        done: list[Instance] = []
        parts = []
        for chunk, answers in self.answer_stream(instances):
            parts.append((np.arange(len(done), len(done) + len(chunk)), answers))
            done += chunk
        return parts[0][1] if len(parts) == 1 else Answers.gather(done, parts)

    def answer_stream(self, instances: Iterable[Instance]) -> Iterator[tuple[Corpus, Answers]]:
        """Answer any number of instances in bounded memory, a chunk at a time and in order."""
        unanswered: Counter[str] = Counter()
        total = 0
        with progress("Answering", None) as advance:
            for chunk in _chunks(as_instances(instances, all_rows=True)):
                answers = self.answer_chunk(chunk)
                pairs = zip(chunk, answers.sources, strict=True)
                unanswered.update(i.word for i, source in pairs if not source and not i.problem)
                total += sum(not instance.problem for instance in chunk)
                advance(len(chunk))
                yield chunk, answers
        missed = unanswered.total()
        if missed and missed == total:
            raise DataError(
                f"the model knows none of these words: {examples(unanswered)}. "
                f"It knows {examples(self.words, 8)}"
            )
        if missed:
            log.warning(
                f"Left {counted(missed, 'instance')} unanswered, of words that the model lacks: "
                f"{examples(unanswered, 5)}"
            )

    def answer_chunk(self, corpus: Corpus) -> Answers:
        """Answer instances that fit in memory, with no note about those left unanswered."""
        if len(usable := [row for row, i in enumerate(corpus) if not i.problem]) < len(corpus):
            parts = [(np.array(usable), self.answer_chunk(corpus[usable]))] if usable else []
            return Answers.gather(corpus, parts)
        try:
            data = self.data(corpus)
            answers = self._with_bare_priors(self.system.answer(self.state, data), data)
        except DAMAGE as error:
            if self._file is None or isinstance(error, SyntalexError):
                raise
            raise SyntalexError(
                f"answering failed ({error!r:.200}). {self._file} is as it was saved, so if "
                "syntalex saved it, please report this fault"
            ) from error
        return replace(
            answers.with_no_sense_as_unknown(), words=[instance.word for instance in corpus]
        )

    def _with_bare_priors(self, answers: Answers, data: Data) -> Answers:
        bare = [row for row, instance in enumerate(data.corpus) if self.gives_prior(instance)]
        if not bare:
            return answers
        weights, bounds = answers.matrix.data.copy(), answers.matrix.indptr
        for row in bare:
            cells = slice(bounds[row], bounds[row + 1])
            if senses := [answers.senses[column] for column in answers.matrix.indices[cells]]:
                weights[cells] = self.prior(data.corpus[row].word, senses)
        return answers.reweighted(weights)

    def data(self, corpus: Corpus) -> Data:
        """Instances as the system takes them: under the model's own names for their words."""
        self.annotator.check_language(corpus)
        renamed, features = self.finder.renamed(corpus), self.system.feature_sets
        return Data(renamed, self.lexicon, self.annotator, self.seed, features)

    def predict(self, texts: Iterable[str | Instance], word: str | None = None) -> list[str | None]:
        """The top sense of each text, or None where its word is unknown.

        Args:
            texts: Sentences with the target marked, as in ``"Wait in [line]."``, or instances.
            word: The word that the targets belong to, if their forms do not say.
        """
        return self.answer_chunk(self.instances(texts, word)).best()

    def probabilities(
        self, texts: Iterable[str | Instance], word: str | None = None
    ) -> list[dict[str, float]]:
        """Like `predict`, but give each text's senses with their probabilities, highest first."""
        return self.answer_chunk(self.instances(texts, word)).probabilities()

    def instances(self, texts: Iterable[str | Instance], word: str | None = None) -> Corpus:
        """Marked sentences as instances of the model's words."""
        items = [texts] if isinstance(texts, str) else as_items(texts, word)
        return Corpus(
            item if isinstance(item, Instance) else self._marked(item, str(number), word)
            for number, item in enumerate(items, 1)
        )

    def _marked(self, text: str, id_: str, word: str | None) -> Instance:
        instance = marked_instance(text, id_, word, self.finder.knows, lenient=True)
        return instance if word else self.finder.by_target([instance])[0]

    def save(self, path: PathLike | IO[bytes]) -> None:
        """Write the model to one file, which replaces any old one only once it is complete."""
        annotator = self.annotator
        pipeline = annotator.pipeline_for(self.system.needs)
        description = {
            "syntalex": __version__,
            "system": to_config(self.system),
            "seed": self.seed,
            "language": annotator.language,
            "tags": annotator.tags,
            "edition": annotator.edition,
            "pipeline": [pipeline.name, pipeline.version] if pipeline else None,
            "lexicon": self.lexicon,
        }
        write_archive(path, description, self.state)


def load(
    path: PathLike | IO[bytes],
    *,
    spacy_model: str | None = None,
    encoder: PathLike | None = None,
    jobs: int | None = None,
    cache: bool = True,
) -> Model:
    """Open a model file.

    Args:
        path: The file.
        spacy_model: The spaCy pipeline's package or folder, if it is not an installed package.
        encoder: Where the folder of the encoder that it was trained with is now.
        jobs: The number of processes that annotate; all cores by default.
        cache: Whether to use the annotation cache.
    """
    content, jobs = read_archive(path), core_count(jobs)
    chosen = named_pipeline(str(spacy_model)) if spacy_model else None
    try:
        system = from_config(dict(content["system"]))
        system = _with_encoder(system, encoder) if encoder else system
        recorded = msgspec.convert(content["pipeline"], tuple[str, str] | None)
        if chosen and recorded and (chosen.name, chosen.version) != recorded:
            was = " ".join(recorded)
            log.warning(f"The model was trained with {was}, not {chosen.name} {chosen.version}")
        pipeline = chosen or (Pipeline(*recorded) if recorded else None)
        language = language_code(content["language"]) or ""
        tags, edition = str(content["tags"]), int(content["edition"])
        annotator = Annotator(language, tags, pipeline, jobs, Cache(cache), edition)
        lexicon = msgspec.convert(content["lexicon"], Inventory)
        return Model(system, content["state"], lexicon, annotator, int(content["seed"]), str(path))
    except ConfigError as error:
        raise ModelFileError(
            f"{path} needs something that is not here: {error}. Register or install your own "
            "parts before loading, or upgrade syntalex."
        ) from None
    except ResourceError:
        raise
    except (*DAMAGE, msgspec.ValidationError) as error:
        raise damaged(path, error) from None


def _with_encoder(system: System, folder: PathLike) -> System:
    """The features that were trained with this folder's files now look for them there."""
    from syntalex.annotation.encoder.spec import EncoderSpec
    from syntalex.annotation.encoder.store import pinned

    found = pinned(EncoderSpec(os.path.abspath(os.path.expanduser(folder))), may_fetch=False)
    if all(getattr(feature, "pin", "") != found.pin for feature in system.feature_sets):
        raise ResourceError(f"the model was not trained with the encoder in {folder}")
    return system.with_features(
        lambda features: [
            replace(f, encoder=found.name)
            if isinstance(f, Contextual) and f.pin == found.pin
            else f
            for f in features
        ]
    )


def _chunks(instances: Iterable[Instance]) -> Iterator[Corpus]:
    def size(instance: Instance) -> int:
        return _CHARACTERS_OF_OVERHEAD + instance.context_span[1] - instance.context_span[0]

    return map(Corpus, batched_by_size(instances, size, _CHARACTERS_PER_CHUNK))
