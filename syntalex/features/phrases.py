"""The phrase that houses the target, and its parent, derived from the dependency parse."""

from collections.abc import Iterable

from syntalex.annotation.context import Context, Sentence
from syntalex.features.base import FEATURE_SETS, SentenceFeatureSet

# A word in one of these relations heads no phrase: it sits in its head's.
_INSIDE_PHRASE = frozenset(
    "amod compound det nummod nmod poss predet quantmod aux auxpass neg prt nk flat".split()  # noqa: SIM905
)
_AUXILIARIES = frozenset({"aux", "auxpass", "aux:pass"})
_SUBJECTS = frozenset({"nsubj", "nsubjpass", "nsubj:pass", "csubj", "csubjpass", "expl", "sb"})
_PHRASES = {"VERB": "VP", "AUX": "VP", "ADJ": "ADJP", "ADV": "ADVP", "ADP": "PP", "SCONJ": "SBAR"}


def _phrase_head(sentence: Sentence, token: int) -> int:
    while sentence.relations[token] in _INSIDE_PHRASE and sentence.heads[token] != token:
        token = sentence.heads[token]
    return token


def _own_head(sentence: Sentence) -> int:
    return _phrase_head(sentence, sentence.target)


def _parent_head(sentence: Sentence) -> int:
    """The head of the phrase above. The main verb also heads the sentence, its own parent."""
    own = _own_head(sentence)
    # In the Penn Treebank "to", "will" and "has" each head a verb phrase around their verb's.
    before = [
        c for c in sentence.children(own) if c < own and sentence.relations[c] in _AUXILIARIES
    ]
    return before[-1] if before else _phrase_head(sentence, sentence.heads[own])


@FEATURE_SETS.register("head")
class Head(SentenceFeatureSet):
    """The head word of the phrase that houses the target."""

    def features(self, context: Context) -> Iterable[str]:
        return [context.sentence.tokens[_own_head(context.sentence)].lower()]

    def explain(self, feature: str) -> str:
        return f'the target\'s phrase is headed by "{feature}"'


@FEATURE_SETS.register("parent")
class Parent(SentenceFeatureSet):
    """The head word of the parent phrase."""

    def features(self, context: Context) -> Iterable[str]:
        return [context.sentence.tokens[_parent_head(context.sentence)].lower()]

    def explain(self, feature: str) -> str:
        return f'the parent phrase is headed by "{feature}"'


@FEATURE_SETS.register("phrase")
class Phrase(SentenceFeatureSet):
    """The type of the phrase that houses the target."""

    def features(self, context: Context) -> Iterable[str]:
        return [_PHRASES.get(context.sentence.pos[_own_head(context.sentence)], "NP")]

    def explain(self, feature: str) -> str:
        return f"the target's phrase is of type {feature}"


@FEATURE_SETS.register("parent-phrase")
class ParentPhrase(SentenceFeatureSet):
    """The type of the parent phrase."""

    def features(self, context: Context) -> Iterable[str]:
        sentence = context.sentence
        own, parent = _own_head(sentence), _parent_head(sentence)
        if sentence.relations[parent] in _AUXILIARIES and own != parent:
            return ["VP"]
        if own == parent or sentence.relations[own] in _SUBJECTS:
            return ["S"]
        return [_PHRASES.get(sentence.pos[parent], "NP")]

    def explain(self, feature: str) -> str:
        return f"the parent phrase is of type {feature}"
