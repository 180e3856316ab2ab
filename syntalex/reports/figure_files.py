"""A report's figures as files, and the names that files get from titles."""

import re
from collections.abc import Iterable
from pathlib import Path

from syntalex.core.errors import ConfigError, examples, log
from syntalex.core.files import PathLike, atomic_write
from syntalex.reports.plots import pdf
from syntalex.reports.sections import HeatMap, Plot, Section

_LONGEST_STEM = 60


def file_stem(title: str) -> str:
    """A name without a path's or a shell's marks."""
    return re.sub(r"[\W_]+", "-", title.lower())[:_LONGEST_STEM].strip("-") or "untitled"


def prepare_folder(folder: PathLike, contents: str) -> None:
    """Make a folder before the work that fills it."""
    if Path(folder).exists() and not Path(folder).is_dir():
        raise ConfigError(f"{folder} is a file; name a folder for the {contents}")
    Path(folder).mkdir(parents=True, exist_ok=True)


def save_figures(sections: Iterable[Section], folder: PathLike) -> list[Path]:
    prepare_folder(folder, "figures")
    paths: list[Path] = []
    lacking = []
    for section in sections:
        if not isinstance(section, Plot | HeatMap):
            continue
        stem, copies = file_stem(section.title), 1
        path = Path(folder, f"{stem}.pdf")
        while path in paths:
            copies += 1
            path = Path(folder, f"{stem}-{copies}.pdf")
        with atomic_write(path, "wb") as stream:
            if not pdf(section, stream):
                lacking.append(path.name)
        paths.append(path)
    if lacking:
        log.warning(f"The font lacks letters of {examples(lacking)}; the page's SVG has them all")
    return paths
