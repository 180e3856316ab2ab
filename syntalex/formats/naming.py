"""Naming words after their targets, where nothing else names them."""

from collections.abc import Iterable

#: What people take into a mark by accident, as in ``[bank.]``.
PUNCTUATION = ".,;:!?¿¡()\"'“”‘’«»"
_ENDINGS = (
    ("s", ""), ("es", ""), ("ies", "y"), ("'s", ""), ("’s", ""),
    ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""),
)  # fmt: skip
_LONGEST_ABBREVIATION = 3


def base_forms(form: str) -> list[str]:
    """What a form may be a regular inflection of, or may be without its punctuation."""
    bare = form.strip(PUNCTUATION)
    stems = [bare.removesuffix(ending) + end for ending, end in _ENDINGS if bare.endswith(ending)]
    return [stem for stem in (bare, *stems) if len(stem) > 1 and stem != form]


class Namer:
    """Puts "Line", "LINE", "line." and "lines" with "line" when that is a target too. A few
    capitals, as in "US", make a word of their own.
    """

    def __init__(self) -> None:
        self._by_target: dict[str, str] = {}
        self._by_form: dict[str, str] = {}

    def meet(self, targets: Iterable[str]) -> None:
        """Name several targets at once, so that the shortest form gives the name."""
        for target in sorted(set(targets), key=lambda form: (len(form), form.isupper(), form)):
            self.word(target)

    def word(self, target: str) -> str:
        if target not in self._by_target:
            name = " ".join(target.split())
            name = name.lower() if name.istitle() or name == name.capitalize() else name
            is_shouted = name.isupper() and sum(map(str.isalpha, name)) > _LONGEST_ABBREVIATION
            form = name.lower() if is_shouted else name
            related = (self._by_form.get(base) for base in (form, *base_forms(form)))
            self._by_target[target] = word = next(filter(None, related), name)
            # A base form that comes later joins the inflection that came first.
            for known in (form, *base_forms(form)[:1]):
                self._by_form.setdefault(known, word)
        return self._by_target[target]
