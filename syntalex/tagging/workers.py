"""Tagging on other processes, each of which gets the model once."""

import threading
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

import msgspec

from syntalex.annotation.annotator import Annotator
from syntalex.annotation.cache import Cache
from syntalex.core.parallel import on_cluster, open_shared, run_tasks, shared, usable_cores
from syntalex.features.base import EncoderFeatureSet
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


class SharedModel(NamedTuple):
    """A model for workers. Its system comes as an object, as they may not have its parts."""

    name: str
    system: System
    annotator: Annotator

    def open(self) -> Model:
        """It is read once in each process."""
        with _opening:
            if self.name not in _opened:
                content = read_archive(open_shared(self.name))
                parts = content["state"], msgspec.convert(content["lexicon"], Inventory)
                _opened.clear()
                _opened[self.name] = Model(self.system, *parts, self.annotator, content["seed"])
            return _opened[self.name]


@contextmanager
def sharing(model: Model) -> Iterator[SharedModel]:
    model.finder.prepare()
    own = model.annotator
    # A cluster's workers keep no cache.
    cache = Cache(own.cache.is_enabled and not on_cluster())
    annotator = replace(own, chosen_pipeline=own.pipeline, jobs=1, cache=cache)
    with shared(model.save) as name:
        yield SharedModel(name, model.system, annotator)


def useful_processes(model: Model) -> int:
    """An encoder has threads of its own."""
    has_encoder = any(isinstance(f, EncoderFeatureSet) for f in model.system.feature_sets)
    return 1 if has_encoder else model.annotator.jobs or usable_cores()


_Task = tuple[SharedModel, list[Text], Settings, Render]


def rendered(model: Model, batch: list[Text], settings: Settings, render: Render) -> Done:
    tags, passed_over = tag_batch(model, batch, settings)
    return batch, list(map(render, batch, tags)), passed_over


def on_workers(
    model: Model, batches: Iterator[list[Text]], settings: Settings, render: Render
) -> Iterator[Done]:
    sent = deque[list[Text]]()
    with sharing(model) as copy:

        def tasks(first: list[Text]) -> Iterator[_Task]:
            for batch in chain([first], islice(batches, _BATCHES_A_ROUND)):
                sent.append(batch)
                yield copy, batch, settings, render

        for first in batches:
            for results in run_tasks(_work, tasks(first), model.annotator.jobs, worthwhile=True):
                yield sent.popleft(), *results


def _work(task: _Task) -> tuple[list[Any], Counter[str]]:
    from joblib import parallel_config

    copy, batch, settings, render = task
    # Annotation must stay on this worker.
    with parallel_config(backend="sequential"):
        return rendered(copy.open(), batch, settings, render)[1:]
