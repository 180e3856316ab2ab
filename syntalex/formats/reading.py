"""Reading whatever `DATA` names: files, folders and named corpora, with their keys."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import DataError, counted, examples, log
from syntalex.core.files import PathLike
from syntalex.core.key import Key
from syntalex.formats.answers.lines import read_key_file
from syntalex.formats.answers.tables import is_headerless, key_table
from syntalex.formats.base import FORMATS, NAMED_CORPORA, Format, recognise
from syntalex.formats.corpora.senseval1 import read_gold
from syntalex.formats.folders import corpus_files, files_named, names_several, refuse_mixed
from syntalex.formats.in_memory import is_table, memory_instances
from syntalex.formats.locating import Sought
from syntalex.formats.source import ReadOptions, Source
from syntalex.formats.table_format import word_in_name
from syntalex.formats.tables.sentences import Sentences
from syntalex.resources.nltk_data import is_nltk_name
from syntalex.words.alignment import RowIndex, as_field, key_word
from syntalex.words.glossary import SenseTable
from syntalex.words.joining import joined_words, with_joined_labels
from syntalex.words.names import Names

#: A file, a folder, a pattern or a name; a data frame; or a list of rows, sentences or instances.
DataLike = PathLike | Iterable[Any]


def read(
    *data: DataLike,
    key: DataLike | Key | None = None,
    words: Iterable[str] | None = None,
    **options: Any,
) -> Corpus:
    """Read a corpus. Spellings of one word or label are joined, with a note.

    Args:
        *data: Files, folders, patterns such as ``*/train.csv`` or names such as ``nltk:line``;
            data frames; or lists of marked sentences, ``(text, sense)`` pairs or mappings.
        key: A key file, or any labelled data, that gives the instances their senses.
        words: Keep only these words; ``art`` also picks ``art.n``.
        **options: `encoding`, `language`, `word`, `columns` and `offsets`, for what the
            files do not say themselves; the `part` (``train``, ``test``, ``dev`` or ``all``) of
            a folder that holds several; and `senses`, a table as `read_senses` gives it.

    Example:
        >>> read([("We sat on the river [bank].", "river")])
        <Corpus of 1 instance of 1 word>
    """
    settings = ReadOptions(**options)
    instances = list(_instances(data, key, words, settings, at_once=True))
    return Corpus(with_joined_labels(instances, settings.listed_senses))


def stream(
    *data: DataLike,
    key: DataLike | Key | None = None,
    words: Iterable[str] | None = None,
    **options: Any,
) -> Iterator[Instance]:
    """Like `read`, but yield the instances one by one, in bounded memory, with labels as typed."""
    return _instances(data, key, words, ReadOptions(**options), at_once=False)


def _instances(
    data: Iterable[DataLike],
    key: DataLike | Key | None,
    words: Iterable[str] | None,
    options: ReadOptions,
    at_once: bool,
) -> Iterator[Instance]:
    instances = joined_words(
        (i for d in data for i in _read_any(d, options)), options.listed_senses, at_once
    )
    if options.part == "train":
        refuse_mixed([name for name in data if isinstance(name, str | os.PathLike)])
    if words and data:
        instances = only_words(instances, words)
    if key is not None:
        gold = key if isinstance(key, Key) else _key(key, options)
        name = str(key) if isinstance(key, str | os.PathLike) else "the key"
        instances = _with_key(instances, gold, name, options.part == "test" and not words)
    return instances if options.all_rows else placed(instances)


def placed(instances: Iterable[Instance]) -> Iterator[Instance]:
    return (instance for instance in instances if not instance.problem)


def as_instances(data: Iterable[Any], all_rows: bool = False) -> Iterator[Instance]:
    """Instances as they are, and a frame or a list as `read` takes it."""
    if isinstance(data, str | os.PathLike):
        raise DataError(f"expected data, not the name {data!s:.60}; pass it through syntalex.read")
    return iter(data) if isinstance(data, Corpus) else stream(data, all_rows=all_rows)


def as_corpus(data: Iterable[Any], senses: SenseTable | None = None) -> Corpus:
    """A corpus as it is, and a frame or a list as `read` takes it."""
    return data if isinstance(data, Corpus) else read(as_instances(data), senses=senses)


def input_files(name: PathLike, folder: Path | None = None) -> Iterator[PathLike]:
    """What a name stands for, with the files beside each that reading it also reads.

    Given a `folder`, only its files are opened to find those.
    """
    if name == "-" or os.path.exists(name):
        yield name
    for path in files_named(name) if names_several(name) else [Path(name)]:
        if path.is_file():
            yield path
            if folder and not path.parent.samefile(folder):
                continue
            with suppress(DataError):
                format_ = recognise(source := Source.of(path))
                yield from filter(Path.is_file, format_.companions(source) if format_ else ())


def as_items(data: Iterable[Any], word: str | None = None) -> Sequence[Any]:
    """Sentences and instances as they are, and a table, pairs or mappings as instances."""
    items = data if is_table(data) else list(data)
    if isinstance(items, list) and not (items and isinstance(items[0], Mapping | tuple | list)):
        if strays := [item for item in items if not isinstance(item, str | Instance)]:
            raise DataError(f"expected sentences or instances, but found {examples(strays)}")
        return items
    return read(items, word=word, all_rows=True)


def read_key(path: DataLike, **options: Any) -> Key:
    """Read gold senses from a key file, a table of ids and senses, or any labelled data."""
    return _key(path, ReadOptions(**options))


def _key(path: DataLike, settings: ReadOptions) -> Key:
    settings = replace(settings, part=settings.part or "test")
    name = path if isinstance(path, str | os.PathLike) else None
    if name is not None and (gold := read_gold(name, settings)):
        return gold
    if name is None or is_nltk_name(name) or names_several(name):
        key = Key.of(joined_words(_read_any(path, settings), settings.listed_senses, at_once=False))
    else:
        source = Source.of(name, settings)
        if (format_ := recognise(source)) is None or is_headerless(format_, source):
            return read_key_file(source)
        bare = key_table(format_, source)
        key = Key.of(joined_words(format_.read(source), at_once=False)) if bare is None else bare
    if not key:
        raise DataError(
            f"{name or 'the data'} has no labelled instance, so it cannot be a key; a table's "
            "labels go in a column called sense, or name yours with --columns sense=label"
        )
    return key


def _read_any(data: DataLike, options: ReadOptions) -> Iterator[Instance]:
    if isinstance(data, str | os.PathLike):
        return _read_one(data, options)
    if isinstance(data, list | tuple) and data and all(map(is_path, data)):
        return chain.from_iterable(_read_one(name, options) for name in data)
    return memory_instances(data, options)


def is_path(item: object) -> bool:
    return isinstance(item, os.PathLike) or (isinstance(item, str) and os.path.isfile(item))


def _read_one(name: PathLike, options: ReadOptions) -> Iterator[Instance]:
    if is_nltk_name(name):
        instances = NAMED_CORPORA.get(os.fspath(name))().read(options)
    elif names_several(name):
        files = corpus_files(os.fspath(name), options)
        instances = (instance for source, format_ in files for instance in format_.read(source))
    else:
        source = Source.of(name, options)
        instances = (recognise(source) or _unrecognised(source)).read(source)
    if (first := next(instances, None)) is None:
        hint = "; a table needs a column called text, or --columns" if names_several(name) else ""
        raise DataError(f"{name} holds no instances{hint}")
    yield first
    yield from instances


def _unrecognised(source: Source) -> Format:
    """Lines that mark no target are still sentences, if they hold the word that is named."""
    if not source.opening.strip():
        raise source.error("the file is empty")
    if source.path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise source.error("save this spreadsheet as .xlsx or CSV")
    source.refuse_binary(source.opening)
    word = source.options.word or word_in_name(source.path)
    lines = [line for line in source.opening.splitlines() if line.strip()]
    if word and 2 * sum(bool(Sought(word).places(line)) for line in lines) > len(lines):
        return Sentences()
    raise source.error(
        f"this is not a corpus in a format that we read ({', '.join(sorted(FORMATS.classes()))}). "
        "A table needs a column called text, or --columns text=NAME; plain sentences need "
        "their target in [brackets], or --word"
    )


def only_words(instances: Iterable[Instance], words: Iterable[str]) -> Iterator[Instance]:
    """The instances of some words, all of which must occur."""
    wanted = [words] if isinstance(words, str) else list(words)
    is_wanted, names = dict[str, bool](), Names(wanted)
    for instance in instances:
        if instance.word not in is_wanted:
            is_wanted[instance.word] = bool(names.matching(instance.word))
        if is_wanted[instance.word]:
            yield instance
    Names(is_wanted).chosen(wanted, "the data")


def _with_key(
    instances: Iterable[Instance], key: Key, key_name: str, is_whole: bool
) -> Iterator[Instance]:
    """A key may cover other words than the data's, unless the data `is_whole`."""
    index, used = RowIndex(key.words, key.ids), set()
    unkeyed: list[str] = []
    changed: list[str] = []
    keeps_own_labels = False
    words: set[str] = {""}
    for instance in instances:
        word = instance.word
        words.update((*index.names.matching(word), key_word(word, instance.id)))
        if (row := index.find(instance.word, instance.id)) >= 0:
            used.add(row)
            if instance.senses and {*map(as_field, instance.senses)}.isdisjoint(
                map(as_field, key.senses[row])
            ):
                changed.append(instance.id)
            yield replace(instance, senses=key.senses[row])
        else:
            unkeyed.append(instance.id)
            keeps_own_labels |= bool(instance.senses)
            yield instance
    if not used:
        raise DataError(
            f"{key_name} matches no instance: its ids are like {examples(key.ids)}, and the "
            f"data's like {examples(unkeyed)}"
        )
    if changed:
        count = counted(len(changed), "instance")
        note = f"{key_name} replaces the senses of {count} ({examples(changed)})"
        # Test ids may repeat training ids, so a key can match texts that it was not made for.
        if keeps_own_labels:
            raise DataError(f"{note} and lacks others, so it may be for another file; leave it out")
        log.warning(note)
    if unkeyed:
        log.warning(
            f"{key_name} lacks {counted(len(unkeyed), 'instance')} of the data: {examples(unkeyed)}"
        )
    unused = [
        i
        for row, i in enumerate(key.ids)
        if row not in used and (is_whole or key.words[row] in words)
    ]
    if unused:
        log.warning(
            f"the data lacks {counted(len(unused), 'instance')} of {key_name}: {examples(unused)}"
        )
