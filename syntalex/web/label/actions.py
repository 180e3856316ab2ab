"""What the page may ask of a session. Each method is a route, and its arguments are the body."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta

from syntalex.core.answers import NO_SENSE
from syntalex.core.corpus import Instance
from syntalex.labelling.desk import Offer
from syntalex.labelling.discover import MOST_GROUPS, Grouping
from syntalex.labelling.inspection import passage
from syntalex.labelling.ledger import Ledger, Step
from syntalex.labelling.review import reviewed
from syntalex.labelling.saving import write_senses
from syntalex.labelling.session import Session
from syntalex.scoring.significance import accuracy_interval
from syntalex.words.glossary import DEFINITION, role_of

Chosen = Literal["random", "doubt", "variety", "group"]
Json = dict[str, Any]

# Characters on each side of a target.
_SHOWN, _MORE, _IN_A_ROW = 260, 2000, 160
_TESTED_AT_ONCE = 3


class Actions:
    def __init__(self, session: Session, model: Path) -> None:
        self._session, self._model = session, model
        self._grouping: tuple[tuple[str, int], Grouping] | None = None

    def overview(self) -> Json:
        session = self._session
        decided = {word: session.decided(word) for word in session.desks}
        untested = [word for word, own in decided.items() if not session.desks[word].is_tested(own)]
        for word in untested[:_TESTED_AT_ONCE]:
            session.desks[word].test(decided[word])
        return {
            "words": list(map(self._word, decided)),
            "reading": not session.is_pool_whole,
            "labels": session.path and session.path.name,
            "model": self._model.name,
        }

    def offer(self, window: str, word: str, random: bool) -> Json:
        if offer := self._session.offer(window, word, random):
            return self._offered(offer)
        return {"exhausted": self._session.is_exhausted(word)}

    def again(self, word: str, key: str, chosen: Chosen) -> Json:
        """An occurrence with the model's present guess, or nothing if it has been dealt with."""
        decided = self._session.decided(word)
        if key in decided.settled:
            return {}
        shares = self._session.desks[word].probabilities(decided, key)
        return self._offered(Offer(key, self._session.occurrence(word, key), chosen, shares))

    def label(self, word: str, keys: list[str], sense: str, chosen: Chosen, was: str = "") -> Json:
        return {"step": self._session.label(word, keys, sense, chosen, was)}

    def unlabel(self, word: str, key: str) -> Json:
        return {"step": self._session.act(lambda ledger: ledger.unlabel(word, key))}

    def skip(self, word: str, key: str, reason: Literal["unsure", "not this word"]) -> Json:
        instance = self._session.occurrence(word, key)
        return {"step": self._session.act(lambda ledger: ledger.skip(key, instance, reason))}

    def define(self, word: str, sense: str, definition: str | None = None) -> Json:
        """With no definition, a sense that is there already keeps its own."""
        step = self._edit(word, lambda ledger: ledger.define(word, sense, definition))
        return step | {"sense": self._session.ledger.spelled(word, sense)}

    def rename(self, word: str, sense: str, name: str) -> Json:
        return self._edit(word, lambda ledger: ledger.rename(word, sense, name))

    def remove(self, word: str, sense: str) -> Json:
        return self._edit(word, lambda ledger: ledger.remove(word, sense))

    def undo(self, word: str, steps: list[int]) -> Json:
        for step in reversed(steps):
            self._session.undo(word, step)
        write_senses(self._session)
        return {}

    def groups(self, word: str, count: Annotated[int, Meta(ge=0, le=MOST_GROUPS)]) -> Json:
        """Each group's rows that are still to be labelled."""
        session = self._session
        decided = session.decided(word)
        closed = session.desks[word].closed(decided)
        if not (sample := (word, len(session.pool.words.get(word, ()))))[1]:
            return {"groups": []}
        if not self._grouping or self._grouping[0] != sample:
            self._grouping = sample, Grouping(session.kit, session.pool, word)
        groups = [
            {
                "size": len(members),
                "words": words,
                "rows": [_row(key, i) for key, i in members.items() if key not in closed],
            }
            for members, words in self._grouping[1].groups(count)
        ]
        return {"groups": groups}

    def review(self, word: str) -> Json:
        labels = reviewed(self._session, [word] if word else list(self._session.desks))
        rows = [
            _row(key, i)
            | {"word": i.word, "senses": i.senses, "preferred": preferred, "text": i.document.text}
            for key, i, preferred in labels
        ]
        return {"rows": rows}

    def save(self) -> Json:
        self._session.model().save(self._model)
        return {"file": str(self._model)}

    def _edit(self, word: str, action: Callable[[Ledger], list[Step]]) -> Json:
        self._session.require(word)
        step = self._session.act(action)
        write_senses(self._session)
        return {"step": step}

    def _word(self, word: str) -> Json:
        decided = self._session.decided(word)
        counts = Counter(sense for instance in decided.labels.values() for sense in instance.senses)
        senses = [
            {
                "name": sense,
                "definition": "; ".join(t for n, t in own.items() if role_of(n) == DEFINITION),
                "count": counts[sense],
            }
            for sense, own in decided.senses.items()
        ]
        return {
            "word": word,
            "found": self._session.pool.count(word),
            "labelled": len(decided.labels),
            "skipped": len(decided.skips),
            "none": counts[NO_SENSE],
            "senses": senses,
            "accuracy": _accuracy(self._session.desks[word].results(decided)),
        }

    def _offered(self, offer: Offer) -> Json:
        instance = offer.instance
        whole = Instance(
            instance.document, *instance.span, instance.word, "", context=_wide(instance)
        )
        return {
            "key": offer.key,
            "word": self._word(instance.word),
            "passage": passage(instance, _SHOWN),
            "more": passage(whole, _MORE),
            "document": instance.document.id or instance.id,
            "chosen": offer.chosen,
            "probabilities": offer.probabilities,
        }


def _wide(instance: Instance) -> tuple[int, int]:
    """A little past what is shown, so that an ellipsis tells where the text goes on."""
    reach = _MORE + 1
    return max(instance.start - reach, 0), min(instance.end + reach, len(instance.document.text))


def _row(key: str, instance: Instance) -> Json:
    return {"key": key, "passage": passage(instance, _IN_A_ROW)}


def _accuracy(results: list[bool]) -> Json | None:
    if not results:
        return None
    low, high = accuracy_interval(share := sum(results) / len(results), len(results))
    return {"value": share, "low": low, "high": high, "drawn": len(results)}
