"""The node that chooses a system for each word: Optimal Ensembling (Saarikoski et al. 2007)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal, Self, get_args

import numpy as np
from msgspec import Meta

from syntalex.core.answers import Answers
from syntalex.core.arrays import Array
from syntalex.core.corpus import Corpus
from syntalex.core.errors import ConfigError, DataError, counted, examples, log
from syntalex.core.key import Key
from syntalex.core.progress import progress
from syntalex.core.registry import label
from syntalex.features.data import Data
from syntalex.features.encoding import Record
from syntalex.scoring.combiners.base import combine
from syntalex.scoring.folds import Folds
from syntalex.scoring.scorer import Scorer
from syntalex.systems.base import SYSTEMS, PerWord, State, System, ambiguous_words, out_of_fold
from syntalex.systems.learn import Learn
from syntalex.systems.word_factors import (
    LEAST_WORDS,
    FactorName,
    Factors,
    Profile,
    Share,
    predicted_leads,
)
from syntalex.words.names import Names, Word

# A member's accuracy over all words, scaled by this, only breaks ties within a word.
_TIE_BREAK = 1e-9


@SYSTEMS.register("select")
@dataclass(frozen=True, kw_only=True)
class Select(System):
    """Answers each word with one of its members, or with a multifset of two.

    A predictor picks the word's learner from its factors, and cross-validation picks among that
    learner's members. Where all have the same learner, the predictor picks the member itself.

    Its state has the `default` member's number, and for each ambiguous word its `factors`, the
    members' cross-validated `accuracies` and the numbers of those `chosen`. The `members` know only
    the words that they answer.

    Attributes:
        members: The base systems.
        by: ``factors``, or ``cross-validation`` to choose by that alone.
        factors: What the predictor reads: ``grain``, ``posex``, ``negex``, ``dominance``.
        folds: The folds of the cross-validation on the training data.
        multifset: The learner's next best member joins with an equal vote if it is this close
            to the best, such as 0.05 for five points. With 0, none does.
        profiles: What the predictor learns from, as `train_predictor` writes it. By default it
            learns from the training data's own words.
        profiled: Whose accuracies the profiles list.
    """

    supervised = True

    members: tuple[System, ...]
    by: Literal["factors", "cross-validation"] = "factors"
    factors: Annotated[tuple[FactorName, ...], Meta(min_length=1)] = get_args(FactorName)
    folds: Annotated[int, Meta(ge=2, le=1000)] = 10
    multifset: Share = 0.0
    profiled: tuple[str, ...] = ()
    profiles: tuple[Profile, ...] = ()

    def __post_init__(self) -> None:
        if self.profiles and self.profiled != self.candidates:
            raise ConfigError(
                f"the predictor was trained for {examples(self.profiled, 8)}, but the members "
                f"need {examples(self.candidates, 8)}; run syntalex train-predictor again"
            )
        if any(len(profile.accuracies) != len(self.profiled) for profile in self.profiles):
            raise ConfigError(
                "each of the `profiles` needs an accuracy for each name in `profiled`"
            )

    @cached_property
    def candidates(self) -> tuple[str, ...]:
        """The names of what the predictor chooses among."""
        return tuple(dict.fromkeys(self.candidate_of.tolist()))

    @cached_property
    def _learner_of(self) -> Array:
        return np.array(
            [label(m.learner) if isinstance(m, Learn) else m.label for m in self.members]
        )

    @cached_property
    def candidate_of(self) -> Array:
        """The candidate that each member belongs to."""
        several = len(set(self._learner_of)) > 1
        return self._learner_of if several else np.array([m.label for m in self.members])

    def settled(self, corpus: Corpus, language: str) -> Self:
        # Members' labels may change as they settle, which the profiles must not notice.
        node = super(Select, replace(self, profiles=())).settled(corpus, language)
        if self.by == "factors" and self.profiles:
            return replace(node, profiled=node.candidates, profiles=self._of_other_words(corpus))
        count = len(ambiguous_words(corpus))
        if self.by == "factors" and count < LEAST_WORDS:
            log.warning(
                f"Selecting by cross-validation: a best-system predictor needs {LEAST_WORDS} "
                f"ambiguous words to learn from, and the data has {count}"
            )
            return replace(node, by="cross-validation")
        return node

    def _of_other_words(self, corpus: Corpus) -> tuple[Profile, ...]:
        """A profile of one of the corpus's words may have been made from that word's test key."""
        ours = Names(Word.named(word, None).lemma for word in corpus.words)
        others = tuple(profile for profile in self.profiles if not ours.matching(profile.word))
        if len(others) < LEAST_WORDS:
            raise ConfigError(
                f"the predictor has {counted(len(others), 'word')} besides this data's own, and "
                f"needs {LEAST_WORDS}; train it on another corpus"
            )
        if shared := len(self.profiles) - len(others):
            log.info(f"The predictor leaves out {counted(shared, 'word')} that this data has too")
        return others

    def fit(self, data: Data) -> State:
        return self.fit_after(self.cross_validated(data), data)

    def fit_after(self, words: Sequence[Profile], data: Data) -> State:
        """Choose and train, given what `cross_validated` found."""
        state = self._choices(words)
        # Every member gets the words that had no choice, so that an update may change the default.
        others = [row for row, i in enumerate(data.corpus) if i.word not in state["words"]]
        chosen = (sorted({*map(int, rows), *others}) for rows in self._parts(state, data))
        parts = zip(self.members, chosen, strict=True)
        return state | {"members": [member.fit(data.subset(rows)) for member, rows in parts]}

    def cross_validated(self, data: Data) -> list[Profile]:
        """Each ambiguous word, with every member's accuracy on held-out training data."""
        words = ambiguous_words(data.corpus)
        sample = data.subset([row for word in words for row in data.corpus.words[word]])
        right = np.zeros((len(self.members), len(words)))
        splits = []
        for folds in range(self.folds, 1, -1):
            try:
                splits = list(Folds(folds, data.seed).split(sample.corpus))
                break
            except DataError:
                continue  # There are fewer texts than folds.
        with progress("Comparing base systems", len(self.members)) as advance:
            for number, member in enumerate(self.members if splits else ()):
                right[number] = right_by_word(out_of_fold(member, sample, splits), sample.corpus)
                advance(1)
        sizes = [len(sample.corpus.words[word]) for word in words]
        return [
            Profile(word, Factors.of(sample.corpus, word), size, tuple(accuracies))
            for word, size, accuracies in zip(words, sizes, (right / sizes).T.tolist(), strict=True)
        ]

    def by_candidate(self, profile: Profile) -> Profile:
        """Members' accuracies as the predictor sees them: each candidate's best."""
        accuracies = np.array(profile.accuracies)
        best = (float(accuracies[self.candidate_of == name].max()) for name in self.candidates)
        return profile._replace(accuracies=tuple(best))

    def _choices(self, words: Sequence[Profile]) -> State:
        accuracies = np.array([word.accuracies for word in words]).reshape(-1, len(self.members))
        sizes = np.array([word.tested for word in words])
        overall = sizes @ accuracies / max(sizes.sum(), 1)
        scores = accuracies + _TIE_BREAK * overall
        allowed = np.ones(scores.shape, dtype=bool)
        profiles = self.profiles or [self.by_candidate(word) for word in words]
        predicts = self.by == "factors" and bool(words) and len(profiles) >= LEAST_WORDS
        if predicts:
            leads = predicted_leads(profiles, [word.factors for word in words], self.factors)
            allowed = np.array(self.candidates)[leads.argmax(axis=1), None] == self.candidate_of
        records: dict[str, Record] = {
            word.word: {
                "factors": np.array(word.factors),
                "accuracies": word_scores,
                "chosen": self._multifset(word_scores, word_allowed),
            }
            for word, word_scores, word_allowed in zip(words, scores, allowed, strict=True)
        }
        return {"words": PerWord(records), "default": int(overall.argmax()), "predicted": predicts}

    def _multifset(self, scores: Array, allowed: Array) -> Array:
        best = int(np.where(allowed, scores, -1).argmax())
        others = np.flatnonzero(self._learner_of == self._learner_of[best])
        others = others[others != best]
        if self.multifset and len(others):
            next_best = others[scores[others].argmax()]
            if scores[best] - scores[next_best] <= self.multifset + _TIE_BREAK:
                return np.array([best, next_best])
        return np.array([best])

    def chosen(self, state: State, word: str) -> list[int]:
        """The numbers of the members that answer a word."""
        record = state["words"].get(word)
        return [state["default"]] if record is None else list(record["chosen"].tolist())

    def fitted_children(self, state: State, word: str | None) -> list[tuple[System, State]]:
        members = super().fitted_children(state, word)
        return members if word is None else [members[n] for n in self.chosen(state, word)]

    def _parts(self, state: State, data: Data) -> list[list[int]]:
        """For each member, the positions that it answers."""
        parts: list[list[int]] = [[] for _ in self.members]
        for word, rows in data.corpus.words.items():
            for number in self.chosen(state, word):
                parts[number] += rows
        return parts

    def answer(self, state: State, data: Data) -> Answers:
        answers = []
        parts = zip(self.members, state["members"], self._parts(state, data), strict=True)
        for member, fitted, rows in parts:
            given = [(np.array(rows), member.answer(fitted, data.subset(rows)))] if rows else []
            answers.append(Answers.gather(data.corpus, given))
        return combine(answers)


def right_by_word(answers: Answers, corpus: Corpus) -> Array:
    """How many of each word's instances, which are all labelled, are answered rightly."""
    credits = Scorer(Key.of(corpus)).credits(answers)
    return np.array([credits[rows].sum() for rows in corpus.words.values()])
