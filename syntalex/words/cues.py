"""English words after which a form's part of speech needs no tagger."""

import re

_BEFORE_NOUNS = "the a an his its my our your their of in on at by for from with into every no"
_BEFORE_VERBS = "i we they he she who will would shall should could must might to 'll n't"
_BEFORE_PARTICIPLES = "has have had having been being 've"
_CUES = {
    "n": frozenset(_BEFORE_NOUNS.split()),
    "v": frozenset(_BEFORE_VERBS.split()),
    "participle": frozenset({*_BEFORE_PARTICIPLES.split(), *_BEFORE_VERBS.split()} - {"to"}),
}
_LAST_WORD = re.compile(r"(?:n['’]t|['’]?[^\W\d]++) \Z")


def is_cued(before: str, form: str, pos: str, possible: str) -> bool:
    """Whether the text before a form shows that it has `pos`, one of the `possible` ones."""
    if pos not in possible or pos not in "nv" or not (last := _LAST_WORD.search(before)):
        return False
    word = last[0][:-1].lower().replace("’", "'")
    if pos == "n":
        return word in _CUES["n"] and set(possible) <= set("nv") and not form.endswith("ing")
    if form.endswith("ing") or (word == "to" and form.endswith("s")):
        return False
    return word in _CUES["participle" if form.endswith("ed") else "v"]
