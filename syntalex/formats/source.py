"""An input file as a stream of text, and the options that readers share."""

from __future__ import annotations

import codecs
import gzip
import io
import os
import shutil
import tempfile
import zlib
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import IO, Any

from syntalex.core import limits
from syntalex.core.errors import ConfigError, DataError, counted, log
from syntalex.core.files import PathLike
from syntalex.words.glossary import FORMS, SenseTable, listed
from syntalex.words.language import known_language

_CHUNK_BYTES = 2**20
_OPENING_BYTES = 2**16
_UTF_16 = "if it is UTF-16, give --encoding utf-16le or utf-16be"


@dataclass(frozen=True)
class ReadOptions:
    """How to read, where the file itself does not say.

    Attributes:
        encoding: The text encoding. Bytes that do not fit it are replaced and counted.
        language: A language code, which overrides the file's own.
        word: The word, for files that name none.
        columns: Our column names, mapped to a table's own.
        offsets: Whether a table's offsets count ``characters`` or ``bytes``.
        part: What to read of a folder that mixes ``train``, ``test`` and ``dev`` files, or ``all``.
        all_rows: Whether to give the rows that have no target too, each with its `problem`.
        senses: A table of senses, whose words and senses stay apart however alike they are.
    """

    encoding: str | None = None
    language: str | None = None
    word: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    offsets: str = "characters"
    part: str | None = None
    senses: SenseTable | None = None
    all_rows: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "language", known_language(self.language))

    @cached_property
    def listed_senses(self) -> dict[str, set[str]]:
        """The senses in `senses`, by word."""
        senses: dict[str, set[str]] = {}
        for word, sense in self.senses or ():
            senses.setdefault(word, set()).update(filter(None, [sense]))
        return senses

    @cached_property
    def spellings(self) -> dict[str, tuple[str, ...]]:
        """The other spellings that `senses` gives each word."""
        forms: dict[str, tuple[str, ...]] = {}
        for (word, _), columns in (self.senses or {}).items():
            forms[word] = (*forms.get(word, ()), *listed(columns, FORMS))
        return forms


@dataclass(frozen=True)
class Source:
    """A file, a gzipped file or a pipe."""

    name: str
    open_bytes: Callable[[], IO[bytes]]
    options: ReadOptions = field(default_factory=ReadOptions)
    is_pipe: bool = False

    @classmethod
    def of(
        cls, path: PathLike, options: ReadOptions | None = None, read_once: bool = False
    ) -> Source:
        """A path as a source; ``-`` is standard input. With `read_once`, a pipe is not buffered."""
        file, options = Path(path), options or ReadOptions()
        is_file = path != "-" and os.path.isfile(path)
        if not is_file and path != "-" and not file.exists():
            raise DataError(f"{path}: there is no such file")
        if not is_file and file.is_dir():
            raise DataError(f"{path} is a folder, and a file is needed here")

        def open_bytes() -> IO[bytes]:
            return open(0, "rb", closefd=False) if path == "-" else open(path, "rb")

        if is_file:
            return cls(str(path), open_bytes, options)
        if read_once:
            reader = open(0 if path == "-" else path, "rb", _OPENING_BYTES, closefd=path != "-")  # noqa: SIM115
            return cls(str(path), lambda: reader, options, is_pipe=True)
        # Recognising the format is a first reading, so a pipe is kept in a temporary file.
        copy = tempfile.TemporaryFile()  # noqa: SIM115
        with open_bytes() as pipe:
            shutil.copyfileobj(pipe, copy)

        def reopen() -> IO[bytes]:
            os.lseek(copy.fileno(), 0, os.SEEK_SET)
            return open(copy.fileno(), "rb", closefd=False)

        copy.flush()
        return cls(str(path), reopen, options)

    @cached_property
    def path(self) -> Path:
        """The path without any ``.gz``."""
        path = Path(self.name)
        return path.with_suffix("") if path.suffix.lower() == ".gz" else path

    def beside(self, name: str) -> Path:
        """A file in the same folder, or its gzipped copy."""
        path, packed = self.path.with_name(name), self.path.with_name(f"{name}.gz")
        return packed if packed.is_file() and not path.is_file() else path

    @cached_property
    def opening(self) -> str:
        """The start of the text, loosely decoded, for recognising the format."""
        if isinstance(pipe := self.is_pipe and self.open_bytes(), io.BufferedReader):
            return str(self._decoder(None, "replace").decode(pipe.peek()))
        with closing(self.blocks(_OPENING_BYTES)) as blocks:
            return str(self._decoder(None, "replace").decode(next(blocks, b"")))

    @cached_property
    def long_opening(self) -> str:
        """More of the start, for signs that may follow a long text."""
        if self.is_pipe:
            return self.opening
        with closing(self.blocks()) as blocks:
            return str(self._decoder(None, "replace").decode(next(blocks, b"")))

    def error(self, problem: str, line: int | None = None) -> DataError:
        return DataError(f"{self.name}{f', line {line}' if line else ''}: {problem}")

    def blocks(self, size: int = _CHUNK_BYTES) -> Generator[bytes, None, None]:
        """The bytes, decompressed."""
        with self.open_bytes() as raw:
            packed = self.name.lower().endswith(".gz")
            stream = gzip.GzipFile(fileobj=raw) if packed else raw
            # A pipe gives what it has, since its writer may be waiting for an answer.
            read = getattr(stream, "read1" if self.is_pipe else "read")
            try:
                while block := read(size):
                    if packed and stream.tell() > max(
                        limits.FREE_DECOMPRESSED_BYTES, raw.tell() * limits.MAX_COMPRESSION_RATIO
                    ):
                        raise self.error(
                            f"it unpacks to over {limits.MAX_COMPRESSION_RATIO} times its size; "
                            "if that is right, unpack it first"
                        )
                    yield block
            except (gzip.BadGzipFile, EOFError, zlib.error) as error:
                raise self.error(f"the gzip file is damaged ({error})") from None

    def chunks(self, declared: str | None = None, keep_line_ends: bool = False) -> Iterator[str]:
        """The text in pieces, with LF line ends unless `keep_line_ends`.

        A byte order mark sets the encoding; else the option, `declared` or UTF-8 does.
        """
        named = self._named
        decoder = self._decoder(declared, "replace" if named else "strict")
        newlines = io.IncrementalNewlineDecoder(None, translate=not keep_line_ends)
        line, replaced, seen, text = 1, 0, list[bytes](), ""
        try:
            for block in chain(self.blocks(), [b""]):
                # So short a first line would be held back, in case a byte order mark came.
                if line == 1 and not (named or text) and len(block) < 3 and block.endswith(b"\n"):
                    block = codecs.BOM_UTF8 + block
                text = newlines.decode(decoder.decode(block, not block), not block)
                if line == 1:
                    self.refuse_binary(text)
                line += text.count("\n")
                replaced += text.count("\ufffd") if named else 0
                seen = seen or ([] if block.isascii() else [block])
                yield text
        except UnicodeError as error:
            start, block = getattr(error, "start", 0), getattr(error, "object", b"")
            fix = "name its encoding, such as --encoding cp1252, or save it as UTF-8"
            if b"\0" in block:
                fix = _UTF_16
            elif _is_mostly_utf8(b"".join([*seen, block])):
                fix = "the rest is, so --encoding utf-8 reads it, and replaces the broken bytes"
            problem = f"this is not {decoder.encoding.name} text; {fix}"
            raise self.error(problem, line + block[:start].count(b"\n")) from None
        if replaced:
            log.warning(f"{self.name}: {counted(replaced, 'character')} not in {named} replaced")

    def lines(self, keep_line_ends: bool = False) -> Iterator[str]:
        """The lines, each with its end."""
        number, rest = 1, ""
        for chunk in self.chunks(keep_line_ends=keep_line_ends):
            lines = io.StringIO(rest + chunk, newline="").readlines()
            rest = lines.pop() if lines and lines[-1][-1] not in "\r\n" else ""
            yield from lines
            number += len(lines)
            if len(rest) > limits.MAX_RECORD_CHARACTERS:
                raise self.error(
                    f"a line may hold {limits.MAX_RECORD_CHARACTERS:,} characters", number
                )
        if rest:
            yield rest

    def filled_lines(self) -> Iterator[tuple[int, str]]:
        """The lines that are not blank, each with its number."""
        return ((number, line) for number, line in enumerate(self.lines(), 1) if line.strip())

    def refuse_binary(self, opening: str) -> None:
        # In UTF-16, even the first line's end has a zero byte.
        has_zeros = "\0" in opening[: opening.find("\n") + 2 if "\n" in opening else None]
        if has_zeros and opening.count("\0") > max(len(opening) // 50, 3):
            raise self.error(f"this is not a text file; {_UTF_16}")

    @cached_property
    def _named(self) -> str | None:
        """The option's encoding, which is not meant for UTF-8 files such as our own."""
        if not self.options.encoding or self.is_pipe:
            return self.options.encoding
        with suppress(UnicodeError):
            if sum(not text.isascii() for text in codecs.iterdecode(self.blocks(), "utf-8")):
                return "utf-8"
        return self.options.encoding

    def _decoder(self, declared: str | None, errors: str) -> Any:
        import webencodings

        label = self._named or declared or "utf-8"
        try:
            "a".encode(label)
            # The web's labels read ISO-8859-1 as Windows-1252, which such files usually are.
            codec = codecs.lookup(label)
            encoding = webencodings.lookup(codec.name) or webencodings.Encoding(label, codec)
        except (LookupError, ValueError):
            raise ConfigError(
                f"{self.name}: there is no encoding called {label!r:.40}; "
                "try --encoding utf-8 or cp1252"
            ) from None
        return webencodings.IncrementalDecoder(encoding, errors)


def _is_mostly_utf8(content: bytes) -> bool:
    """Other encodings form a valid sequence now and then, but break far more."""
    text = content.decode(errors="replace")
    broken = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - broken > broken
