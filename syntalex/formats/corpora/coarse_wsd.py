"""CoarseWSD-20 (Loureiro et al. 2021): a folder for each word, with labels in parallel files."""

import re
from collections.abc import Iterator
from pathlib import Path

import msgspec

from syntalex.core.corpus import Document, Instance
from syntalex.core.errors import DataError, counted
from syntalex.formats.base import FORMATS, Format
from syntalex.formats.source import Source

_DATA = ".data.txt"
_LINE = re.compile(r"\s*+([0-9]{1,7}) *+\t(.*)", re.DOTALL)


@FORMATS.register("coarsewsd")
class CoarseWSD(Format):
    """``PART.data.txt`` holds a token's index, a tab and the sentence on each line."""

    order = 30

    def recognises(self, source: Source) -> bool:
        if not source.path.name.lower().endswith(_DATA):
            return False
        return bool(_LINE.match(source.opening)) or self.companions(source)[0].is_file()

    def companions(self, source: Source) -> list[Path]:
        names = f"{_part(source)}.gold.txt", "classes_map.txt"
        return [source.beside(name) for name in names]

    def read(self, source: Source) -> Iterator[Instance]:
        gold_file, names_file = self.companions(source)
        labels = _labels(gold_file, names_file, source) if gold_file.is_file() else None
        word = source.options.word or source.path.absolute().parent.name
        count = 0
        for count, (line, text) in enumerate(source.filled_lines(), 1):
            match = _LINE.fullmatch(text)
            if not match or int(match[1]) >= len(tokens := match[2].split()):
                raise source.error("expected a token's index, a tab and the sentence", line)
            senses = () if labels is None else tuple(labels[count - 1 : count])
            try:
                document = Document.from_tokens(tokens, language=source.options.language)
                span = (document.tokens or ())[int(match[1])]
                yield Instance(document, *span, word, f"{word}.{_part(source)}.{count}", senses)
            except DataError as error:
                raise source.error(str(error), line) from None
        if labels is not None and len(labels) != count:
            raise source.error(
                f"it has {counted(count, 'sentence')}, and {gold_file.name} "
                f"{counted(len(labels), 'label')}"
            )


def _part(source: Source) -> str:
    return source.path.name[: -len(_DATA)]


def _labels(gold_file: Path, names_file: Path, data: Source) -> list[str]:
    gold = Source.of(gold_file, data.options)
    numbers = [(line, text.strip()) for line, text in gold.filled_lines()]
    if not names_file.is_file():
        return [number for _, number in numbers]
    classes = Source.of(names_file, data.options)
    try:
        names = msgspec.json.decode("".join(classes.lines()), type=dict[str, str])
    except msgspec.DecodeError as error:
        raise classes.error(f'expected JSON such as {{"0": "bank_river"}}. {error}') from None
    for line, number in numbers:
        if number not in names:
            raise gold.error(f"{names_file.name} has no class {number!r:.40}", line)
    return [names[number] for _, number in numbers]
