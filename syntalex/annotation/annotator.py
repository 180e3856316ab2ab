"""Annotating instances: each distinct text once, in batches, through the cache."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from msgspec import json

from syntalex.annotation.cache import Cache, cache_key
from syntalex.annotation.context import Sentence
from syntalex.annotation.pipelines import analyse, segmented
from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import ConfigError, DataError, ResourceError
from syntalex.core.parallel import chunked, core_count, on_cluster, run_tasks
from syntalex.core.progress import progress
from syntalex.resources import pipelines
from syntalex.resources.pipelines import Pipeline
from syntalex.words.language import DEFAULT_LANGUAGE, language_code
from syntalex.words.tokens import sentence_span, token_range, tokeniser

Item = TypeVar("Item")

PARSE = frozenset({"tags", "parse"})
_UNSPACED_LANGUAGES = ("zh", "ja", "th")
_LONGEST_SENTENCE = 120
# Generous, so that a search bounded by it seldom cuts a token.
_CHARACTERS_PER_TOKEN = 14
_SENTENCES_PER_TASK = 256
_SENTENCES_WORTH_WORKERS = 1500
# Opening the cache would take longer than annotating this few.
_TOO_FEW_TO_CACHE = 4
_MOST_RECENT = 5000


@dataclass(frozen=True)
class Annotator:
    """Which tools annotate a corpus, and what they may use.

    Attributes:
        language: The language code.
        tags: Whose part-of-speech tags features read: ``spacy`` or ``supplied``.
        chosen_pipeline: The pipeline that the user or a model file named, if any.
        jobs: The number of processes; None for all cores.
        cache: The annotation cache.
        edition: How text is read, which a model keeps to. Edition 2 normalises it, has a pipeline
            segment text without spaces, and knows prepositions under any language's labels.
    """

    language: str = DEFAULT_LANGUAGE
    tags: str = "spacy"
    chosen_pipeline: Pipeline | None = None
    jobs: int | None = None
    cache: Cache = field(default_factory=Cache, compare=False)
    edition: int = 2

    @classmethod
    def create(
        cls,
        language: str | None,
        tags: str = "spacy",
        spacy_model: str | None = None,
        jobs: int | None = None,
        cache: bool = True,
    ) -> Annotator:
        if tags not in ("spacy", "supplied"):
            raise ConfigError(f"tags must be 'spacy' or 'supplied', not {tags!r}")
        pipeline = pipelines.named_pipeline(str(spacy_model)) if spacy_model else None
        if pipeline and pipeline.language != "xx":
            language = language or pipeline.language
        return cls(language or DEFAULT_LANGUAGE, tags, pipeline, core_count(jobs), Cache(cache))

    @cached_property
    def pipeline(self) -> Pipeline | None:
        return self.chosen_pipeline or pipelines.default_pipeline(self.language)

    def uses_pipeline(self, needs: frozenset[str]) -> bool:
        return "parse" in needs or ("tags" in needs and self.tags == "spacy")

    def check_language(self, corpus: Corpus) -> None:
        if language_code(corpus.language) not in (None, self.language):
            raise DataError(
                f"the data is in the language {corpus.language!r}, and the model is for "
                f"{self.language!r}; if the data's label is wrong, set --language"
            )

    def pipeline_for(self, needs: frozenset[str]) -> Pipeline | None:
        return self.pipeline if self.uses_pipeline(needs) else None

    def sentences(
        self, instances: Sequence[Instance], needs: frozenset[str], reach: int = 0
    ) -> list[Sentence]:
        """Each instance's sentence, with tags and, if `needs` says so, a parse.

        A `reach` keeps only that many tokens on each side of the target.
        """
        cut = [self._cut(instance, reach, self.uses_pipeline(needs)) for instance in instances]
        if not self.uses_pipeline(needs):
            return [Sentence(*piece) for piece in cut]
        analyses = self._analyse([tokens for tokens, *_ in cut], "parse" in needs)
        sentences = [
            # The tagger's classes, which come last, must not speak against supplied tags.
            Sentence(tokens, start, end, supplied or tags, *(rest[:-1] if supplied else rest))
            for (tokens, start, end, supplied), (tags, *rest) in zip(cut, analyses, strict=True)
        ]
        is_foreign = self.edition > 1 and self.language != "en"
        return [sentence.with_prepositions() for sentence in sentences] if is_foreign else sentences

    def cached(
        self,
        description: str,
        items: Mapping[bytes, Item],
        compute: Callable[[Iterable[list[Item]], int], Iterable[list[bytes]]],
        chunk_size: int,
    ) -> dict[bytes, bytes]:
        """Annotate what the cache lacks, saving each chunk as it comes so that a rerun resumes.

        Args:
            description: What the progress bar says.
            items: The things to annotate, by cache key.
            compute: Maps chunks of items, given how many items there are, to chunks of results.
            chunk_size: The number of items in a chunk.
        """
        cache = self.cache if len(items) > _TOO_FEW_TO_CACHE else Cache(enabled=False)
        results = cache.get(list(items))
        missing = list(chunked((key for key in items if key not in results), chunk_size))
        if not missing:
            return results
        count = sum(map(len, missing))
        with progress(description, count) as advance:
            computed = compute(([items[key] for key in keys] for keys in missing), count)
            for keys, values in zip(missing, computed, strict=True):
                entries = dict(zip(keys, values, strict=True))
                cache.put(entries)
                results.update(entries)
                advance(len(keys))
        return results

    def _cut(
        self, instance: Instance, reach: int, for_pipeline: bool
    ) -> tuple[list[str], int, int, list[str]]:
        """The sentence's tokens, the target's range among them, and any supplied tags."""
        document, splitter = instance.document, tokeniser(self.language)
        first, last = sentence_span(
            instance, (reach or _LONGEST_SENTENCE // 2) * _CHARACTERS_PER_TOKEN
        )
        segments = for_pipeline and self.edition > 1 and self.language in _UNSPACED_LANGUAGES
        if segments and self.pipeline and document.tokens is None:
            document = replace(
                document, tokens=segmented(self.pipeline, document.text, first, last)
            )
        spans = [(first, instance.start), (instance.start, instance.end), (instance.end, last)]
        left, target, right = (splitter.between(document, *span) for span in spans)
        target = target or [instance.target]
        tokens, start, end = [*left, *target, *right], len(left), len(left) + len(target)
        tags: list[str] = []
        if self.tags == "supplied":
            if document.tokens is None or document.tags is None:
                raise DataError(
                    f"instance {instance.id!r} has no tags of its own; `--tags supplied` needs "
                    "them in training and test data alike"
                )
            tags = [t for s in spans for t in document.tags[token_range(document.tokens, *s)]]
        if not reach:
            reach = _LONGEST_SENTENCE // 2 if len(tokens) > _LONGEST_SENTENCE else len(tokens)
        kept = slice(max(0, start - reach), end + reach)
        return tokens[kept], start - kept.start, end - kept.start, tags[kept]

    def _analyse(self, sentences: list[list[str]], parse: bool) -> list[Any]:
        if (pipeline := self.pipeline) is None:
            raise ResourceError(
                f"there is no spaCy pipeline for the language {self.language!r}; install one or "
                "name one with --spacy-model. `--preset fast` needs none."
            )

        def compute(chunks: Iterable[list[list[str]]], count: int) -> Iterable[list[bytes]]:
            if not on_cluster():
                pipelines.locate(pipeline)  # Fetch it here, not once in each worker.
            tasks = ((pipeline, parse, chunk) for chunk in chunks)
            return run_tasks(analyse, tasks, self.jobs, count >= _SENTENCES_WORTH_WORKERS)

        annotator = f"{pipelines.identity(pipeline)} {'parse, classes' if parse else 'tags'}"
        keys = [cache_key(annotator, "\x1f".join(tokens)) for tokens in sentences]
        description = "Parsing" if parse else "Tagging"
        recent = self.cache.recent
        items = {
            key: tokens for key, tokens in zip(keys, sentences, strict=True) if key not in recent
        }
        packed = self.cached(description, items, compute, _SENTENCES_PER_TASK)
        analyses = recent | {key: json.decode(value) for key, value in packed.items()}
        if len(keys) <= _MOST_RECENT:
            self.cache.recent = {key: analyses[key] for key in keys}
        return [analyses[key] for key in keys]
