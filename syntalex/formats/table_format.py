"""From the rows of any table to instances."""

import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from sys import intern

from xxhash import xxh32_intdigest

from syntalex.core.corpus import Document, Instance, Span
from syntalex.core.errors import ConfigError, DataError, SyntalexError, counted, log
from syntalex.formats.base import Format
from syntalex.formats.locating import (
    Located,
    Sought,
    by_index,
    by_mark,
    by_offsets,
    from_concordance,
    span_ends,
)
from syntalex.formats.marked import MARKS
from syntalex.formats.rows import CONCORDANCE, Columns, Row, has_text
from syntalex.formats.source import ReadOptions, Source
from syntalex.words.language import language_code
from syntalex.words.names import Word

_SAMPLE_ROWS = 1000
_MANY_ROWS = _NUMBERS_SHOWN = 20
_SAMPLE_CHARACTERS = 2**20
_FILLER = (
    r"(?:train(?:ing)?|test(?:ing)?|dev|eval|gold|data|examples?|sentences|senses|labels"
    r"|(?:un)?labell?ed|pmids|tagged|kwic|concordance|copy|\(?[0-9]+\)?)"
)
_BEFORE_WORD = re.compile(rf"^(?:{_FILLER}(?:[ _.-]+|$))+", re.IGNORECASE)
_AFTER_WORD = re.compile(rf"(?:[ _.-]+{_FILLER})+$", re.IGNORECASE)


class TableFormat(Format):
    """A format whose files are rows under named columns."""

    @abstractmethod
    def rows(self, source: Source) -> Iterator[Row]:
        """Yield the data rows."""

    def read(self, source: Source) -> Iterator[Instance]:
        return table_instances(self.rows(source), source.options, source.path)

    def is_corpus(self, source: Source) -> bool:
        first = next(self.rows(source), None)
        return first is not None and has_text(first.columns.roles)


def table_instances(
    rows: Iterable[Row], options: ReadOptions, path: Path | None = None
) -> Iterator[Instance]:
    """An instance for each row.

    Where nothing names a row's word, the file's name does if it is one of the targets, as in
    ``bank.csv`` or ``bank_train.csv``. Otherwise the word is left empty.
    """
    if options.offsets not in ("characters", "bytes"):
        raise ConfigError(f"offsets count characters or bytes, not {options.offsets!r:.40}")
    rows, reader, count = iter(rows), _RowReader(options), 0
    sample, size = [], 0
    for row in islice(rows, _SAMPLE_ROWS):
        sample.append(row)
        size += sum(len(cell) for cell in row.cells if isinstance(cell, str))
        if size > _SAMPLE_CHARACTERS:
            break
    if not options.word:
        reader.look_ahead(sample, word_in_name(path) if path else "")
    for count, row in enumerate(chain(sample, rows), 1):
        if row.columns is not reader.checked:
            # Once a file has shown its columns, an object that lacks its text is an empty row.
            if reader.checked is None or has_text(row.columns.roles):
                row.columns.check(options, row.number)
            # Text to be answered has no senses yet, so this is no error.
            mapped = options.columns.get("sense")
            if count == 1 and mapped and "sense" not in row.columns.roles:
                log.warning(f"{row.place} has no sense, as there is no column {mapped!r}")
            reader.checked = row.columns
        try:
            yield reader.instance(row, count)
        except SyntalexError as error:
            raise DataError(f"{row.place}: {error}") from None
        if count == _SAMPLE_ROWS == reader.failures:
            break
    reader.refuse_if_many_fail(count)
    reader.note()


def word_in_name(path: Path) -> str:
    """A file's name without the likes of ``_train``."""
    name = _AFTER_WORD.sub("", path.stem[:100]).strip()
    return name if Word.named(name, None).lemma != name else _BEFORE_WORD.sub("", name)


def typed_word(instance: Instance) -> str:
    """An instance's word as its row has it, before any spellings were joined."""
    return (isinstance(instance.row, Row) and instance.row.cell("word").strip()) or instance.word


def word_is_guessed(instance: Instance) -> bool:
    """Whether an instance's word was taken from its target or its file's name."""
    return isinstance(instance.row, Row) and not instance.row.names_word


class _Tally:
    """Some rows: how many, the first with what is wrong with it, and the first few's numbers."""

    def __init__(self) -> None:
        self.count, self.first, self._numbers = 0, "", list[str]()

    def add(self, row: Row, remark: str) -> None:
        self.count, self.first = self.count + 1, self.first or f"{row.place}: {remark}"
        if self.count <= _NUMBERS_SHOWN:
            self._numbers.append(row.place.rpartition(", ")[2])

    def __str__(self) -> str:
        more = ", ..." if self.count > len(self._numbers) else ""
        return f"{counted(self.count, 'row')} ({', '.join(self._numbers)}{more})"


def _document_id(row: Row) -> str | None:
    """An object in this column, such as a document's metadata, names it as well as any."""
    value = row.value("document")
    return (str(value) if isinstance(value, list | dict) else row.cell("document").strip()) or None


def _tokenised(row: Row) -> Document:
    """A list of tokens, or a text whose tokens spaces part."""
    given = row.listed("tokens") if "tokens" in row.columns.roles else row.cell("text")
    tokens = given.split() if isinstance(given, str) else given or []
    if not isinstance(tokens, list | tuple) or any(isinstance(t, list | dict) for t in tokens):
        raise DataError(f"tokens must be a list of words, not {given!r:.40}")
    # A blank token keeps its place, for the index to count.
    return Document.from_tokens(str(token).strip() or "_" for token in tokens)


class _RowReader:
    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._file_word = ""
        self._usual_targets: set[str] = set()
        self.checked: Columns | None = None
        # The places of the rows with no target, several, or one unlike their word.
        self._failed, self._repeated, self._unlike = _Tally(), _Tally(), _Tally()
        self._missed = _Tally()
        self._sought = lru_cache(2**12)(
            lambda word: Sought(word, options.language, options.spellings.get(word, ()))
        )

    def look_ahead(self, sample: list[Row], name: str) -> None:
        """Learn from the first rows that name no word what their targets are."""
        sought, targets = self._sought(name), Counter[str]()
        named = has_pos = Word.named(name).pos is not None
        for row in sample:
            with suppress(SyntalexError):
                if not row.cell("word").strip():
                    if name and not named:
                        with suppress(SyntalexError):
                            named = sought.is_like(self._target(row, name))
                    targets[self._target(row, "")] += 1
        # In "bank.csv", a sentence about another marked word may happen to hold "bank".
        if named and 2 * targets.total() > len(sample) and not has_pos:
            named = any(map(sought.is_like, targets))
        self._file_word = name if named else ""
        if not named:
            self._usual_targets = {form.casefold() for form, n in targets.items() if n > 1}

    def instance(self, row: Row, count: int) -> Instance:
        roles, options = row.columns.roles, self._options
        word = (row.cell("word").strip() if "word" in roles else "") or options.word
        if not word:
            word, row.names_word = self._file_word, False
        try:
            (text, (start, end), choices), tokens = self._locate(row, word)
        except DataError as error:
            self._failed.add(row, str(error))
            text, start, end, choices, tokens = "?", 0, 1, 1, None
            row.problem, row.names_word, word = str(error), True, word or "?"
        if choices > 1:
            self._repeated.add(row, word)
        target = text[start:end]
        if word and not (row.problem or "target" in roles or self._sought(word).is_like(target)):
            self._unlike.add(row, f"{target!r:.40} for {word!r:.40}")
            if self._sought(word).places(text):
                self._missed.add(row, f"the target is {target!r:.40}, and not {word!r:.40}")
        language = options.language
        if language is None and "language" in roles:
            language = (
                language_code(named) if (named := row.cell("language")).strip(" ?-") else None
            )
        document = Document(text, language, tokens, id=_document_id(row))
        # The checksum stops answers from being scored against other rows with the same numbers.
        id_ = (row.cell("id").strip() if "id" in roles else "") or (
            f"r{count}-{xxh32_intdigest(text.strip().encode()) & 0xFFFF:04x}"
        )
        return Instance(
            document, start, end, intern(word), id_, row.senses(), (), None, None, None, row
        )

    @property
    def failures(self) -> int:
        return self._failed.count

    def refuse_if_many_fail(self, count: int) -> None:
        if (missed := self._missed).count > max(count / 2, 2):
            raise DataError(
                f"{missed.first}. {missed.count:,} of {count:,} rows point past their word, so is "
                "a column wrong? Offsets and indexes count from 0"
            )
        failed = self._failed
        if failed.count > count / (2 if failed.count < _MANY_ROWS else 4):
            others = f". {failed.count:,} of {count:,} rows fail, so is a column wrong?"
            raise DataError(f"{failed.first}{others if count > 1 else ''}")

    def note(self) -> None:
        if self._failed.count:
            log.warning(f"{self._failed.first}. No target in {self._failed}, which cannot be used")
        if self._repeated.count:
            log.warning(
                f"{self._repeated.first} occurs more than once, with no mark. Took the first "
                f"occurrence in {self._repeated}; [brackets] choose another"
            )
        if self._unlike.count:
            log.warning(
                f"{self._unlike.first}. In {self._unlike} the target does not look like the word; "
                "check that these are its forms"
            )

    def _target(self, row: Row, word: str) -> str:
        (text, (start, end), _), _ = self._locate(row, word)
        return text[start:end]

    def _locate(self, row: Row, word: str) -> tuple[Located, tuple[Span, ...] | None]:
        """A row's target, and its tokens if it came with them."""
        roles, tokens, mapped = row.columns.roles, None, self._options.columns
        if "tokens" in roles or "index" in roles:
            document = _tokenised(row)
            if span := by_index(document, row.listed("index"), "index" in mapped):
                return Located(document.text, span), document.tokens
            text, tokens = document.text, document.tokens
        elif "text" in roles or "keyword" not in roles:
            text = row.cell("text")
        else:
            return Located(*from_concordance(*map(row.cell, CONCORDANCE))), None
        if not text or text.isspace():
            raise DataError("the text is empty")
        target = row.cell("target").strip() if "target" in roles else ""
        start, end = (
            span_ends(row.listed("span"), "span" in mapped) if "span" in roles else ("", "")
        )
        # Unless it was mapped, a column of this name may be the user's own, such as years.
        if start and "span" not in mapped and int(end) > len(text):
            start = ""
        if "start" in roles and not start:
            start, end = row.cell("start").strip(), row.cell("end").strip()
        if start:
            span = by_offsets(text, start, end, self._options.offsets, self._sought(word), target)
            return Located(text, span), tokens
        # A mark comes first, since many tables keep their labels in a column called target.
        if target and not MARKS.search(text):
            word = target
        located = by_mark(text.strip(), self._sought(word), self._is_usual)
        return located, tokens if located.text == text else None

    def _is_usual(self, form: str) -> bool:
        return form.casefold() in self._usual_targets
