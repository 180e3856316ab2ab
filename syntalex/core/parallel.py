"""Parallel work. It all goes through joblib, so the same code runs on cores and on Dask."""

import os
import signal
import sys
import threading
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from numbers import Integral
from typing import Any, TypeVar

from syntalex.core.errors import ConfigError, ResourceError, log

Task = TypeVar("Task")
Result = TypeVar("Result")

_SECONDS_TO_CONNECT = 10
# A cluster that scales on demand may queue for long.
_SECONDS_TO_WAIT = 7 * 24 * 3600


def seed_for(seed: int, name: str) -> int:
    """A seed for one word, whichever worker gets it."""
    return zlib.crc32(f"{seed} {name}".encode())


def usable_cores() -> int:
    """The cores that this process may use, within any container's quota."""
    from joblib import cpu_count

    return int(cpu_count())


def core_count(jobs: int | None) -> int | None:
    """`jobs` as a number of cores, or None for all. As in joblib, -2 is all but one."""
    if jobs is not None and (not isinstance(jobs, Integral) or jobs == 0):
        raise ConfigError(f"jobs must be 1 or more, or None for all cores, not {jobs!r}")
    if jobs is None or jobs == -1:
        return None
    return int(jobs) if jobs > 0 else max(usable_cores() + 1 + jobs, 1)


def chunked(items: Iterable[Task], size: int) -> Iterator[list[Task]]:
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk


def batched_by_size(
    items: Iterable[Task], size: Callable[[Task], int], full: int
) -> Iterator[list[Task]]:
    """Batches that each end with the item which brings their size to `full`."""
    batch: list[Task] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size(item)
        if total >= full:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def on_cluster() -> bool:
    """Whether the caller chose joblib's Dask backend."""
    if "distributed" not in sys.modules:
        return False
    from joblib.parallel import get_active_backend

    return "Dask" in type(get_active_backend()[0]).__name__


def run_tasks(
    function: Callable[[Task], Result], tasks: Iterable[Task], jobs: int | None, worthwhile: bool
) -> Iterator[Result]:
    """Map a pure function over tasks, lazily and in order.

    Args:
        function: What to call on each task.
        tasks: The arguments.
        jobs: The number of processes; None for all cores.
        worthwhile: Whether the work outweighs the seconds that starting workers takes.
    """
    cluster = on_cluster()
    if not cluster and (jobs == 1 or not worthwhile):
        yield from map(function, tasks)
        return
    from concurrent.futures import BrokenExecutor

    from joblib import Parallel, delayed, effective_n_jobs
    from joblib.parallel import get_active_backend

    calls = (delayed(function)(task) for task in tasks)
    if cluster or type(get_active_backend()[0]).__name__ != "LokyBackend":
        # Other backends return whole lists, so bound what is in flight by going in rounds.
        workers = -1 if cluster else jobs or -1
        for round_ in chunked(calls, 4 * effective_n_jobs(workers)):
            yield from Parallel(workers)(round_)
        return
    watch = {"initializer": _follow, "initargs": (os.getpid(),)}
    try:
        yield from Parallel(jobs or -1, return_as="generator", max_nbytes=None, **watch)(calls)
    except BrokenExecutor:
        raise ResourceError(
            "a worker was killed, perhaps for lack of memory; try again with fewer --jobs"
        ) from None


def _follow(client: int) -> None:
    """Make a local worker end with its client, even one that is killed and so cannot end it."""

    def watch() -> None:
        while os.getppid() == client:
            time.sleep(0.5)
        os._exit(1)

    # Ctrl-C reaches the whole process group, and it is the client's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()


@contextmanager
def cluster(address: str) -> Iterator[None]:
    """Send the work inside the `with` block to a Dask scheduler."""
    from joblib import parallel_config

    try:
        from distributed import Client
    except ImportError:
        raise ResourceError(
            'a cluster needs Dask: run pip install ".[cluster]" in the syntalex checkout'
        ) from None
    try:
        client: Any = Client(address, timeout=_SECONDS_TO_CONNECT)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise ResourceError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    if not client.nthreads():
        log.warning(f"{address} has no workers yet; its first task waits for one")
    with client, parallel_config(backend="dask", wait_for_workers_timeout=_SECONDS_TO_WAIT):
        yield
