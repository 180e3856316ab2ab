"""Answering many clients' requests together, and under load on several processes."""

import asyncio
import math
import os
import signal
from collections.abc import AsyncIterator, Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager
from multiprocessing import get_context
from typing import Any, NamedTuple

from syntalex.core.parallel import follow
from syntalex.models.model import Model
from syntalex.tagging.workers import SharedModel, sharing, useful_processes

#: Gives a result for each text. Workers call it too, so it must be picklable.
Work = Callable[[Model, list[str]], list[Any]]

_CHARACTERS_AT_ONCE = 200_000
# Another process starts only when this many requests wait, since it takes a second and memory.
_WORTH_A_PROCESS = 16


class _Request(NamedTuple):
    work: Work
    texts: list[str]
    future: asyncio.Future[list[Any]]


class Batcher:
    """A lone request is answered at once. Those that come meanwhile make up the next batches."""

    def __init__(self, model: Model) -> None:
        self._model, self._thread = model, ThreadPoolExecutor(1)
        self._idle: list[Executor] = [self._thread]
        self._waiting: list[_Request] = []
        self._running: set[asyncio.Task[None]] = set()
        self._spare, self._stack = useful_processes(model) - 1, ExitStack()
        self._copy: SharedModel | None = None

    @asynccontextmanager
    async def lifespan(self, app: object) -> AsyncIterator[None]:
        with self._stack:
            yield

    async def answer(self, work: Work, texts: list[str]) -> list[Any]:
        self._waiting.append(request := _Request(work, texts, asyncio.Future()))
        self._dispatch()
        return await request.future

    def _dispatch(self) -> None:
        if not self._idle and self._spare and len(self._waiting) >= _WORTH_A_PROCESS:
            self._spare -= 1
            self._copy = self._copy or self._stack.enter_context(sharing(self._model))
            pool = ProcessPoolExecutor(1, get_context("spawn"), _start_worker, (os.getpid(),))
            self._idle.append(self._stack.enter_context(pool))
        while self._idle and self._waiting:
            most, count, size = math.ceil(len(self._waiting) / len(self._idle)), 0, 0
            while count < most and size < _CHARACTERS_AT_ONCE:
                size += sum(map(len, self._waiting[count].texts))
                count += 1
            batch, self._waiting = self._waiting[:count], self._waiting[count:]
            lane = self._thread if self._thread in self._idle else self._idle[0]
            self._idle.remove(lane)
            self._running.add(task := asyncio.create_task(self._run(lane, batch)))
            task.add_done_callback(self._running.discard)

    async def _run(self, lane: Executor, batch: list[_Request]) -> None:
        model = self._copy if self._copy and lane is not self._thread else self._model
        asked = [(request.work, request.texts) for request in batch]
        try:
            outcomes = await asyncio.wrap_future(lane.submit(_outcomes, model, asked))
        except (BrokenExecutor, OSError):
            # The worker is gone, and the other lanes take its requests.
            self._waiting[:0] = batch
        else:
            self._idle.append(lane)
            for (*_, future), outcome in zip(batch, outcomes, strict=True):
                if future.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    future.set_exception(outcome)
                else:
                    future.set_result(outcome)
        self._dispatch()


def _start_worker(server: int) -> None:
    """A signal to the whole group is the server's to handle, once its requests are answered."""
    follow(server)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)


def _outcomes(
    given: Model | SharedModel, asked: list[tuple[Work, list[str]]]
) -> list[list[Any] | Exception]:
    model = given.open() if isinstance(given, SharedModel) else given
    texts: dict[Work, list[str]] = {}
    for work, own in asked:
        texts.setdefault(work, []).extend(own)
    try:
        results = {work: iter(work(model, together)) for work, together in texts.items()}
    except Exception as error:
        # One client's mistake must not fail the others.
        return [error] if len(asked) == 1 else [_outcomes(model, [one])[0] for one in asked]
    return [[next(results[work]) for _ in own] for work, own in asked]
