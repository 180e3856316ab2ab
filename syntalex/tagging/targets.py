"""Finding a model's words in running text."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from syntalex.annotation.context import Sentence
from syntalex.annotation.pipelines import irregular_forms
from syntalex.annotation.tokens import sentence_starts, tokeniser
from syntalex.core.corpus import Document, Instance, Span, split_word
from syntalex.models.model import Model

_LONGEST_HALF_CONTEXT = 1000
_LONGEST_ENDING = 5
_SHORTEST_STEM = 2


class _Candidate(NamedTuple):
    instance: Instance
    #: The words that had this form in training.
    seen_as: list[str]


class TargetFinder:
    """Matches the forms seen in training, longest first. Where words are lemmas with a part of
    speech, such as ``art.n``, the pipeline checks that, and finds their other inflections.
    """

    def __init__(self, model: Model) -> None:
        self._model, self._lexicon = model, model.lexicon
        #: How often each form seen in training stood as another part of speech.
        self.passed_over: Counter[str] = Counter()
        self._tokeniser = tokeniser(model.annotator.language)
        self._parses = bool(self._lexicon.lemmas) and model.namer.can_parse
        phrases = [lemma.replace("_", " ") for lemma in self._lexicon.lemmas if "_" in lemma]
        lengths: dict[str, set[int]] = {}
        for form in (*self._lexicon.by_form, *(phrases if self._parses else ())):
            tokens = self._tokeniser.split(form)
            lengths.setdefault(tokens[0].lower(), set()).add(len(tokens))
        self._lengths = {first: sorted(its, reverse=True) for first, its in lengths.items()}

    def find(self, texts: Sequence[str]) -> list[list[Instance]]:
        """The targets of each text, in order, none overlapping another."""
        candidates = [list(self._candidates(text)) for text in texts]
        doubtful = [c.instance for found in candidates for c in found if self._is_doubtful(c)]
        sentences = iter(self._model.namer.parsed(doubtful))
        targets: list[list[Instance]] = []
        for found in candidates:
            chosen: list[Instance] = []
            targets.append(chosen)
            for candidate in found:
                word = next(iter(candidate.seen_as), None)
                instance = candidate.instance
                if self._is_doubtful(candidate):
                    word = self._choose(candidate, next(sentences))
                if word and not (chosen and instance.start < chosen[-1].end):
                    chosen.append(replace(instance, word=word))
        return targets

    def _choose(self, candidate: _Candidate, sentence: Sentence) -> str | None:
        if word := self._lexicon.choose(candidate.seen_as, sentence):
            return word
        # Taggers often take an adjective for an adverb, as in "it got harder".
        adjectives = [word for word in candidate.seen_as if split_word(word)[1] in ("a", "j")]
        if adjectives and sentence.pos[sentence.target] == "ADV":
            return adjectives[0]
        if candidate.seen_as:
            self.passed_over[candidate.instance.target.lower()] += 1
        return None

    def _is_doubtful(self, candidate: _Candidate) -> bool:
        seen_as = candidate.seen_as
        return self._parses and not (seen_as and seen_as[0] in self._lexicon.by_lemma)

    def _candidates(self, text: str) -> Iterator[_Candidate]:
        """Spans that may be targets, by start and then from the longest."""
        spans = self._tokeniser.spans(text)
        document: Document | None = None
        for index, (start, end) in enumerate(spans):
            token = text[start:end].lower()
            lemmas = self._possible_lemmas(token) if self._parses else []
            if not lemmas and token not in self._lengths:
                continue
            lengths = {n for first in (token, *lemmas) for n in self._lengths.get(first, ())}
            for length in sorted(lengths | {1}, reverse=True):
                if index + length > len(spans):
                    continue
                words = text[start : spans[index + length - 1][1]].split()
                seen_as = self._lexicon.seen_as(" ".join(words))
                inflected = bool(lemmas) if length == 1 else self._is_phrase(lemmas, words[1:])
                if seen_as or inflected:
                    document = document or Document(text, sentences=tuple(sentence_starts(text)))
                    span = start, spans[index + length - 1][1]
                    context = _context(document, span)
                    yield _Candidate(Instance(document, *span, "", "", context=context), seen_as)

    def _is_phrase(self, first_lemmas: list[str], rest: list[str]) -> bool:
        return any("_".join([f, *rest]).lower() in self._lexicon.lemmas for f in first_lemmas)

    def _possible_lemmas(self, token: str) -> list[str]:
        """A cheap guess, which spares parsing the sentences that cannot hold a target."""
        stems = (token[: len(token) - cut] for cut in range(min(_LONGEST_ENDING + 1, len(token))))
        lemmas = [lemma for stem in stems for lemma in self._stems.get(stem, ())]
        lemmas += self._irregular.get(token, ())
        return lemmas

    @cached_property
    def _stems(self) -> dict[str, list[str]]:
        stems: dict[str, list[str]] = {}
        for lemma in self._first_words:
            # English changes at most a lemma's last letter; other languages change more.
            changed = 1 if self._model.annotator.language == "en" else 3
            for cut in range(changed + 1):
                if cut == 0 or len(lemma) - cut >= _SHORTEST_STEM:
                    stems.setdefault(lemma[: len(lemma) - cut], []).append(lemma)
        return stems

    @cached_property
    def _irregular(self) -> dict[str, list[str]]:
        assert self._model.annotator.pipeline
        forms: dict[str, list[str]] = {}
        for form, lemma in irregular_forms(self._model.annotator.pipeline):
            if lemma in self._first_words:
                forms.setdefault(form, []).append(lemma)
        return forms

    @cached_property
    def _first_words(self) -> frozenset[str]:
        return frozenset(lemma.partition("_")[0].lower() for lemma in self._lexicon.lemmas)


def _context(document: Document, target: Span) -> Span:
    """The target's sentence and its neighbours."""
    starts = document.sentences or (0,)
    index = bisect_right(starts, target[0]) - 1
    first = starts[max(index - 1, 0)]
    last = starts[index + 2] if index + 2 < len(starts) else len(document.text)
    return (
        max(first, target[0] - _LONGEST_HALF_CONTEXT),
        min(max(last, target[1]), target[1] + _LONGEST_HALF_CONTEXT),
    )
