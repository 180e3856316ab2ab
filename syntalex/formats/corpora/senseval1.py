"""Senseval-1's own format: the folders TRAIN, TEST, GOLD and DICT, side by side."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from syntalex.core.corpus import Document, Instance
from syntalex.core.errors import DataError, examples
from syntalex.core.files import PathLike
from syntalex.core.key import Key
from syntalex.formats.base import FORMATS, Format
from syntalex.formats.entities import entity_text
from syntalex.formats.source import ReadOptions, Source
from syntalex.words.names import Word

_MOST_HEADING_LINES = 10
_ID = re.compile("[0-9]{6}")
_TARGET = re.compile(r'<tag(?:\s+"([^"<]*)")?>([^<]*)</(?:tag)?>', re.IGNORECASE)
_MARKUP = re.compile(r"</?(?:guess|ignore|hdl|sig)\b[^<>]*>", re.IGNORECASE)
_GOLD_LINE = re.compile(r"([0-9]{6}) *: *(\S+(?: +or +\S+)*)")
# A sense's number may be followed by how it is used (-n as a noun, -m in a metaphor) and by doubt.
_TAGGED_SENSE = re.compile(r"([0-9]+)(?:-([a-z]))?\??")
_OR = re.compile(r"\s+or\s+")
_ENTRY = re.compile(r"<sen\b([^<>]*)>(?:(?:(?!<sen\b).)*?<gr>\s*(?:phr/)?([a-z-]*))?", re.S | re.I)
# Proper noun, unassignable and typing error are the gold tags that no dictionary entry has.
_SPECIAL_TAGS = frozenset("PUT")
# Hector's entities end in a full stop, and an accent follows its letter.
_ENTITY = re.compile(r"&([a-z]+)(\.?)")
_ENTITIES = {
    "and": "&", "dash": "—", "dashq": "—", "ellip": "...", "backquote": "`", "degree": "°",
    "quid": "£", "acute": "\u0301", "grave": "\u0300", "circ": "\u0302", "umlaut": "\u0308",
    "cedilla": "\u0327",
}  # fmt: skip


class _Sense(NamedTuple):
    number: str
    mnemonic: str
    pos: str


@FORMATS.register("senseval1")
class Senseval1(Format):
    """A test file is one task, such as ``bet-n``. A training file may serve several, and each of
    its instances goes to the task of its sense's part of speech.
    """

    order = 25

    def recognises(self, source: Source) -> bool:
        first_lines = source.opening.lstrip().splitlines()[:_MOST_HEADING_LINES]
        has_id = any(_ID.fullmatch(line.strip()) for line in first_lines)
        return has_id and bool(_TARGET.search(source.opening))

    def companions(self, source: Source) -> list[Path]:
        return _beside(source, "DICT")

    def read(self, source: Source) -> Iterator[Instance]:
        name = source.options.word or source.path.stem
        tasks = _tasks(source, name)
        parts = {s.number: s.pos for s in _dictionary(source, name)} if len(tasks) > 1 else {}
        default = tasks.get("n", min(tasks.values()))
        for line, id_, text in _records(source):
            try:
                instance, usage = _instance(id_, text, name, source.options.language)
            except DataError as error:
                raise source.error(f"instance {id_}: {error}", line) from None
            pos = usage if usage in tasks else parts.get(next(iter(instance.senses), ""), "")
            yield replace(instance, word=tasks.get(pos, default))


def read_gold(path: PathLike, options: ReadOptions) -> Key | None:
    """The key in a GOLD file or a folder of them, or None if `path` is something else."""
    place = Path(path)
    files = sorted(place.glob("[!.]*")) if place.is_dir() else [place]
    if not files or not all(
        file.is_file() and _is_gold(Source.of(file, options)) for file in files
    ):
        return None
    rows = [row for file in files for row in _gold_rows(Source.of(file, options))]
    return Key([row[0] for row in rows], [row[1] for row in rows], [row[2] for row in rows])


def _is_gold(source: Source) -> bool:
    lines = source.opening.strip().splitlines()
    return bool(lines and _GOLD_LINE.fullmatch(lines[0].strip()))


def _gold_rows(source: Source) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    task = source.path.stem
    numbers = {sense.mnemonic: sense.number for sense in _dictionary(source, task)}
    numbers |= {tag: tag for tag in (*_SPECIAL_TAGS, *numbers.values())}
    for number, line in enumerate(source.lines(), 1):
        if not line.strip():
            continue
        if not (match := _GOLD_LINE.fullmatch(line.strip())):
            raise source.error("a gold line is `700001:sense` or `700001:sense or sense`", number)
        mnemonics = _OR.split(match[2])
        if unknown := [mnemonic for mnemonic in mnemonics if mnemonic not in numbers]:
            raise source.error(f"DICT has no sense called {examples(unknown)} for {task}", number)
        yield match[1], task, tuple(dict.fromkeys(numbers[mnemonic] for mnemonic in mnemonics))


def _beside(source: Source, *folders: str) -> list[Path]:
    """The files of the named folders, which lie next to the source's own."""
    root = source.path.absolute().parent.parent
    found = [folder for folder in root.glob("*/") if folder.name.upper() in folders]
    return sorted(file for folder in found for file in folder.glob("[!.]*"))


def _stem(file: Path) -> str:
    return file.name.partition(".")[0]


def _belongs(task: str, word: str) -> bool:
    """Whether a task is about a word: ``float-n`` and ``floating-a`` are both about ``float``."""
    return Word.named(task, None).lemma in (word, f"{word}ing")


def _tasks(source: Source, name: str) -> dict[str, str]:
    """The tasks that a file serves, by part of speech."""
    known = [] if source.options.word else map(_stem, _beside(source, "TEST", "GOLD"))
    tasks = {task.rpartition("-")[2]: task for task in known if _belongs(task, name)}
    return tasks or {"": name}


def _dictionary(source: Source, name: str) -> Iterator[_Sense]:
    files = [file for file in _beside(source, "DICT") if _belongs(name, _stem(file))]
    if not files:
        lemma = Word.named(name, None).lemma
        raise source.error(
            f"its senses are defined in DICT/{lemma}.dic, which is missing; keep "
            "Senseval-1's TRAIN, TEST, GOLD and DICT side by side"
        )
    for entry in _ENTRY.finditer("".join(Source.of(files[0], source.options).chunks())):
        values = dict(re.findall(r"(\w+)=(\S+)", entry[1]))
        if "uid" in values:
            yield _Sense(values["uid"], values.get("tag", values["uid"]), (entry[2] or "")[:1])


def _records(source: Source) -> Iterator[tuple[int, str, str]]:
    """Each instance's line number, id and text. A heading, such as ``n``, may come first."""
    start, id_, after_blank = 0, "", True
    lines: list[str] = []
    for number, line in enumerate(map(str.strip, source.lines()), 1):
        if _ID.fullmatch(line) and (after_blank or not id_ or _TARGET.search("".join(lines))):
            if id_:
                yield start, id_, "\n".join(lines)
            start, id_, lines = number, line, []
        elif not id_ and _TARGET.search(line):
            raise source.error("this text has no id, such as 800001, on a line above it", number)
        elif line:
            lines.append(line)
        after_blank = not line
    if id_:
        yield start, id_, "\n".join(lines)


def _instance(id_: str, text: str, word: str, language: str | None) -> tuple[Instance, str]:
    """An instance, and the letter that says how its first sense is used."""
    pieces = _TARGET.split(_MARKUP.sub("", text))
    if len(pieces) != 4:
        raise DataError(f"it has {len(pieces) // 3} <tag>...</> targets, and needs one")
    tags = [_TAGGED_SENSE.fullmatch(tag) for tag in _OR.split(pieces[1])] if pieces[1] else []
    senses = [tag for tag in tags if tag]
    if len(senses) < len(tags):
        raise DataError(f'expected a sense number in <tag "...">, not {pieces[1]!r:.60}')
    left, target, right = (_decoded(pieces[index]) for index in (0, 2, 3))
    plain = left + target + right
    # Each line is a sentence.
    starts = tuple(accumulate((len(line) + 1 for line in plain.split("\n")[:-1]), initial=0))
    document = Document(plain, language or "en", sentences=starts)
    numbers = tuple(dict.fromkeys(sense[1] for sense in senses))
    instance = Instance(document, len(left), len(left) + len(target), word, id_, numbers)
    return instance, (senses[0][2] or "") if senses else ""


def _decoded(text: str) -> str:
    def character(match: re.Match[str]) -> str:
        return _ENTITIES.get(match[1]) or (match[2] and entity_text(match[1])) or match[0]

    return unicodedata.normalize("NFC", _ENTITY.sub(character, text)) if "&" in text else text
