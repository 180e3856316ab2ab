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
from syntalex.formats.locating import Sought, by_mark, by_offsets, from_concordance
from syntalex.formats.marked import MARKS
from syntalex.formats.rows import CONCORDANCE, Columns, Row, has_text
from syntalex.formats.source import ReadOptions, Source
from syntalex.words.language import language_code
from syntalex.words.names import Word

_SAMPLE_ROWS = 1000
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
    rows, reader = iter(rows), _RowReader(options)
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
    if reader.unlike:
        log.warning(
            f"{reader.first_unlike}. In {counted(reader.unlike, 'row')} the target does not look "
            "like the word; check that these are its forms"
        )


def word_in_name(path: Path) -> str:
    """A file's name without the likes of ``_train``."""
    name = _AFTER_WORD.sub("", path.stem[:100]).strip()
    return name if Word.named(name, None).lemma != name else _BEFORE_WORD.sub("", name)


def word_is_guessed(instance: Instance) -> bool:
    """Whether an instance's word was taken from its target or its file's name."""
    return isinstance(instance.row, Row) and not instance.row.names_word


class _RowReader:
    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._file_word = ""
        self._usual_targets: set[str] = set()
        self.checked: Columns | None = None
        self.unlike, self.first_unlike = 0, ""
        self._sought = lru_cache(2**12)(
            lambda word: Sought(word, options.language, options.spellings.get(word, ()))
        )

    def look_ahead(self, sample: list[Row], name: str) -> None:
        """Learn from the first rows that name no word what their targets are."""
        sought, targets = self._sought(name), Counter[str]()
        named = has_pos = Word.named(name).pos is not None
        for row in sample:
            with suppress(DataError):
                if not row.cell("word").strip():
                    if name and not named:
                        with suppress(DataError):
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
        text, (start, end) = self._locate(row, word)
        target = text[start:end]
        if word and "target" not in roles and not self._sought(word).is_like(target):
            self.unlike += 1
            self.first_unlike = self.first_unlike or f"{row.place}: {target!r:.40} for {word!r:.40}"
        language = options.language
        if language is None and "language" in roles:
            language = language_code(row.cell("language"))
        document = Document(text, language, id=row.cell("document").strip() or None)
        # The checksum stops answers from being scored against other rows with the same numbers.
        id_ = (row.cell("id").strip() if "id" in roles else "") or (
            f"r{count}-{xxh32_intdigest(text.strip().encode()) & 0xFFFF:04x}"
        )
        return Instance(
            document, start, end, intern(word), id_, row.senses(), (), None, None, None, row
        )

    def _target(self, row: Row, word: str) -> str:
        text, (start, end) = self._locate(row, word)
        return text[start:end]

    def _locate(self, row: Row, word: str) -> tuple[str, Span]:
        roles = row.columns.roles
        if "text" not in roles:
            return from_concordance(*map(row.cell, CONCORDANCE))
        text = row.cell("text")
        if not text or text.isspace():
            raise DataError("the text is empty")
        target = row.cell("target").strip() if "target" in roles else ""
        if "start" in roles and (start := row.cell("start").strip()):
            end = row.cell("end").strip()
            return text, by_offsets(
                text, start, end, self._options.offsets, self._sought(word), target
            )
        # A mark comes first, since many tables keep their labels in a column called target.
        if target and not MARKS.search(text):
            word = target
        return by_mark(text.strip(), self._sought(word), self._is_usual)

    def _is_usual(self, form: str) -> bool:
        return form.casefold() in self._usual_targets
