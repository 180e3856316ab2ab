"""Past labels, with those that look wrong first."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from syntalex.core.corpus import Corpus, Instance
from syntalex.labelling.audit import audit
from syntalex.labelling.session import Session

_FEWEST_TO_AUDIT = 10


class Reviewed(NamedTuple):
    """A label, and for a suspect the sense that `audit` prefers."""

    key: str
    instance: Instance
    preferred: str | None


def reviewed(session: Session, words: Sequence[str]) -> list[Reviewed]:
    """`audit`'s suspects, and then the others from the latest."""
    labels = [pair for word in words for pair in session.decided(word).labels.items()]
    numbered = Corpus(replace(instance, id=str(n)) for n, (_, instance) in enumerate(labels))
    table = {key: own for key, own in session.glossary().items() if key[0] in numbered.words}
    suspects: dict[int, str] = {}
    if len(labels) >= _FEWEST_TO_AUDIT:
        report = audit(numbered, session.kit.system, senses=table or None, **session.kit.tools)
        suspects = {int(row["id"]): row["suggested_sense"] for row in report["suspects"]}
    order = dict.fromkeys([*suspects, *reversed(range(len(labels)))])
    return [Reviewed(*labels[number], suspects.get(number)) for number in order]
