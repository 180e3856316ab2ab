"""Deciding which of a model's words a target belongs to."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from syntalex.annotation.annotator import PARSE, Annotator
from syntalex.annotation.context import Sentence
from syntalex.annotation.pipelines import locate
from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import ResourceError, log
from syntalex.features.base import SentenceFeatureSet
from syntalex.formats.tables import word_is_guessed
from syntalex.formats.wordnet import wordnet_pos
from syntalex.models.lexicon import Lexicon
from syntalex.models.system import System


class WordNamer:
    """Goes by the forms seen in training, and asks the pipeline only where they leave doubt."""

    def __init__(self, lexicon: Lexicon, system: System, annotator: Annotator) -> None:
        self._lexicon, self._system, self._annotator = lexicon, system, annotator

    @cached_property
    def can_parse(self) -> bool:
        """Whether a pipeline is at hand to tell targets' lemmas and parts of speech."""
        if self._annotator.pipeline is None:
            return False
        try:
            locate(self._annotator.pipeline)
        except ResourceError as error:
            if self._annotator.uses_pipeline(self._system.needs):
                raise
            log.warning(f"Only the forms seen in training will match: {error}")
            return False
        return True

    def parsed(self, instances: Sequence[Instance]) -> list[Sentence]:
        """The targets' sentences, cut as the features cut them so that the cache serves both."""
        reaches = (f.reach for f in self._system.feature_sets if isinstance(f, SentenceFeatureSet))
        annotator = replace(self._annotator, tags="spacy")
        return annotator.sentences(instances, PARSE, min(reaches, default=0)) if instances else []

    def renamed(self, corpus: Corpus) -> Corpus:
        """The corpus under the model's own names for its words."""
        names = {word: self._lexicon.own_name(word) for word in corpus.words}
        if any(word != name for word, name in names.items()):
            corpus = Corpus(replace(instance, word=names[instance.word]) for instance in corpus)
        if guessed := [row for row, i in enumerate(corpus) if self._is_misnamed(i)]:
            instances = list(corpus)
            for row, instance in zip(guessed, self.by_target(corpus[guessed]), strict=True):
                instances[row] = instance
            corpus = Corpus(instances)
        return corpus

    def by_target(self, instances: Sequence[Instance]) -> list[Instance]:
        """The instances, each under the model's word for its target if it has one."""
        lexicon, any_word = self._lexicon, self._system.has_open_vocabulary
        candidates = [lexicon.resembling(instance.target) for instance in instances]
        doubtful = [
            row
            for row, words in enumerate(candidates)
            if any_word or (len(words) != 1 and lexicon.lemmas)
        ]
        if doubtful and self.can_parse:
            parsed = self.parsed([instances[row] for row in doubtful])
            for row, sentence in zip(doubtful, parsed, strict=True):
                found = _wordnet_word(instances[row], sentence) if any_word else None
                if word := found or lexicon.choose(candidates[row], sentence):
                    candidates[row] = [word]
        return [
            replace(i, word=(words or lexicon.inflected_from(i.target) or [i.word or i.target])[0])
            for i, words in zip(instances, candidates, strict=True)
        ]

    def _is_misnamed(self, instance: Instance) -> bool:
        """Whether its table named no word, and the reader's guess is not ours for its target."""
        return word_is_guessed(instance) and instance.word not in (
            self._lexicon.seen_as(instance.target) or self._lexicon.senses
        )


def _wordnet_word(instance: Instance, sentence: Sentence) -> str | None:
    from syntalex.knowledge.wordnet import load_wordnet

    wordnet, tag = load_wordnet(), sentence.tags[sentence.target]
    number = wordnet.find_word(instance.target, pos, tag) if (pos := wordnet_pos(tag)) else -1
    return wordnet.words[number] if number >= 0 else None
