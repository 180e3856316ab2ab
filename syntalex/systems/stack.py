"""The ensemble node that learns how to combine its members."""

import math
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from syntalex.core.answers import Answers
from syntalex.core.arrays import Array
from syntalex.core.corpus import Corpus
from syntalex.core.errors import DataError
from syntalex.core.key import Key
from syntalex.features.data import Data
from syntalex.scoring.combiners.base import with_unknown
from syntalex.scoring.folds import AMPLE_EXAMPLES, Folds, Split
from syntalex.scoring.scorer import Scorer
from syntalex.scoring.stacking import fit_stack, stack, summing
from syntalex.systems.base import SYSTEMS, State, ambiguous_words, out_of_fold
from syntalex.systems.combine import Ensemble
from syntalex.systems.learn import Learn
from syntalex.systems.learners.majority import Majority

# Each member has already counted how common a sense is. Told that too, the stack counts it once.
_FREQUENCIES = Learn(learner=Majority())
# More held-out answers than this no longer move the few weights.
_ANSWERS_WANTED = 10_000


@SYSTEMS.register("stack")
@dataclass(frozen=True, kw_only=True)
class Stack(Ensemble):
    """Combines its members by weights learned from their out-of-fold answers, pooled over words.

    It starts from the sum, by the members' `weight`, and stays there on little data. Its state
    has the `members`, the senses' `frequencies`, and `weights` with a row for each of those.

    Attributes:
        folds: The folds of the cross-validation on the training data.
    """

    supervised = True

    folds: Annotated[int, Meta(ge=2, le=1000)] = 5

    def fit(self, data: Data) -> State:
        return {
            **super().fit(data),
            "frequencies": _FREQUENCIES.fit(data),
            "weights": self._weights(data),
        }

    def answer(self, state: State, data: Data) -> Answers:
        frequencies = _FREQUENCIES.answer(state["frequencies"], data)
        members = self.members_answers(state, data)
        stacked = stack([*members, frequencies], state["weights"])
        return with_unknown(stacked, members, [member.weight for member in self.members])

    def _weights(self, data: Data) -> Array:
        corpus, weights = data.corpus, [*(member.weight for member in self.members), 0.0]
        words = (word for word in ambiguous_words(corpus) if _is_ample(corpus, word))
        sample = data.subset([row for word in words for row in corpus.words[word]])
        if not (splits := self._splits(sample)):
            return summing(weights)
        held_out = [out_of_fold(system, sample, splits) for system in (*self.members, _FREQUENCIES)]
        return fit_stack(held_out, Scorer(Key.of(sample.corpus)), weights)

    def _splits(self, sample: Data) -> list[Split]:
        for folds in range(min(self.folds, len(sample)), 1, -1):
            try:
                splits = list(Folds(folds, sample.seed).split(sample.corpus))
            except DataError:
                continue  # There are fewer texts than folds.
            return splits[: math.ceil(folds * _ANSWERS_WANTED / len(sample))]
        return []


def _is_ample(corpus: Corpus, word: str) -> bool:
    """Whether a word can be held out. Among a few examples a sense, the held-out one's sense is
    always the rarest that is left, and a stack would learn to answer that.
    """
    return max(corpus.sense_counts(word).values()) >= AMPLE_EXAMPLES
