"""Finding spaCy pipelines, and fetching the pinned one."""

import json
import os
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from syntalex.core.errors import ResourceError, log
from syntalex.resources.downloads import download, kept_folder

PIPELINE_VERSION = "3.8.0"


# The SHA-256 of each pipeline's conda-forge package.
PINNED_PIPELINES = {
    "en_core_web_sm": "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
}


def fetch_pipeline(name: str) -> Path:
    """The folder of a pinned spaCy pipeline, fetched from conda-forge on first use."""
    return kept_folder(
        f"{name}-{PIPELINE_VERSION}", partial(unpack_pipeline, name, PINNED_PIPELINES[name])
    )


def unpack_pipeline(name: str, sha256: str, folder: Path) -> None:
    """Fill an empty folder from a pipeline's conda-forge package, using its parent for scratch."""
    from rattler import Channel
    from rattler.package_streaming import extract

    log.warning(f"Fetching the spaCy pipeline {name} from conda-forge, once")
    package = folder.with_name(f"spacy-model-{name}-{PIPELINE_VERSION}-pyhd8ed1ab_0.conda")
    channel = os.environ.get("SYNTALEX_MIRROR") or Channel("conda-forge").base_url
    try:
        download(f"{channel.rstrip('/')}/noarch/{package.name}", package, sha256)
    except ResourceError as error:
        raise ResourceError(
            f"could not fetch the spaCy pipeline {name} ({error}). Set SYNTALEX_MIRROR to a mirror "
            f"of conda-forge, install it with `python -m spacy download {name}`, or name a copy "
            "with --spacy-model. `--preset fast` needs nothing."
        ) from None
    extract(package, unpacked := folder.with_name("package"))
    folder.rmdir()
    next(unpacked.rglob("config.cfg")).parent.rename(folder)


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
