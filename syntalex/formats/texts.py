"""Data in which targets may still have to be found: running text, or a table of plain texts."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import compress, groupby, islice
from pathlib import Path
from typing import Any, NamedTuple

from syntalex.core.corpus import Document, Instance
from syntalex.core.errors import DataError, counted, examples, log
from syntalex.core.files import PathLike
from syntalex.core.parallel import batched_by_size
from syntalex.formats.base import recognise
from syntalex.formats.collection import Text, cut, read_collection, texts_of
from syntalex.formats.folders import PROSE, files_named, names_several, one_part
from syntalex.formats.in_memory import is_table, memory_rows
from syntalex.formats.marked import MARK
from syntalex.formats.reading import placed, stream
from syntalex.formats.rows import OPENING_ROWS, Row
from syntalex.formats.source import ReadOptions, Source
from syntalex.formats.table_format import TableFormat
from syntalex.formats.tools.base import ToolFormat
from syntalex.resources.nltk_data import is_nltk_name
from syntalex.words.joining import joined_words
from syntalex.words.passages import passages
from syntalex.words.spelling import normalised

# A longer text is cut between paragraphs.
_DOCUMENT = 20_000
_FILE_NAME = re.compile(r"\S+\.(?:txt|md|[ct]sv|jsonl?|xlsx|xml|parquet|gz)|nltk:\w+")
_LONGEST_NAME = 250
#: Tells a marked target from a remark in brackets.
IsTarget = Callable[[str], bool]
#: Instances, or documents in which they are yet to be found.
InstancesOrText = tuple[Iterator[Instance], None] | tuple[None, Iterator[Text]]


class UnlabelledTexts(NamedTuple):
    """Files or lists of text, with `read`'s options."""

    data: Sequence[Any]
    options: Mapping[str, Any]

    @classmethod
    def of(cls, data: Any) -> "UnlabelledTexts":
        """From a file, a list of files, or a table or list of texts or instances."""
        if isinstance(data, cls):
            return data
        if isinstance(data, str | os.PathLike) or is_table(data):
            return cls([data], {"part": "all"})
        items = list(() if data is None else data)
        are_sources = any(map(_is_file_name, items)) or (
            all(map(is_table, items[:1]))
            and not any(isinstance(item, Mapping) for item in items[:1])
        )
        return cls(items if are_sources else [items], {"part": "all"})


def _is_file_name(item: object) -> bool:
    """A mistyped one must not pass for a text."""
    if not isinstance(item, str):
        return isinstance(item, os.PathLike)
    return bool(_FILE_NAME.fullmatch(item)) or (
        len(item) < _LONGEST_NAME and os.path.exists(item) and item != "."
    )


def unlabelled_parts(data: Any, is_target: IsTarget, **options: Any) -> Iterator[InstancesOrText]:
    """Each file of `data`, as instances if it marks its targets, and otherwise as text."""
    settings = ReadOptions(**options)
    if not isinstance(data, str | os.PathLike):
        data = data if is_table(data) else list(data)
        are_rows = is_table(data) or (data and not isinstance(data[0], Instance))
        if are_rows and _are_plain(memory_rows(data, settings), is_target):
            yield None, read_collection(data, columns=settings.columns)
        else:
            yield stream(data, **options), None
    elif is_nltk_name(data):
        yield stream(data, **options), None
    elif names_several(data):
        if not (sources := _folder_sources(os.fspath(data), settings)):
            raise DataError(f"{data} holds no text files and no tables")
        yield from (_part(source, is_target) for source in sources)
    else:
        yield _part(Source.of(data, settings), is_target)


def _folder_sources(folder: str, settings: ReadOptions) -> list[Source]:
    """A folder's corpus files of the wanted part, and its running text."""
    sources = [Source.of(path, settings) for path in files_named(folder)]
    formats = [recognise(source) for source in sources]
    is_corpus = [bool(f and f.is_corpus(s)) for s, f in zip(sources, formats, strict=True)]
    taken = {
        path
        for s, f in zip(sources, formats, strict=True)
        if f and f.is_corpus(s)
        for path in (Path(s.name), *f.companions(s))
    }
    rest = [source for source in sources if Path(source.name) not in taken]
    prose = [source for source in rest if source.path.suffix.lower() in ("", *PROSE)]
    if others := [
        source.path.name for source in rest if source.path.suffix.lower() not in ("", *PROSE)
    ]:
        log.warning(f"{folder}: skipped {counted(len(others), 'file')} ({examples(others)})")
    corpora = {Path(s.name): s for s in compress(sources, is_corpus)}
    return [*(corpora[name] for name in one_part(folder, list(corpora), settings.part)), *prose]


def _part(source: Source, is_target: IsTarget) -> InstancesOrText:
    if (format_ := recognise(source)) is None:
        return None, cut(source.name, [(source.name, source.chunks())])
    if isinstance(format_, ToolFormat) or (
        isinstance(format_, TableFormat) and _are_plain(format_.rows(source), is_target)
    ):
        return None, texts_of(source)
    return placed(joined_words(format_.read(source), at_once=False)), None


def _are_plain(rows: Iterator[Row], is_target: IsTarget) -> bool:
    """Whether most rows do not say where their target is."""
    opening = list(islice(rows, OPENING_ROWS))
    plain = sum(
        "text" in row.columns.roles
        and not {"start", "span", "index"}
        & {role for role in row.columns.roles if row.value(role) not in (None, "")}
        and not any(
            is_target(mark["inside"] or mark["tagged"]) for mark in MARK.finditer(row.cell("text"))
        )
        for row in opening
    )
    return 2 * plain > len(opening)


def read_texts(*names: PathLike, encoding: str | None = None) -> Iterator[Document | Instance]:
    """The documents of plain text, and the instances of corpora."""
    for name in names:
        # Brackets in prose mark nothing.
        is_target = (lambda _: False) if str(name).lower().endswith(PROSE) else bool
        for instances, text in unlabelled_parts(name, is_target, encoding=encoding, part="all"):
            yield from instances or ()
            pieces = (f"{t.text}\n\n" if t.is_last else t.text for t in text or ())
            groups = batched_by_size((passage for _, passage in passages(pieces)), len, _DOCUMENT)
            yield from (Document(normalised("".join(document))) for document in groups)


def documents_of(texts: Iterable[Document | Instance]) -> Iterator[Document]:
    documents = (text.document if isinstance(text, Instance) else text for text in texts)
    return (document for document, _ in groupby(documents))
