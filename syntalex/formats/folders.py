"""The corpus files of a folder, with its training and test parts kept apart."""

import re
from collections.abc import Sequence
from glob import glob
from pathlib import Path

from syntalex.core.errors import ConfigError, DataError, counted, examples, log
from syntalex.core.files import PathLike
from syntalex.formats.base import Format, recognise
from syntalex.formats.source import ReadOptions, Source
from syntalex.words.capitals import is_ordinary

#: The ends of the names of files that may be running text.
PROSE = (".txt", ".md", ".text")
_PART = re.compile(
    r"""(?<![a-z])(?:(?P<train>train(?:ing)?)|(?P<test>test(?:ing|s|[ab])?|eval(?:uation)?|h[eo]ld.?out)
        |(?P<dev>dev|val(?:id(?:ation)?)?))(?:ing)?(?:set|data)?(?![a-z])
        (?!\.[nvar](?:\.|$)|-[nv](?:\.|$))  # train.v is a word""",
    re.VERBOSE,
)


_HUMP = re.compile("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_GLUED = re.compile("(?<![a-z])([a-z]+)((?:test|train)(?:set|data)?)(?![a-z])")


def names_several(name: PathLike) -> bool:
    """Whether a name is a folder, or a pattern such as ``*/train.csv``."""
    path = Path(name)
    return path.is_dir() or (any(sign in str(path) for sign in "*?") and not path.exists())


def files_named(name: PathLike) -> list[Path]:
    """The files that a folder or a pattern stands for, but for hidden ones and Excel's locks."""
    root = _root(name)
    depth = len(root.parts)
    paths = root.rglob("*") if Path(name).is_dir() else map(Path, glob(str(name), recursive=True))
    shown = (p for p in paths if not any(step.startswith((".", "~$")) for step in p.parts[depth:]))
    return sorted(filter(Path.is_file, shown), key=lambda path: path.parts)


def _root(name: PathLike) -> Path:
    return next(path for path in (Path(name), *Path(name).parents) if path.is_dir())


def corpus_files(folder: str, options: ReadOptions) -> list[tuple[Source, Format]]:
    """The files to read, by name."""
    if options.part not in (None, "all", *_PART.groupindex):
        raise ConfigError(f"part must be train, test, dev or all, not {options.part!r:.40}")
    found, others, companions = {}, [], set()
    root = _root(folder)
    for path in files_named(folder):
        source = Source.of(path, options)
        if (format_ := recognise(source)) and format_.is_corpus(source):
            found[path.relative_to(root)] = source, format_
            companions.update(format_.companions(source))
        else:
            others.append(path)
    if skipped := [path.name for path in others if path not in companions]:
        log.warning(
            f"{folder}: skipped {counted(len(skipped), 'file')} with no corpus in it "
            f"({examples(skipped)})"
        )
    return [found[name] for name in one_part(folder, list(found), options.part)]


def _part_of(name: Path) -> str | None:
    matches = [_PART.search(_words_apart(step)) for step in reversed(name.parts)]
    return next((match.lastgroup for match in matches if match), None)


def _words_apart(name: str) -> str:
    """``wsdTest`` and ``wsdtest`` end in a part's name, and ``contest`` does not."""
    spaced = _HUMP.sub(" ", name).lower()
    return _GLUED.sub(lambda m: m[0] if is_ordinary(m[0], "en") else f"{m[1]} {m[2]}", spaced)


def refuse_mixed(names: Sequence[PathLike]) -> None:
    """A shell may have expanded ``*.csv`` to training and test files alike."""
    tests = [str(name) for name in names if _part_of(Path(Path(name).name)) == "test"]
    if 0 < len(tests) < len(names):
        raise DataError(
            f"by its name, {examples(tests)} is test data, which must not be mixed with training "
            "data; leave it out, or give --part all"
        )


def one_part(folder: str, names: list[Path], wanted: str | None) -> list[Path]:
    """Of files or sheets whose names show several parts, those of the wanted one."""
    parts = {name: _part_of(name) for name in names}
    firsts = {part: name.as_posix() for name, part in reversed(parts.items()) if part}
    if unnamed := [name.as_posix() for name in names if not parts[name]]:
        firsts.setdefault("train", unnamed[0])
    if len(firsts) < 2 or wanted == "all":
        return names
    if wanted not in firsts:
        raise DataError(
            f"{folder} holds {' and '.join(sorted(firsts))} data ({examples(firsts.values())}), "
            f"which must not be mixed; name one part's files, as in 'corpus/*/train*' "
            '(in Python, part="train")'
        )
    kept = [name for name in names if (parts[name] or "train") == wanted]
    left_out = [name.as_posix() for name in names if (parts[name] or "train") != wanted]
    joined = f", which takes in {examples(unnamed)}" if unnamed and wanted == "train" else ""
    log.warning(f"{folder}: read its {wanted} part{joined}, and left out {examples(left_out, 2)}")
    return kept
