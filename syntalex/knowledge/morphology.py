"""From an inflected form to the base forms that WordNet may list (its Morphy rules)."""

from collections.abc import Container, Iterator, Mapping, Sequence

_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es: ed:e ed: ing:e ing:",
    "a": "er:e est:e er: est:",
    "r": "",
}
_RULES = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in _ENDINGS.items()}


class Morphology:
    """Args:
    words: The names of WordNet's words, such as ``art.n``.
    irregular: The base forms of irregular words, by names such as ``geese.n``.
    """

    def __init__(self, words: Container[str], irregular: Mapping[str, Sequence[str]]) -> None:
        self._words, self._irregular = words, irregular

    def bases(self, form: str, pos: str) -> Iterator[str]:
        """The lemmas of which `form` is an inflection."""
        found = self._irregular.get(f"{form}.{pos}")
        if found is None:
            found = [
                form.removesuffix(ending) + replacement
                for ending, replacement in _RULES[pos]
                if form.endswith(ending) and not form.endswith("ss") and len(form) > 3
            ]
        return (lemma for lemma in found if f"{lemma}.{pos}" in self._words)

    def stem(self, form: str) -> str:
        """One form for a noun or a verb and its inflections, for matching glosses."""
        return next(self.bases(form, "n"), None) or next(self.bases(form, "v"), form)
