"""Finding spaCy pipelines, and fetching the pinned one."""

import json
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from syntalex.core.errors import ResourceError, log
from syntalex.resources.downloads import first_line, kept_folder

PIPELINE_VERSION = "3.8.0"


# The SHA-256 of each pipeline's conda-forge package.
PINNED_PIPELINES = {
    "en_core_web_sm": "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
}


def fetch_pipeline(name: str) -> Path:
    """The folder of a pinned spaCy pipeline, fetched from conda-forge on first use."""
    return kept_folder(f"{name}-{PIPELINE_VERSION}", partial(_fetch, name))


def _fetch(name: str, folder: Path) -> None:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    log.warning(f"Fetching the spaCy pipeline {name} from conda-forge, once")
    try:
        # A thread of its own, since a notebook already runs an event loop in this one.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, _extract_package(name, folder.parent)).result()
    except Exception as error:  # rattler's errors share no base class.
        raise ResourceError(
            f"could not fetch the spaCy pipeline {name} ({first_line(error)}). Install it with "
            f"`python -m spacy download {name}`, or name a copy with --spacy-model. "
            "`--preset fast` needs nothing."
        ) from None
    folder.rmdir()
    next(folder.parent.rglob("config.cfg")).parent.rename(folder)


async def _extract_package(name: str, scratch: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    sha256 = bytes.fromhex(PINNED_PIPELINES[name])
    [records] = await Gateway(cache_dir=scratch / "index").query(
        ["conda-forge"], ["noarch"], [f"spacy-model-{name}=={PIPELINE_VERSION}"], recursive=False
    )
    [url] = {record.url for record in records if record.sha256 == sha256}
    await download_and_extract(Client(), url, scratch / "package", sha256)


@dataclass(frozen=True)
class Pipeline:
    """A spaCy pipeline.

    Attributes:
        name: Its package name, which is all that a model file records besides `version`.
        version: Its version.
        folder: Where the user said that it is, if it is not an installed or pinned package.
    """

    name: str
    version: str
    folder: str | None = None

    @property
    def language(self) -> str:
        return self.name.partition("_")[0]


def _installed() -> dict[str, str]:
    """The versions of the packages that declare themselves spaCy pipelines."""
    from importlib.metadata import entry_points

    return {e.name: e.dist.version if e.dist else "" for e in entry_points(group="spacy_models")}


def named_pipeline(name: str) -> Pipeline:
    """The pipeline that the user named: a package or a folder."""
    if version := _installed().get(name):
        return Pipeline(name, version)
    if name in PINNED_PIPELINES:
        return Pipeline(name, PIPELINE_VERSION)
    try:
        meta = json.loads((Path(name) / "meta.json").read_bytes())
        return Pipeline(
            f"{meta['lang']}_{meta['name']}", meta["version"], str(Path(name).resolve())
        )
    except (OSError, ValueError, KeyError, TypeError):
        raise ResourceError(
            f"{name!r} is neither an installed spaCy pipeline nor a folder that holds one; "
            f"try `python -m spacy download {name}`"
        ) from None


def default_pipeline(language: str) -> Pipeline | None:
    """Our pinned pipeline for the language, else an installed one."""
    names = [*PINNED_PIPELINES, *sorted(_installed(), key=lambda name: not name.endswith("_sm"))]
    return next((named_pipeline(name) for name in names if name.startswith(f"{language}_")), None)


@cache
def identity(pipeline: Pipeline) -> str:
    """What the cache knows a pipeline by. A retrained folder may keep its name and version."""
    from importlib.metadata import version

    files = sorted(Path(pipeline.folder).rglob("*")) if pipeline.folder else []
    stamps = [(file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    used = _usable_version(pipeline)
    return f"spacy {version('spacy')} {pipeline.name} {used} {hash(tuple(stamps))}"


def _usable_version(pipeline: Pipeline) -> str:
    if pipeline.folder or _is_pinned(pipeline):
        return pipeline.version
    # Never `spacy.load` a name unchecked: a model file may be its source, and it would be imported.
    version = _installed().get(pipeline.name)
    if version is None:
        raise ResourceError(
            f"the spaCy pipeline {pipeline.name!r:.60} is not installed; install it, or name "
            "its folder with --spacy-model"
        )
    if version != pipeline.version:
        log.warning(f"The model was trained with {pipeline.name} {pipeline.version}, not {version}")
    return version


def _is_pinned(pipeline: Pipeline) -> bool:
    return pipeline.name in PINNED_PIPELINES and pipeline.version == PIPELINE_VERSION


@cache
def locate(pipeline: Pipeline) -> str | Path:
    """What to hand to `spacy.load`, fetched if need be."""
    if pipeline.folder:
        return Path(pipeline.folder)
    if _is_pinned(pipeline) and _installed().get(pipeline.name) != pipeline.version:
        return fetch_pipeline(pipeline.name)
    identity(pipeline)
    return pipeline.name
