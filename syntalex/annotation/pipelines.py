"""Finding, loading and running spaCy pipelines."""

from __future__ import annotations

import json
import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from syntalex.annotation.downloads import PINNED_PIPELINES, PIPELINE_VERSION, fetch_pipeline
from syntalex.core.errors import ResourceError, log

if TYPE_CHECKING:
    from spacy.language import Language

_UNUSED_COMPONENTS = ["ner", "senter", "entity_ruler", "entity_linker", "textcat"]
_BATCH_SENTENCES = 64
# A pipeline's vocabulary is not safe to share between a server's or a Dask worker's threads.
_ONE_THREAD = threading.Lock()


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


@cache
def load_pipeline(pipeline: Pipeline) -> Language:
    import spacy

    try:
        return spacy.load(locate(pipeline), exclude=_UNUSED_COMPONENTS)
    except ResourceError:
        raise
    except (OSError, ValueError, ImportError) as error:
        raise ResourceError(f"cannot load the spaCy pipeline {pipeline.name}: {error}") from None


def irregular_forms(pipeline: Pipeline) -> list[tuple[str, str]]:
    """The pairs of form and lemma that the pipeline's lemmatiser lists as exceptions."""
    nlp = load_pipeline(pipeline)
    lookups = getattr(dict(nlp.pipeline).get("lemmatizer"), "lookups", None)
    tables = lookups.get_table("lemma_exc", {}).values() if lookups else ()
    return [(form, lemma) for table in tables for form, lemmas in table.items() for lemma in lemmas]


def analyse(task: tuple[Pipeline, bool, list[list[str]]]) -> list[bytes]:
    """Tag, and perhaps parse, tokenised sentences. Each result is a JSON list of columns."""
    from spacy.tokens import Doc

    pipeline, parse, sentences = task
    nlp = load_pipeline(pipeline)
    if parse and "parser" not in nlp.pipe_names:
        raise ResourceError(f"the spaCy pipeline {pipeline.name} has no parser")
    if not {"tagger", "morphologizer"} & set(nlp.pipe_names):
        raise ResourceError(f"the spaCy pipeline {pipeline.name} has no tagger")
    skipped = [] if parse else ["parser", "lemmatizer", "attribute_ruler"]
    packed = []
    documents = (Doc(nlp.vocab, words=words) for words in sentences)
    # Without the zone, the vocabulary would keep every word that ever passed.
    with _ONE_THREAD, nlp.memory_zone():
        for doc in nlp.pipe(documents, batch_size=_BATCH_SENTENCES, disable=skipped):
            columns: list[list[str] | list[int]] = [[t.tag_ or t.pos_ for t in doc]]
            if parse:
                columns.append([t.pos_ for t in doc])
                columns.append([(t.lemma_ or t.text).lower() for t in doc])
                columns.append([t.dep_ for t in doc])
                columns.append([t.head.i for t in doc])
            packed.append(json.dumps(columns, separators=(",", ":")).encode())
    return packed
