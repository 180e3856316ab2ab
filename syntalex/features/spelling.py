"""How the target and its two neighbours are spelled: a tagger's clues, without a tagger."""

from collections.abc import Iterable
from functools import lru_cache

from syntalex.annotation.context import EDGE, Context
from syntalex.features.base import FEATURE_SETS, FeatureSet

_PLACES = {"l": "the word before", "t": "the target", "r": "the word after"}
# By whether the letters start the word, and whether they end it.
_RELATIONS = {
    (True, True): "is",
    (True, False): "starts with",
    (False, True): "ends in",
    (False, False): "contains",
}
_PIECE = 4
# As `nearby` reads, so that the context is cut once.
_NEAR = 3
_LONGEST_WORD = 30


@lru_cache(2**15)
def _pieces(place: str, word: str) -> tuple[str, ...]:
    if word == EDGE:
        return (f"{place} is {EDGE}",)
    endings = [f"{place} ends {word[-length:]}" for length in (1, 2, 3)]
    if place == "t":
        return tuple(endings)
    padded = f"^{word[:_LONGEST_WORD]}$"
    starts = range(max(1, len(padded) - _PIECE + 1))
    return (*endings, *(f"{place} has {padded[start : start + _PIECE]}" for start in starts))


@FEATURE_SETS.register("subword")
class Subwords(FeatureSet):
    """The three words' endings, and the neighbours' runs of four letters."""

    def features(self, context: Context) -> Iterable[str]:
        left, target, right = context.around(_NEAR)[_NEAR - 1 : _NEAR + 2]
        return _pieces("l", left) + _pieces("t", target) + _pieces("r", right)

    def explain(self, feature: str) -> str:
        place, verb, letters = feature.split(" ", 2)
        if verb == "is":
            return f"the target {'starts' if place == 'l' else 'ends'} the context"
        edges = letters.startswith("^"), verb == "ends" or letters.endswith("$")
        return f'{_PLACES[place]} {_RELATIONS[edges]} "{letters.strip("^$") or letters}"'


def _shape(word: str) -> str:
    if word[0].isupper():
        return "CAPITALS" if len(word) > 1 and word.isupper() else "Capitalised"
    return "lower-case" if word[0].isalpha() else "a-number" if word[0].isdigit() else word[0]


@FEATURE_SETS.register("shape")
class Shapes(FeatureSet):
    """Whether the three words are capitalised, numbers or punctuation, alone and in pairs."""

    def features(self, context: Context) -> Iterable[str]:
        before, after = context.near(_NEAR)
        left, right = _shape(before[-1]) if before else EDGE, _shape(after[0]) if after else EDGE
        target = f"[{_shape(context.instance.target)}]"
        return [target, f"{left} [_]", f"[_] {right}", f"{left} {target}", f"{target} {right}"]

    def explain(self, feature: str) -> str:
        return f"the words look like {feature}"
