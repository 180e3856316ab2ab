"""The labelling loop: it reads behind the labeller, learns from each label, and offers more."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from threading import RLock
from typing import Any

from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import ConfigError, DataError, described, log
from syntalex.labelling.desk import Desk, Offer, Urgency
from syntalex.labelling.kit import opened
from syntalex.labelling.ledger import Decided, Ledger, Step
from syntalex.labelling.occurrences import Pool
from syntalex.models.extra_examples import MOST_UNLABELLED
from syntalex.models.model import Model
from syntalex.models.training import train
from syntalex.systems.config import SystemLike
from syntalex.words.glossary import DEFINITION, FORMS, SenseTable, definition_of

_SECONDS_OF_READING = 0.7
# Each word has its own keys, so the labeller stays with one for a while.
_RUN = 8
_SECONDS_TO_HOLD = 600


@dataclass
class _Window:
    """What one labeller was last offered, and how many of that word in a row."""

    word: str
    offer: Offer
    run: int
    time: float


class Session:
    """Call `work` on one thread until it has no more to do, and the rest from any others.

    Args:
        data: Files or lists of running text, or anything that `read` takes.
        labels: The labels file, which may have labels already; or None to keep them in memory.
        system: A preset.
        **options: Those of `opened`.
    """

    def __init__(
        self,
        data: Sequence[Any],
        labels: Path | None,
        system: SystemLike | None = None,
        **options: Any,
    ) -> None:
        if labels and labels.suffix.lower() != ".jsonl":
            raise ConfigError(
                f"the labels are written as JSON Lines, so {labels} must end in .jsonl"
            )
        with (earlier := Ledger(labels, {}, str)).locked():
            words = dict.fromkeys(instance.word for instance in earlier.labels)
        #: What kept some files from being read, once labelling had begun.
        self.problems: list[Exception] = []
        self._has_begun = False
        self.kit, self._batches = opened(
            data, system, labelled=words, on_error=self._failed, **options
        )
        self.path, self.pool, self.is_pool_whole = labels, Pool(), False
        self.ledger = Ledger(labels, self.kit.glossary, self.kit.inventory.names.own)
        self.desks = {word: Desk(word, self.pool) for word in self.kit.inventory.senses}
        self._lock, self._windows = RLock(), dict[str, _Window]()
        self._steps: list[list[Step]] = []
        self._wanted = ""

    def _failed(self, error: Exception) -> None:
        if not self._has_begun:
            raise error
        log.error(f"Error: {described(error)}")
        self.problems.append(error)

    @contextmanager
    def locked(self) -> Iterator[Ledger]:
        with self._lock, self.ledger.locked():
            yield self.ledger

    def require(self, word: str) -> None:
        if word not in self.desks:
            raise DataError(f"there is no word {word!r:.60} here")

    def decided(self, word: str) -> Decided:
        self.require(word)
        with self.locked() as ledger:
            return ledger.decided(word)

    def work(self) -> bool:
        """Read a little more, or say that there is nothing to read for now."""
        if was_reading := not self.is_pool_whole:
            self._find_more()
        urgency, _, _, word = max(self._urgencies(), default=(Urgency.NONE, False, 0, ""))
        if urgency:
            self.desks[word].read(self.kit, self.decided(word), sweeps=urgency is Urgency.SWEEP)
        self._has_begun = True
        return was_reading or bool(urgency)

    def _find_more(self) -> None:
        deadline = time.monotonic() + _SECONDS_OF_READING
        for batch in self._batches:
            self.pool.add(batch)
            if new := self.pool.words.keys() - self.desks.keys():
                self.desks = self.desks | {word: Desk(word, self.pool) for word in sorted(new)}
            if time.monotonic() > deadline:
                return
        self.is_pool_whole = True
        # Earlier labels can still be reviewed.
        if self.pool.words or not self.ledger.labels:
            self.pool.check(self.desks)

    def _urgencies(self) -> list[tuple[Urgency, bool, int, str]]:
        with self.locked() as ledger:
            pairs = [(desk, ledger.decided(word)) for word, desk in self.desks.items()]
        return [
            (
                desk.urgency(decided, self.is_pool_whole),
                desk.word == self._wanted,
                -desk.swept,
                desk.word,
            )
            for desk, decided in pairs
        ]

    def is_exhausted(self, word: str = "") -> bool:
        """Whether no more reading would bring a word, or any, something to offer."""
        urgent = (own for urgency, *_, own in self._urgencies() if urgency is Urgency.EMPTY)
        return self.is_pool_whole and not any(word in ("", own) for own in urgent)

    def offer(self, window: str = "", word: str = "", at_random: bool = False) -> Offer | None:
        """The occurrence that a window should show, of one word or of whichever gains most."""
        with self.locked():
            last, now = self._windows.pop(window, None), time.monotonic()
            taken = {w.offer.key for w in self._windows.values() if now - w.time < _SECONDS_TO_HOLD}
            for own in [word] if word else self._by_promise(last):
                decided, desk = self.decided(own), self.desks[own]
                asked = self.is_pool_whole, at_random
                # That window may be closed, so its occurrence is held only while there are more.
                offer = desk.offer(decided, taken, *asked) or desk.offer(decided, (), *asked)
                if offer:
                    run = last.run % _RUN + 1 if last and last.word == own else 1
                    self._windows[window], self._wanted = _Window(own, offer, run, now), own
                    return offer._replace(instance=self.occurrence(own, offer.key))
            self._wanted = word
            return None

    def _by_promise(self, last: _Window | None) -> Iterator[str]:
        if last and last.run < _RUN:
            yield last.word
        yield from sorted(self.desks, key=lambda w: -self.desks[w].promise(self.ledger.decided(w)))

    def occurrence(self, word: str, key: str) -> Instance:
        if found := self.pool.words.get(word, {}).get(key):
            return found
        decided, sheet = self.decided(word), self.desks[word].sheet
        for source in (sheet.instances if sheet else {}, decided.labels):
            if key in source:
                return source[key]
        raise DataError("that occurrence is no longer here; reload the page")

    def act(self, action: Callable[[Ledger], list[Step]]) -> int:
        """Change the ledger. The number that it gives can `undo` that."""
        with self.locked() as ledger:
            self._steps.append(action(ledger))
            return len(self._steps) - 1

    def label(self, word: str, keys: Sequence[str], sense: str, chosen: str, was: str = "") -> int:
        occurrences = {key: self.occurrence(word, key) for key in keys}
        return self.act(lambda ledger: ledger.label(word, occurrences, sense, chosen, was))

    def undo(self, word: str, number: int) -> None:
        with self.locked() as ledger:
            if word not in self.desks or not 0 <= number < len(self._steps):
                raise DataError("there is nothing to undo")
            ledger.undo(self._steps[number])
            self.desks[word].forget_copies()

    def glossary(self, by_names: bool = True) -> SenseTable:
        """The present senses. `by_names` defines a bare one by its name, as the loop does."""
        table, inventory = SenseTable(), self.kit.inventory
        for word in self.desks:
            forms = (
                {FORMS: "|".join(inventory.spellings[word])} if word in inventory.spellings else {}
            )
            for sense, own in self.decided(word).senses.items():
                named = (
                    ""
                    if own or not by_names
                    else definition_of(inventory.word(word).lemma, sense, own)
                )
                table[word, sense] = ({DEFINITION: named} if named else own) | forms
        return table

    def model(self) -> Model:
        """Train on all the labels, with the senses and a sample of the text."""
        with self.locked() as ledger:
            labels, table = Corpus(ledger.labels), self.glossary()
            decided = {word: ledger.decided(word) for word in self.desks}
        if not (labels or table):
            raise DataError("there is nothing to learn from yet; add a sense, or label something")
        text = [
            replace(self.pool.words[word][key].alone(), senses=())
            for word, (labelled, skipped, senses, _) in decided.items()
            for key in self.pool.shuffled(word)[: 2 * MOST_UNLABELLED]
            if senses and key not in labelled and key not in skipped
        ]
        return train(
            labels, self.kit.system, senses=table or None, unlabelled=text, **self.kit.tools
        )
