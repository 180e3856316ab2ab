"""Reading whatever `DATA` names: files, folders and named corpora, with their keys."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from syntalex.core.corpus import Corpus, Instance, split_word
from syntalex.core.errors import DataError, counted, examples, log
from syntalex.core.files import PathLike
from syntalex.core.key import Key, RowIndex
from syntalex.core.language import language_code
from syntalex.formats.answer_files import read_key_file
from syntalex.formats.base import FORMATS, NAMED_CORPORA, Format, recognise
from syntalex.formats.folders import corpus_files, names_several
from syntalex.formats.senseval1 import read_gold
from syntalex.formats.source import ReadOptions, Source


def read(
    *data: PathLike,
    key: PathLike | Key | None = None,
    words: Iterable[str] | None = None,
    **options: Any,
) -> Corpus:
    """Read a corpus.

    Args:
        *data: Files, folders, or names such as ``nltk:line``.
        key: A key file, or any labelled data, that gives the instances their senses.
        words: Keep only these words; ``art`` also picks ``art.n``.
        **options: `encoding`, `language`, `word`, `columns` and `offsets`, for what the
            files do not say themselves.
    """
    return Corpus(stream(*data, key=key, words=words, **options))


def stream(
    *data: PathLike,
    key: PathLike | Key | None = None,
    words: Iterable[str] | None = None,
    **options: Any,
) -> Iterator[Instance]:
    """Like `read`, but yield the instances one by one, in bounded memory."""
    settings = ReadOptions(**{**options, "language": language_code(options.get("language"))})
    instances: Iterator[Instance] = (i for name in data for i in _read_one(name, settings))
    if words:
        instances = _only_words(instances, [words] if isinstance(words, str) else list(words))
    if key is not None:
        gold = key if isinstance(key, Key) else read_key(key, **options)
        instances = _with_key(instances, gold, "the key" if isinstance(key, Key) else str(key))
    return instances


def read_key(path: PathLike, **options: Any) -> Key:
    """Read gold senses from a key file, or from any labelled data."""
    if gold := read_gold(path, ReadOptions(**options)):
        return gold
    if not _is_named(path) and not names_several(path):
        source = Source.of(path, ReadOptions(**options))
        if (format_ := recognise(source)) is None:
            return read_key_file(source)
        key = Key.of(format_.read(source))
    else:
        key = Key.of(stream(path, **{"part": "test", **options}))
    if not key:
        raise DataError(f"{path} has no labelled instance, so it cannot be a key")
    return key


def _is_named(name: PathLike) -> bool:
    return isinstance(name, str) and name.startswith("nltk:")


def _read_one(name: PathLike, options: ReadOptions) -> Iterator[Instance]:
    if _is_named(name):
        instances = NAMED_CORPORA.get(os.fspath(name))().read(options)
    elif names_several(name):
        instances = _read_files(corpus_files(os.fspath(name), options))
    else:
        source = Source.of(name, options)
        if (format_ := recognise(source)) is None:
            if not source.opening.strip():
                raise source.error("the file is empty")
            known = ", ".join(sorted(FORMATS.classes()))
            raise source.error(f"this is not a corpus in a format that we read ({known})")
        instances = format_.read(source)
    if (first := next(instances, None)) is None:
        raise DataError(f"{name} holds no instances")
    yield first
    yield from instances


def _read_files(files: Iterable[tuple[Source, Format]]) -> Iterator[Instance]:
    return (instance for source, format_ in files for instance in format_.read(source))


def _only_words(instances: Iterable[Instance], words: list[str]) -> Iterator[Instance]:
    wanted = set(words)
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
    words: set[str] = set()
    for instance in instances:
        words.update((instance.word, split_word(instance.word)[0], ""))
        if (row := index.find(instance.word, instance.id)) >= 0:
            used.add(row)
            yield replace(instance, senses=key.senses[row])
        else:
            unkeyed.append(instance.id)
            yield instance
    if not used:
        raise DataError(
            f"{key_name} matches no instance: its ids are like {examples(key.ids)}, and the "
            f"data's like {examples(unkeyed)}"
        )
    if unkeyed:
        log.warning(
            f"{key_name} lacks {counted(len(unkeyed), 'instance')} of the data: {examples(unkeyed)}"
        )
    unused = [i for row, i in enumerate(key.ids) if row not in used and key.words[row] in words]
    if unused:
        log.warning(
            f"the data lacks {counted(len(unused), 'instance')} of {key_name}: {examples(unused)}"
        )
