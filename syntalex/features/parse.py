"""Features of the dependency parse."""

from collections.abc import Iterable

from syntalex.annotation.context import EDGE, Context
from syntalex.features.base import FEATURE_SETS, FeatureSet

_PREPOSITIONS = frozenset({"prep", "agent", "dative"})


@FEATURE_SETS.register("dependency")
class Dependencies(FeatureSet):
    """The target's head and dependents: each relation alone, with its lemma and with its tag.

    A preposition is looked through, so that *interest in art* also has *art*.
    """

    needs = frozenset({"tags", "parse"})

    def features(self, context: Context) -> Iterable[str]:
        sentence = context.sentence
        relations, lemmas, target = sentence.relations, sentence.lemmas, sentence.target
        head, relation = sentence.heads[target], relations[target]
        links = [(f"is {relation} of", head)] if head != target else []
        if relations[head] in _PREPOSITIONS and head != target:
            links.append((f"follows '{lemmas[head]}' under", sentence.heads[head]))
        children = [c for c in sentence.children(target) if relations[c] != "punct"]
        for child in children:
            links.append((f"has {relations[child]}", child))
            if relations[child] in _PREPOSITIONS:
                links += [(f"has '{lemmas[child]}' with", c) for c in sentence.children(child)]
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
        return f"the target {feature}"
