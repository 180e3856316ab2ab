"""The answer files that `evaluate` saves, from which `compare` gets the same figures."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from syntalex.core.answers import Answers
from syntalex.core.arrays import Array
from syntalex.core.files import PathLike, atomic_write
from syntalex.evaluation.results import Result
from syntalex.formats.answers.lines import answer_lines
from syntalex.words.alignment import as_field, key_word

# A comment, as scorer2 has them. It says that a key's other instances were not missed.
_MARK = " !! syntalex evaluate: every tested instance is listed"
_LONGEST_FIRST_LINE = 1 << 20


def save_answers(folder: PathLike, results: Sequence[Result], repeats: Sequence[Array]) -> None:
    """Write a file for each system, in a folder for each repeat if there are several."""
    heaviest = max(result.weight for result in results)
    for number, rows in enumerate(repeats, 1):
        place = Path(folder, f"repeat-{number}" if len(repeats) > 1 else "")
        place.mkdir(exist_ok=True)
        taken: set[str] = set()
        for result in results:
            answers = result.answers.take(rows)
            # A lighter member's weights are scaled down, so that a plain sum weighs it as we did.
            lines = _lines(replace(answers, matrix=answers.matrix * (result.weight / heaviest)))
            with atomic_write(_free_path(place, result.name, taken)) as stream:
                stream.write(f"{next(lines).rstrip()}{_MARK}\n")
                stream.writelines(lines)


def lists_all_tested(path: PathLike) -> bool:
    """Whether `evaluate` saved this file."""
    if not Path(path).is_file():
        return False
    with open(path, "rb") as stream:
        return stream.readline(_LONGEST_FIRST_LINE).rstrip().endswith(_MARK.encode())


def _free_path(folder: Path, name: str, taken: set[str]) -> Path:
    """A name that replaces nothing but answers saved earlier."""
    stem = re.sub(r"[^\w+,=-]+", "-", name).strip("-")[:60] or "system"
    path, copies = folder / f"{stem}.answers", 1
    while path.name.casefold() in taken or (path.exists() and not lists_all_tested(path)):
        copies += 1
        path = folder / f"{stem}-{copies}.answers"
    taken.add(path.name.casefold())
    return path


def _lines(answers: Answers) -> Iterator[str]:
    given = answer_lines(answers, weights=True, digits=None)
    for word, id_, answered in zip(answers.words, answers.ids, answers.answered, strict=True):
        yield next(given) if answered else f"{as_field(key_word(word, id_))} {as_field(id_)}\n"
