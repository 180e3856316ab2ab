"""Answering many clients' requests together, on one thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

#: Gives a result for each text.
Work = Callable[[list[str]], list[Any]]

_CHARACTERS_AT_ONCE = 200_000


class Batcher:
    """A lone request is answered at once. Those that come meanwhile make up the next batch."""

    def __init__(self, work: Work, thread: ThreadPoolExecutor) -> None:
        self._work, self._thread = work, thread
        self._waiting: list[tuple[list[str], asyncio.Future[list[Any]]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def answer(self, texts: list[str]) -> list[Any]:
        future: asyncio.Future[list[Any]] = asyncio.get_running_loop().create_future()
        self._waiting.append((texts, future))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await future

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            count = size = 0
            while count < len(self._waiting) and size < _CHARACTERS_AT_ONCE:
                size += sum(map(len, self._waiting[count][0]))
                count += 1
            batch, self._waiting = self._waiting[:count], self._waiting[count:]
            requests = [texts for texts, _ in batch]
            outcomes = await loop.run_in_executor(self._thread, self._outcomes, requests)
            for (_, future), outcome in zip(batch, outcomes, strict=True):
                if future.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    future.set_exception(outcome)
                else:
                    future.set_result(outcome)

    def _outcomes(self, requests: list[list[str]]) -> list[list[Any] | Exception]:
        try:
            results = iter(self._work([text for texts in requests for text in texts]))
        except Exception as error:
            # One client's mistake must not fail the others.
            return [error] if len(requests) == 1 else [self._outcomes([r])[0] for r in requests]
        return [[next(results) for _ in texts] for texts in requests]
