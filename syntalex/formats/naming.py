"""Naming words after their targets, where nothing else names them."""

from collections.abc import Iterable

_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""))


def base_forms(form: str) -> list[str]:
    """What a form may be a regular inflection of."""
    stems = (form.removesuffix(ending) + end for ending, end in _ENDINGS if form.endswith(ending))
    return [stem for stem in stems if len(stem) > 1]


class Namer:
    """Puts "Line", "lines" and "lined" with "line" when that is a target too. Capitals
    throughout, as in "US", make a word of their own.
    """

    def __init__(self) -> None:
        self._by_target: dict[str, str] = {}
        self._by_form: dict[str, str] = {}

    def meet(self, targets: Iterable[str]) -> None:
        """Name several targets at once, so that the shortest form gives the name."""
        for target in sorted(set(targets), key=lambda target: (len(target), target)):
            self.word(target)

    def word(self, target: str) -> str:
        if target not in self._by_target:
            form = " ".join(target.split())
            form = form.lower() if form.istitle() or form == form.capitalize() else form
            related = (self._by_form.get(base) for base in (form, *base_forms(form)))
            self._by_target[target] = word = next(filter(None, related), form)
            # A base form that comes later joins the inflection that came first.
            for known in (form, *base_forms(form)[:1]):
                self._by_form.setdefault(known, word)
        return self._by_target[target]
