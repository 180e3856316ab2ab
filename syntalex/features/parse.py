"""Features of the dependency parse."""

from collections.abc import Iterable

from syntalex.annotation.context import EDGE, Context, Sentence
from syntalex.features.base import FEATURE_SETS, SentenceFeatureSet

_PREPOSITIONS = frozenset({"prep", "agent", "dative"})
_KINDS = {"NOUN": "noun", "VERB": "verb", "ADP": "preposition"}
_REACH = 7


@FEATURE_SETS.register("dependency")
class Dependencies(SentenceFeatureSet):
    """The target's head and dependents: each relation alone, with its lemma and with its tag.

    A preposition is looked through, so that *interest in art* also has *art*.
    """

    def features(self, context: Context) -> Iterable[str]:
        sentence = context.sentence
        relations, lemmas, target = sentence.relations, sentence.lemmas, sentence.target
        head, relation = sentence.heads[target], relations[target]
        links = [(f"is {relation} of", head)] if head != target else []
        if relations[head] in _PREPOSITIONS and head != target:
            links.append((f"follows '{lemmas[head]}' under", sentence.heads[head]))
        if head != target and (marker := sentence.marker(target)):
            links.append((f"follows '{marker}' under", head))
        children = [c for c in sentence.children(target) if relations[c] != "punct"]
        for child in children:
            links.append((f"has {relations[child]}", child))
            if relations[child] in _PREPOSITIONS:
                links += [(f"has '{lemmas[child]}' with", c) for c in sentence.children(child)]
            elif marker := sentence.marker(child):
                links.append((f"has '{marker}' with", child))
        frame = " ".join(sorted({relations[child] for child in children}))
        names = [f"has just the dependents {frame or EDGE}"]
        for link, token in links:
            names += [
                f"{link} something",
                f'{link} "{lemmas[token]}"',
                f"{link} {sentence.tags[token]}",
            ]
        return names

    def explain(self, feature: str) -> str:
        if feature.endswith(f"dependents {EDGE}"):
            return "the target has no dependents"
        link, _, last = feature.rpartition(" ")
        is_tag = last.isupper() and not last.endswith('"')
        return f"the target {link} (tagged {last})" if is_tag else f"the target {feature}"


def linked_tokens(sentence: Sentence) -> list[int]:
    """The target's head, its dependents, and the objects of its prepositions."""
    target = sentence.target
    children = sentence.children(target)
    objects = [
        token
        for child in children
        if sentence.relations[child] in _PREPOSITIONS
        for token in sentence.children(child)
    ]
    return [
        token
        for token in (sentence.heads[target], *children, *objects)
        if token != target and sentence.pos[token] not in ("PUNCT", "DET")
    ]


@FEATURE_SETS.register("related")
class RelatedWords(SentenceFeatureSet):
    """The lemmas linked to the target, whatever the relation, so that a misparse costs less."""

    def features(self, context: Context) -> Iterable[str]:
        sentence = context.sentence
        markers = map(sentence.marker, sentence.children(sentence.target))
        marked = [f"{marker} …" for marker in markers if marker]
        return marked + [sentence.lemmas[token] for token in linked_tokens(sentence)]

    def explain(self, feature: str) -> str:
        return f'the target is linked to "{feature}"'


@FEATURE_SETS.register("nearest")
class NearestWords(SentenceFeatureSet):
    """The nearest noun, verb and preposition on each side, within seven tokens."""

    def features(self, context: Context) -> Iterable[str]:
        sentence = context.sentence
        sides = {
            "before": range(max(sentence.start - _REACH, 0), sentence.start),
            "after": reversed(range(sentence.end, min(sentence.end + _REACH, len(sentence.pos)))),
        }
        nearest = {
            f"{_KINDS[sentence.pos[token]]} {side}": sentence.lemmas[token]
            for side, inwards in sides.items()
            for token in inwards
            if sentence.pos[token] in _KINDS
        }
        return [f'{place} is "{lemma}"' for place, lemma in nearest.items()]

    def explain(self, feature: str) -> str:
        return f"the nearest {feature}"
