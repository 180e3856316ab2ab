"""Reading whatever `DATA` names: files, folders and named corpora, with their keys."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from syntalex.core.corpus import Corpus, Instance, split_word
from syntalex.core.errors import DataError, counted, examples, log
from syntalex.core.files import PathLike
from syntalex.core.key import Key, RowIndex, as_field, key_word
from syntalex.core.language import language_code
from syntalex.formats.answer_files import read_key_file
from syntalex.formats.answer_tables import is_headerless, key_table
from syntalex.formats.base import FORMATS, NAMED_CORPORA, Format, recognise
from syntalex.formats.folders import corpus_files, names_several
from syntalex.formats.in_memory import is_table, memory_instances
from syntalex.formats.locating import occurrences
from syntalex.formats.senseval1 import read_gold
from syntalex.formats.sentences import Sentences
from syntalex.formats.source import ReadOptions, Source
from syntalex.formats.tables import word_in_name

#: A file, a folder, a pattern or a name; a data frame; or a list of rows, sentences or instances.
DataLike = PathLike | Iterable[Any]


def read(
    *data: DataLike,
    key: DataLike | Key | None = None,
    words: Iterable[str] | None = None,
    **options: Any,
) -> Corpus:
    """Read a corpus.

    Args:
        *data: Files, folders, patterns such as ``*/train.csv`` or names such as ``nltk:line``;
            data frames; or lists of marked sentences, ``(text, sense)`` pairs or mappings.
        key: A key file, or any labelled data, that gives the instances their senses.
        words: Keep only these words; ``art`` also picks ``art.n``.
        **options: `encoding`, `language`, `word`, `columns` and `offsets`, for what the
            files do not say themselves, and the `part` (``train``, ``test``, ``dev`` or ``all``)
            of a folder that holds several.

    Example:
        >>> read([("We sat on the river [bank].", "river")])
        <Corpus of 1 instance of 1 word>
    """
    return Corpus(stream(*data, key=key, words=words, **options))


def stream(
    *data: DataLike,
    key: DataLike | Key | None = None,
    words: Iterable[str] | None = None,
    **options: Any,
) -> Iterator[Instance]:
    """Like `read`, but yield the instances one by one, in bounded memory."""
    settings = ReadOptions(**{**options, "language": language_code(options.get("language"))})
    instances: Iterator[Instance] = chain.from_iterable(_read_any(d, settings) for d in data)
    if words:
        instances = only_words(instances, words)
    if key is not None:
        gold = key if isinstance(key, Key) else read_key(key, **options)
        name = str(key) if isinstance(key, str | os.PathLike) else "the key"
        instances = _with_key(instances, gold, name)
    return instances


def as_instances(data: Iterable[Any]) -> Iterator[Instance]:
    """Instances as they are, and a frame or a list as `read` takes it."""
    if isinstance(data, str | os.PathLike):
        raise DataError(f"expected data, not the name {data!s:.60}; pass it through syntalex.read")
    return stream(data)


def as_items(data: Iterable[Any], word: str | None = None) -> Sequence[Any]:
    """Sentences and instances as they are, and a table, pairs or mappings as instances."""
    items = data if is_table(data) else list(data)
    if isinstance(items, list) and not (items and isinstance(items[0], Mapping | tuple | list)):
        if strays := [item for item in items if not isinstance(item, str | Instance)]:
            raise DataError(f"expected sentences or instances, but found {examples(strays)}")
        return items
    return read(items, word=word)


def read_key(path: DataLike, **options: Any) -> Key:
    """Read gold senses from a key file, a table of ids and senses, or any labelled data."""
    settings = ReadOptions(**options)
    name = path if isinstance(path, str | os.PathLike) else None
    if name is not None and (gold := read_gold(name, settings)):
        return gold
    if name is None or _is_named(name) or names_several(name):
        key = Key.of(stream(path, **{"part": "test", **options}))
    else:
        source = Source.of(name, replace(settings, part=settings.part or "test"))
        if (format_ := recognise(source)) is None or is_headerless(format_, source):
            return read_key_file(source)
        bare = key_table(format_, source)
        key = Key.of(format_.read(source)) if bare is None else bare
    if not key:
        raise DataError(
            f"{name or 'the data'} has no labelled instance, so it cannot be a key; a table's "
            "labels go in a column called sense, or name yours with --columns sense=label"
        )
    return key


def _read_any(data: DataLike, options: ReadOptions) -> Iterator[Instance]:
    if isinstance(data, str | os.PathLike):
        return _read_one(data, options)
    if isinstance(data, list | tuple) and data and all(map(_is_path, data)):
        return chain.from_iterable(_read_one(name, options) for name in data)
    return memory_instances(data, options)


def _is_path(item: object) -> bool:
    return isinstance(item, os.PathLike) or (isinstance(item, str) and os.path.isfile(item))


def _is_named(name: PathLike) -> bool:
    return isinstance(name, str) and name.startswith("nltk:")


def _read_one(name: PathLike, options: ReadOptions) -> Iterator[Instance]:
    if _is_named(name):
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
    word = source.options.word or word_in_name(source.path)
    lines = [line for line in source.opening.splitlines() if line.strip()]
    if word and 2 * sum(bool(occurrences(word, line)) for line in lines) > len(lines):
        return Sentences()
    raise source.error(
        f"this is not a corpus in a format that we read ({', '.join(sorted(FORMATS.classes()))}). "
        "A table needs a column called text, or --columns text=NAME; plain sentences need "
        "their target in [brackets], or --word"
    )


def only_words(instances: Iterable[Instance], words: Iterable[str]) -> Iterator[Instance]:
    """The instances of some words, all of which must occur."""
    wanted = {words} if isinstance(words, str) else set(words)
    seen: dict[str, set[str]] = {}
    for instance in instances:
        if instance.word not in seen:
            seen[instance.word] = wanted & {instance.word, split_word(instance.word)[0]}
        if seen[instance.word]:
            yield instance
    if missing := sorted(wanted.difference(*seen.values())):
        raise DataError(f"the data has no word {examples(missing)}; it has {examples(seen, 10)}")


def _with_key(instances: Iterable[Instance], key: Key, key_name: str) -> Iterator[Instance]:
    index, used = RowIndex(key), set()
    unkeyed: list[str] = []
    changed: list[str] = []
    keeps_own_labels = False
    words: set[str] = {""}
    for instance in instances:
        word = instance.word
        words.update((word, split_word(word)[0], as_field(key_word(word, instance.id))))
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
    unused = [i for row, i in enumerate(key.ids) if row not in used and key.words[row] in words]
    if unused:
        log.warning(
            f"the data lacks {counted(len(unused), 'instance')} of {key_name}: {examples(unused)}"
        )
