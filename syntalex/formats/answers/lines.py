"""Senseval answer files, keys and sense maps, as scorer2 reads them."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from syntalex.core.answers import Answers
from syntalex.core.errors import DataError
from syntalex.core.files import PathLike
from syntalex.core.key import Key
from syntalex.core.sensemap import SenseMap
from syntalex.formats.answers.tables import answer_table
from syntalex.formats.corpora.senseval import answer_senses
from syntalex.formats.markup import attributes
from syntalex.formats.source import ReadOptions, Source
from syntalex.words.alignment import as_field, key_word

_WEIGHTED = re.compile(r"(.+)/([-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)")
_ANSWER_TAG = re.compile(r"<answer\s([^<]*)>", re.IGNORECASE)
_ANSWER_SIGN = re.compile(r"\bsenseid\s*+=", re.IGNORECASE)
_STRAIGHT_QUOTES = str.maketrans("“”", '""')
_SENSE_KEY = re.compile(r".+%[1-5]:")
_ROUNDING_SLACK = 1e-9

_Entry = tuple[int, str, str, list[str]]


def read_answers(path: PathLike, encoding: str | None = None) -> Answers:
    """Read an answer file: lines of ``word id sense[/weight]...``, or ``<answer .../>`` tags.

    If any weight on a line is missing, all are equal; weights that sum to more than 1 are
    scaled down. A line without a sense is no attempt. The tables and JSON Lines that `predict`
    writes are read too.
    """
    source = Source.of(path, ReadOptions(encoding))
    if (table := answer_table(source)) is not None:
        return table
    ids, words, rows = [], [], []
    for line, word, id_, fields in _entries(source):
        ids.append(id_)
        words.append(word)
        # Most lines just name a sense, and `compare` may read a million of them.
        if len(fields) == 1 and "/" not in fields[0]:
            rows.append({fields[0]: 1.0})
            continue
        weighted = [_split_weight(field) for field in fields]
        weights = [weight for _, weight in weighted if weight is not None]
        if len(weights) < len(fields):
            weights = [1.0] * len(fields)
        total = sum(weights)
        if not math.isfinite(total) or any(weight < 0 for weight in weights):
            raise source.error("weights must be finite and not negative", line)
        row: dict[str, float] = {}
        for (sense, _), weight in zip(weighted, weights, strict=True):
            share = weight / total if total > 1 + _ROUNDING_SLACK else weight
            row[sense] = row.get(sense, 0.0) + share
        rows.append(row)
    return replace(Answers.from_rows(ids, words, rows, source.path.name), hedged=True)


def named_answer_files(paths: Iterable[PathLike]) -> dict[str, Path]:
    """Files, and those in folders, each under the shortest end of its path that tells it apart."""
    files: list[Path] = []
    for path in map(Path, paths):
        if not path.is_dir():
            files.append(path)
        elif inside := [p for p in path.iterdir() if p.is_file() and not p.name.startswith(".")]:
            files += sorted(inside)
        else:
            raise DataError(f"the folder {path} holds no answer files")
    named: dict[str, Path] = {}
    for path in files:
        others = [other.parts for other in files if other != path]
        depth = 1
        while any(parts[-depth:] == path.parts[-depth:] for parts in others):
            depth += 1
        name = "/".join(path.parts[-depth:])
        while name in named:
            name += "'"
        named[name] = path
    return named


def read_key_file(source: Source) -> Key:
    """Read a key: lines of ``word id sense...`` or ``id sense...``, or ``<answer .../>`` tags."""
    entries = list(_entries(source))
    for line, _, id_, fields in entries:
        if not fields:
            raise source.error(f"{id_!r:.60} has no sense; a key line is `word id sense`", line)
    return Key(
        [id_ for _, _, id_, _ in entries],
        [word for _, word, _, _ in entries],
        [tuple(dict.fromkeys(_split_weight(f)[0] for f in fields)) for *_, fields in entries],
    )


def read_sense_map(path: PathLike, encoding: str | None = None) -> SenseMap:
    """Read a sense map: lines of ``sense [branching parent]...``."""
    source = Source.of(path, ReadOptions(encoding))
    ancestors: dict[str, tuple[tuple[int, str], ...]] = {}
    for number, line in enumerate(source.lines(), 1):
        if not (fields := line.split()):
            continue
        sense, branchings, parents = fields[0], fields[1::2], fields[2::2]
        counts = [int(text) for text in branchings if re.fullmatch("0*[1-9][0-9]{0,5}", text)]
        if not len(counts) == len(branchings) == len(parents):
            raise source.error("a sense map line is `sense` or `sense branching parent`", number)
        if not ancestors.get(sense):
            ancestors[sense] = tuple(zip(counts, parents, strict=True))
    if not ancestors:
        raise source.error("the sense map is empty")
    return SenseMap(ancestors)


def answer_lines(
    answers: Answers, weights: bool = False, digits: int | None = 6, words: bool = True
) -> Iterator[str]:
    """The answered rows as lines that scorer2 accepts.

    Args:
        answers: What to write.
        weights: Whether to give every sense with its weight, instead of the top sense alone.
        digits: The weights' decimal places; None keeps them exact.
        words: Whether a line starts with the word. The all-words scorer takes ``id sense`` alone.
    """
    rows = answers.probabilities() if weights else [{}] * len(answers)
    for word, id_, best, row in zip(answers.words, answers.ids, answers.best(), rows, strict=True):
        if best is None:
            continue
        fields = [
            f"{as_field(sense)}/{np.format_float_positional(weight, digits, trim='-')}"
            for sense, weight in row.items()
            if digits is None or sense == best or round(weight, digits) > 0
        ]
        # A sense that ends like a weight needs a real one after it.
        alone = as_field(best) + ("/1" if _WEIGHTED.fullmatch(best) else "")
        names = [as_field(name) for name in (words and key_word(word, id_), id_) if name]
        yield " ".join([*names, *(fields or [alone])]) + "\n"


def _split_weight(field: str) -> tuple[str, float | None]:
    match = _WEIGHTED.fullmatch(field) if "/" in field else None
    return (match[1], float(match[2])) if match else (field, None)


def _entries(source: Source) -> Iterator[_Entry]:
    """Each answer's line number, word, id and senses as written."""
    if _ANSWER_TAG.search(source.opening):
        yield from _tag_entries(source)
        return
    lines = [
        (number, fields)
        for number, line in enumerate(source.lines(), 1)
        if (fields := line.partition("!!")[0].split())
    ]
    if not lines:
        raise source.error("the file is empty")
    has_words = _has_word_column([fields for _, fields in lines])
    for number, fields in lines:
        if has_words and len(fields) < 2:
            raise source.error(f"expected `word id sense`, but found {fields[0]!r:.60}", number)
        word = fields.pop(0) if has_words else ""
        yield number, word, fields[0], fields[1:]


def _has_word_column(lines: list[list[str]]) -> bool:
    """Tell ``word id sense`` from ``id sense``: words repeat, and a sense is not an id."""
    seconds = [fields[1] for fields in lines if len(fields) > 1]
    if seconds and all(_SENSE_KEY.match(second) for second in seconds):
        return False
    if len({fields[0] for fields in lines}) < len(set(seconds)):
        return True
    if seconds and all(_WEIGHTED.fullmatch(second) for second in seconds):
        return False
    return 2 * sum(len(fields) > 2 for fields in lines) > len(lines)


def _tag_entries(source: Source) -> Iterator[_Entry]:
    entries: list[_Entry] = []
    for number, line in enumerate(source.lines(), 1):
        tags = [attributes(tag) for tag in _ANSWER_TAG.findall(line.translate(_STRAIGHT_QUOTES))]
        is_whole = all({"instance", "senseid"} <= values.keys() for values in tags)
        if not is_whole or len(_ANSWER_SIGN.findall(line)) > len(tags):
            problem = 'expected <answer instance="..." senseid="..."/>, on one line'
            raise source.error(problem, number)
        for values in tags:
            id_, senses = values["instance"].strip(), answer_senses(values["senseid"])
            # Neighbouring tags with one id give that instance several senses.
            if entries and entries[-1][2] == id_:
                entries[-1][3].extend(sense for sense in senses if sense not in entries[-1][3])
            else:
                entries.append((number, "", id_, senses))
    return iter(entries)
