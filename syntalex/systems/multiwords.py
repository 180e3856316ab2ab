"""The node that reads a clue in sense keys such as ``art_gallery%1:06:00::``."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache

import numpy as np

from syntalex.annotation.context import Context
from syntalex.core.answers import Answers
from syntalex.core.arrays import Array
from syntalex.features.base import Positive
from syntalex.features.data import Data
from syntalex.systems.base import SYSTEMS, State, Wrapper
from syntalex.words.inflection import resembles
from syntalex.words.names import Word
from syntalex.words.tokens import tokeniser

_MULTIWORD_KEY = re.compile(r"([^%_-]+(?:[_-][^%_-]+)+)%([1-5]):")
# In "keep_one-s_hands_off" these stand for any possessive.
_PLACEHOLDERS = frozenset({"one", "s", "one's"})
_REACH = 8
_VERB = "2"


@SYSTEMS.register("multiwords")
@dataclass(frozen=True, kw_only=True)
class Multiwords(Wrapper):
    """Favours a sense whose WordNet key names a multiword when the text spells that multiword,
    and doubts it otherwise. One example cannot teach a classifier that. Other senses, and so
    other inventories, are left alone.

    Attributes:
        spelled: What the sense's probability is multiplied by when the text spells it.
        unspelled: What it is multiplied by when the text does not.
    """

    spelled: Positive = 8.0
    unspelled: Positive = 0.05

    def answer(self, state: State, data: Data) -> Answers:
        answers = self.system.answer(state["system"], data)
        factors = self.factors(answers, data)
        return answers.reweighted(answers.matrix.data * factors) if len(factors) else answers

    def factors(self, answers: Answers, data: Data) -> Array:
        """What each stored weight is multiplied by."""
        keys = [_MULTIWORD_KEY.match(sense) for sense in answers.senses]
        columns, factors = answers.matrix.indices, np.ones(len(answers.matrix.data))
        cells = np.flatnonzero(np.array([bool(key) for key in keys], dtype=bool)[columns])
        splitter, context = tokeniser(data.annotator.language), None
        for cell, row in zip(cells.tolist(), answers.cell_rows[cells].tolist(), strict=True):
            instance = data.corpus[row]
            if context is None or context.instance is not instance:
                context = Context(instance, splitter)
            key = keys[columns[cell]]
            if key and (parts := _other_parts(key[1], instance.word)):
                if _is_spelled(context, *parts):
                    factors[cell] = self.spelled
                elif not (key[2] == _VERB and _may_stand_apart(context, parts[1])):
                    factors[cell] = self.unspelled
        return factors


@lru_cache(2**12)
def _other_parts(multiword: str, word: str) -> tuple[list[str], list[str]] | None:
    """The multiword's parts before and after the word; None if the word is the multiword."""
    parts, lemma = re.split("[_-]", multiword), Word.named(word, None).lemma
    if parts == re.split("[ _-]", lemma):
        return None
    own = max(
        range(len(parts)), key=lambda index: SequenceMatcher(None, parts[index], lemma).ratio()
    )
    return parts[:own], parts[own + 1 :]


def _is_spelled(context: Context, before: list[str], after: list[str]) -> bool:
    others = [part for part in (*before, *after) if part not in _PLACEHOLDERS]
    marked = [*context.satellites, *re.split("[ _-]", context.target)]
    if all(any(resembles(token, part) for token in marked) for part in others):
        return True
    left, right = ([t.lower() for t in side if t != "-"] for side in context.near(_REACH))
    return all(
        len(tokens) >= len(parts) and all(map(resembles, tokens, parts))
        for parts, tokens in ((before[::-1], left[::-1]), (after, right))
    )


def _may_stand_apart(context: Context, after: list[str]) -> bool:
    """Whether a verb's particle may follow its object, as in "carried the plan out"."""
    return len(after) == 1 and not context.satellites and after[0] in context.around(4)[-3:]
