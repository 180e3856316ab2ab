"""What a labeller has decided: labels in one file, and skips and senses in another beside it."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from filelock import FileLock

from syntalex.core.answers import NO_SENSE
from syntalex.core.corpus import Document, Instance
from syntalex.core.errors import DataError
from syntalex.formats.rows import Row, find_roles
from syntalex.formats.source import ReadOptions, Source
from syntalex.formats.tables.json_lines import JsonLines, json_objects, table_record
from syntalex.labelling.books import Book, Changes, Line
from syntalex.labelling.kit import Glossary
from syntalex.labelling.occurrences import identity
from syntalex.words.glossary import DEFINITION, role_of
from syntalex.words.spelling import tidy

#: The column that says how an occurrence came to be labelled, and two of its values.
CHOSEN, AT_RANDOM, IN_A_GROUP = "chosen", "random", "group"
NOT_THE_WORD = "not this word"
_LONGEST_NAME = 200

#: A word's senses, in order, with their columns.
Senses = dict[str, dict[str, str]]


class ConflictError(DataError):
    """Another window has changed what this one was about to."""


class _Note(msgspec.Struct):
    """A skipped occurrence, or a word's `senses` as they were edited from those `listed`."""

    id: str
    word: str
    skipped: str = ""
    text: str = ""
    start: int = 0
    end: int = 0
    senses: Senses = {}
    listed: Senses = {}


class Step(NamedTuple):
    """What one action did to a book, and what would take it back."""

    book: Book
    done: Changes
    reverse: Changes


class Decided(NamedTuple):
    """One word's labelled and skipped occurrences by key, its senses, and how each was `chosen`."""

    labels: dict[str, Instance]
    skips: dict[str, Instance]
    senses: Senses
    chosen: dict[str, Any]

    @classmethod
    def of(
        cls,
        labels: dict[str, Instance],
        skips: dict[str, Instance],
        listed: Senses,
        chosen: dict[str, Any],
    ) -> "Decided":
        """The senses that only the labels have follow those that are listed."""
        used = (sense for instance in labels.values() for sense in instance.senses)
        senses: Senses = listed | {sense: {} for sense in used if sense not in listed}
        senses.pop(NO_SENSE, None)
        return cls(labels, skips, senses, chosen)

    @property
    def settled(self) -> set[str]:
        return {*self.labels, *self.skips}

    def keys_chosen(self, how: str) -> set[str]:
        return {key for key, own in self.chosen.items() if own == how}


def notes_file(labels: Path) -> Path:
    return Path(f"{labels}.notes")


def key_of(word: str, occurrence: str) -> str:
    return f"{occurrence} {word}"


def _word_of(key: str) -> str:
    return key.partition(" ")[2]


def read_notes(path: Path, own_name: Callable[[str], str] = str) -> Iterator[tuple[str, Line]]:
    source = Source.of(path, ReadOptions())
    for number, record in json_objects(source):
        try:
            note, instance = msgspec.convert(record, _Note), None
            note.word = own_name(note.word)
            if note.skipped:
                instance = Instance(Document(note.text), note.start, note.end, note.word, note.id)
        except (msgspec.ValidationError, DataError) as error:
            raise source.error(f"this note is damaged ({error}); remove it", number) from None
        yield key_of(note.word, identity(instance) if instance else note.id), Line(record, instance)


class Ledger:
    """Each change is on the disk before its method returns. Make changes inside `locked`.

    Args:
        path: The labels file, or None to keep everything in memory.
        glossary: The user's own senses, which are never written to.
        own_name: Gives our name for a word of the file.
    """

    def __init__(
        self, path: Path | None, glossary: Glossary, own_name: Callable[[str], str]
    ) -> None:
        self._glossary, self._own_name = glossary, own_name
        self._labels = Book(path, self._read_labels)
        self._notes = Book(path and notes_file(path), partial(read_notes, own_name=own_name))
        self._lock: AbstractContextManager[Any] = nullcontext()
        if path:
            self._lock = FileLock((real := path.resolve()).with_name(f".{real.name}.lock"))
        self._decided: dict[str, Decided] = {}
        self._earlier: dict[str, Decided] = {}

    def _read_labels(self, path: Path) -> Iterator[tuple[str, Line]]:
        for i in JsonLines().read(Source.of(path, ReadOptions())):
            assert isinstance(i.row, Row)
            own = replace(i.alone(), word=self._own_name(i.word or i.target))
            is_label = i.senses and not i.problem
            key = key_of(own.word, identity(own)) if is_label else ""
            yield key, Line(dict(i.row), own if is_label else None)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other processes out, having taken in what they wrote."""
        with self._lock:
            for book in (self._labels, self._notes):
                if book.refresh():
                    self._earlier, self._decided = self._earlier | self._decided, {}
            yield

    @property
    def labels(self) -> list[Instance]:
        return [line.instance for line in self._labels.lines.values() if line.instance]

    @property
    def edited_words(self) -> set[str]:
        """Those whose senses were edited."""
        return {_word_of(key) for key, line in self._notes.lines.items() if not line.instance}

    def decided(self, word: str) -> Decided:
        """The same object until something about the word changes."""
        if word not in self._decided:
            labels, skips = (_of_word(book, word) for book in (self._labels, self._notes))
            chosen = {
                key: self._labels.lines[key_of(word, key)].record.get(CHOSEN) for key in labels
            }
            now = Decided.of(labels, skips, self._listed(word), chosen)
            earlier = self._earlier.pop(word, None)
            self._decided[word] = earlier if earlier and earlier == now else now
        return self._decided[word]

    def _listed(self, word: str) -> Senses:
        """The senses as last edited, with whatever the glossary has changed since."""
        glossary, lines = dict(self._glossary.get(word, {})), reversed(self._notes.lines.items())
        edits = (line.record for key, line in lines if not line.instance and _word_of(key) == word)
        if (note := next(edits, None)) is None:
            return glossary
        senses, before = dict(note.get("senses", {})), note.get("listed", {})
        for sense, columns in glossary.items():
            if senses.get(sense) == before.get(sense):
                senses[sense] = columns
        return senses

    def label(
        self, word: str, occurrences: Mapping[str, Instance], sense: str, chosen: str, was: str = ""
    ) -> list[Step]:
        """Give occurrences a sense. `was` is the one that the labeller takes them to have now."""
        if sense != NO_SENSE:
            self._require(word, sense)
        changes: Changes = {}
        for key, instance in occurrences.items():
            line = self._labels.lines.get(key_of(word, key))
            if line and line.instance:
                if (now := line.instance.senses[0]) != was:
                    raise ConflictError(f"another window has labelled this {now!r:.60}")
                changes[key_of(word, key)] = _relabelled(line, [sense])
            elif (note := self._notes.lines.get(key_of(word, key))) and note.record[
                "skipped"
            ] == NOT_THE_WORD:
                raise ConflictError(f"another window has marked this as {NOT_THE_WORD}")
            else:
                own = replace(instance.alone(), id=instance.id or key, senses=(sense,))
                changes[key_of(word, key)] = Line(table_record(own) | {CHOSEN: chosen}, own)
        return [self._change(self._labels, changes)]

    def unlabel(self, word: str, key: str) -> list[Step]:
        return [self._change(self._labels, {key_of(word, key): None})]

    def skip(self, key: str, instance: Instance, reason: str) -> list[Step]:
        if key in self.decided(instance.word).settled:
            raise ConflictError("another window has dealt with this already")
        own = replace(instance.alone(), id=key, senses=())
        line = Line(table_record(own) | {"skipped": reason}, own)
        return [self._change(self._notes, {key_of(own.word, key): line})]

    def define(self, word: str, sense: str, definition: str | None) -> list[Step]:
        """Add a sense, or give one another definition."""
        sense, senses = self.spelled(word, sense), self.decided(word).senses
        if sense in senses and definition is None:
            return []
        text = (definition or "").strip()
        others = {n: t for n, t in senses.get(sense, {}).items() if role_of(n) != DEFINITION}
        return [self._note(word, senses | {sense: ({DEFINITION: text} if text else {}) | others})]

    def rename(self, word: str, sense: str, new: str) -> list[Step]:
        """Give a sense another name, which merges it with any sense that has that name."""
        self._require(word, sense)
        if (new := self.spelled(word, new, besides=sense)) == sense:
            return []
        changes: Changes = {
            key: _relabelled(line, (new if own == sense else own for own in line.instance.senses))
            for key, line in self._labels.lines.items()
            if line.instance and line.instance.word == word and sense in line.instance.senses
        }
        senses = dict(self.decided(word).senses)
        if new in senses:
            senses[new] = senses.pop(sense) | senses[new]
        senses = {new if name == sense else name: own for name, own in senses.items()}
        # A crash between the two leaves both names, and loses nothing.
        return [self._change(self._labels, changes), self._note(word, senses)]

    def remove(self, word: str, sense: str) -> list[Step]:
        if any(sense in instance.senses for instance in self.decided(word).labels.values()):
            raise DataError(f"{sense!r:.60} has labels; merge it into another sense instead")
        return [
            self._note(word, {s: own for s, own in self.decided(word).senses.items() if s != sense})
        ]

    def undo(self, steps: Iterable[Step]) -> None:
        """Take back an action, except where a later one has changed its work."""
        for book, done, reverse in reversed(list(steps)):
            records = {key: line and line.record for key, line in done.items()}
            now = {key: (line := book.lines.get(key)) and line.record for key in reverse}
            self._change(book, {key: reverse[key] for key in reverse if now[key] == records[key]})

    def spelled(self, word: str, typed: str, besides: str = "") -> str:
        """A sense's name, which is that of another if only their letter case differs."""
        if typed in (senses := self.decided(word).senses):
            return typed
        name = tidy(typed)
        if not name or name.casefold() == NO_SENSE or len(name) > _LONGEST_NAME or "\0" in name:
            raise DataError(
                f"a sense needs a name of 1 to {_LONGEST_NAME} characters, other than {NO_SENSE}"
            )
        return next((s for s in senses if s != besides and s.casefold() == name.casefold()), name)

    def _require(self, word: str, sense: str) -> None:
        if sense not in self.decided(word).senses:
            raise ConflictError(f"{word} no longer has the sense {sense!r:.60}")

    def _note(self, word: str, senses: Senses) -> Step:
        id_, listed = secrets.token_hex(8), dict(self._glossary.get(word, {}))
        line = Line({"id": id_, "word": word, "senses": senses, "listed": listed})
        return self._change(self._notes, {key_of(word, id_): line})

    def _change(self, book: Book, changes: Changes) -> Step:
        reverse = book.change(changes)
        for key in reverse:
            self._decided.pop(_word_of(key), None)
        return Step(book, changes, reverse)


def _of_word(book: Book, word: str) -> dict[str, Instance]:
    pairs = ((key, line.instance) for key, line in book.lines.items())
    return {key.partition(" ")[0]: i for key, i in pairs if i and i.word == word}


def _relabelled(line: Line, senses: Iterable[str]) -> Line:
    assert line.instance
    senses, names = tuple(dict.fromkeys(senses)), list(line.record)
    column = names[find_roles(names, {})["sense"]]
    record = {**line.record, column: senses[0] if len(senses) == 1 else list(senses)}
    return Line(record, replace(line.instance, senses=senses))
