"""Tagging on other processes, each of which gets the model once."""

import threading
from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

import msgspec

from syntalex.annotation.annotator import Annotator
from syntalex.annotation.cache import Cache
from syntalex.core.parallel import on_cluster, open_shared, run_tasks, shared
from syntalex.formats.collection import Text
from syntalex.models.archive import read_archive
from syntalex.models.model import Model
from syntalex.systems.base import System
from syntalex.tagging.tags import Settings, Tag, tag_batch
from syntalex.words.inventory import Inventory

#: Turns a text's tags into what is wanted of them, wherever they were made.
Render = Callable[[Text, list[Tag]], Any]
#: A batch, what was made of each text's tags, and the forms that were passed over.
Done = tuple[list[Text], list[Any], Counter[str]]

# Results wait for a slow reader in memory, so only this many batches are begun at once.
_BATCHES_A_ROUND = 256

_opened: dict[str, Model] = {}
_opening = threading.Lock()


class _Job(NamedTuple):
    """The system comes as an object, since a worker may not have its parts registered."""

    shared: str
    system: System
    annotator: Annotator
    settings: Settings
    render: Render


def rendered(model: Model, batch: list[Text], settings: Settings, render: Render) -> Done:
    tags, passed_over = tag_batch(model, batch, settings)
    return batch, list(map(render, batch, tags)), passed_over


def on_workers(
    model: Model, batches: Iterator[list[Text]], settings: Settings, render: Render
) -> Iterator[Done]:
    model.finder.prepare()
    # A cluster's workers keep no cache.
    cache = Cache(model.annotator.cache.is_enabled and not on_cluster())
    annotator = replace(
        model.annotator, chosen_pipeline=model.annotator.pipeline, jobs=1, cache=cache
    )
    sent = deque[list[Text]]()
    with shared(model.save) as name:
        job = _Job(name, model.system, annotator, settings, render)

        def tasks(first: list[Text]) -> Iterator[tuple[_Job, list[Text]]]:
            for batch in chain([first], islice(batches, _BATCHES_A_ROUND)):
                sent.append(batch)
                yield job, batch

        for first in batches:
            for results in run_tasks(_work, tasks(first), model.annotator.jobs, worthwhile=True):
                yield sent.popleft(), *results


def _work(task: tuple[_Job, list[Text]]) -> tuple[list[Any], Counter[str]]:
    from joblib import parallel_config

    job, batch = task
    with _opening:
        if (model := _opened.get(job.shared)) is None:
            content = read_archive(open_shared(job.shared))
            lexicon = msgspec.convert(content["lexicon"], Inventory)
            model = Model(job.system, content["state"], lexicon, job.annotator, content["seed"])
            _opened.clear()
            _opened[job.shared] = model
    # Annotation must stay on this worker.
    with parallel_config(backend="sequential"):
        return rendered(model, batch, job.settings, job.render)[1:]
