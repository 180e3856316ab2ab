"""The papers' corpora: how to find each in a folder, and where users get it; and their figures."""

import os
import tomllib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from syntalex.core.corpus import Corpus
from syntalex.core.errors import ConfigError, DataError, ResourceError, examples, log
from syntalex.core.files import PathLike
from syntalex.formats.reading import read
from syntalex.reports.sections import Table
from syntalex.resources.nltk_data import is_nltk_name
from syntalex.scoring.folds import holdout

Loaded = TypeVar("Loaded")

PUBLISHED_FIGURES = tomllib.loads(Path(__file__).with_name("published.toml").read_text("utf-8"))
_TEST_SHARE = 0.2


@dataclass(frozen=True)
class Dataset:
    """A corpus, known by the names that its makers gave its files.

    Attributes:
        origin: Where users get it.
        train: The labelled data: a file, a folder or a name such as ``nltk:line``.
        test: The test data, if the corpus has its own.
        key: The key to `test`, or to `train` where there is no `test`.
    """

    origin: str
    train: str
    test: str | None = None
    key: str | None = None

    def files(self, folder: PathLike | None) -> tuple[PathLike, PathLike | None, PathLike | None]:
        """Where `train`, `test` and `key` are."""
        train = self._find(self.train, folder)
        test = self._find(self.test, folder, near=train) if self.test else None
        return train, test, self._find(self.key, folder, near=test or train) if self.key else None

    def whole(self, folder: PathLike | None) -> Corpus:
        """The labelled instances of `train`."""
        train, test, key = self.files(folder)
        return read(train, key=None if test else key).labelled()

    def load(self, folder: PathLike | None, seed: int = 0) -> tuple[Corpus, Corpus]:
        """The training instances, and the keyed test instances of the words that they cover.

        A corpus with no test data of its own is split 80/20.
        """
        train, (_, test, key) = self.whole(folder), self.files(folder)
        if test is None:
            kept, tested = holdout(train, _TEST_SHARE, seed)
            return train[kept.tolist()], train[tested.tolist()]
        return train, Corpus(i for i in read(test, key=key) if i.senses and i.word in train.words)

    def _find(self, name: str, folder: PathLike | None, near: PathLike | None = None) -> PathLike:
        """The file or folder of that name: the one closest to `near`, or else to the top."""
        if is_nltk_name(name):
            return name
        paths = [
            Path(parent, name)
            for parent, folders, files in (os.walk(folder, followlinks=True) if folder else ())
            if name in folders or name in files
        ]
        if not paths:
            where = f"there is no {name} in {folder}" if folder else "no folder was given"
            raise ResourceError(f"{where}; get it from {self.origin}")
        start = Path(near).parent if near else folder
        return min(paths, key=lambda path: (len(Path(os.path.relpath(path, start)).parts), path))


DATASETS = {name: Dataset(**files) for name, files in PUBLISHED_FIGURES["corpora"].items()}


class PaperCorpora:
    """The corpora that an experiment wants, and those of them that turn out to be missing."""

    def __init__(self, folder: PathLike | None, names: Iterable[str], only: Iterable[str]) -> None:
        """`only` picks some of the `names`, whatever its letter case and hyphens."""
        if folder is not None and not Path(folder).is_dir():
            raise DataError(f"{folder} is not a folder; name the one that holds the corpora")
        known = {_plain(name): name for name in names}
        wanted = [_plain(name) for text in only for name in text.split(",") if name.strip()]
        if unknown := [name for name in wanted if name not in known]:
            choices = ", ".join(known.values())
            raise ConfigError(f"the paper has no corpus {examples(unknown)}; choose from {choices}")
        self._names = [name for plain, name in known.items() if plain in wanted or not wanted]
        self.missing: dict[str, str] = {}

    def each(self, load: Callable[[Dataset], Loaded]) -> Iterator[tuple[str, Loaded]]:
        """Load the corpora that are at hand, one at a time. It is an error if none is."""
        for name in self._names:
            try:
                loaded = load(DATASETS[name])
            except ResourceError as error:
                self.missing[name] = str(error)
            else:
                yield name, loaded
        reasons = [f"{name} is missing: {reason}" for name, reason in self.missing.items()]
        if len(reasons) == len(self._names):
            raise ResourceError("\n  ".join(["there is no corpus to run on.", *reasons]))
        if reasons:
            log.warning(f"Ran without {', '.join(self.missing)}; the report says where to get data")

    def missing_table(self) -> list[Table]:
        rows = [[name, reason] for name, reason in self.missing.items()]
        return [Table("Missing corpora", ["Data", "What to do"], rows)] if rows else []


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
