"""Parallel work. It all goes through joblib, so the same code runs on cores and on Dask."""

import gc
import io
import os
import queue
import signal
import sys
import tempfile
import threading
import time
import uuid
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from itertools import islice
from numbers import Integral
from typing import IO, Any, TypeVar

from syntalex.core.errors import ConfigError, ResourceError, log

Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_READY = 1000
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
    watch = {"initializer": follow, "initargs": (os.getpid(),)}
    # A reader such as `head` may leave early, which is no fault.
    warnings.filterwarnings("ignore", r"\d+ tasks ", UserWarning, "joblib")
    try:
        yield from Parallel(jobs or -1, return_as="generator", max_nbytes=None, **watch)(calls)
    except BrokenExecutor:
        raise ResourceError(
            "a worker was killed, perhaps for lack of memory; try again with fewer --jobs"
        ) from None


def one_thread() -> AbstractContextManager[object]:
    """A context for BLAS. More threads would change the order of sums, and so the last bits."""
    limit: AbstractContextManager[object] = _thread_pools(len(sys.modules)).limit(limits=1)
    return limit


@lru_cache(1)
def _thread_pools(modules: int) -> Any:
    """Finding them is slow, so it is done again only when an import may have added one."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def collect_seldom() -> None:
    """Corpora are millions of objects without cycles, which the collector would keep walking."""
    gc.set_threshold(200_000, 20, 100)


def follow(client: int) -> None:
    """Make a local worker end with its client, even one that is killed and so cannot end it."""

    def watch() -> None:
        while os.getppid() == client:
            time.sleep(0.5)
        os._exit(1)

    collect_seldom()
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


def as_available(
    items: Iterable[Task], size: Callable[[Task], int], full: int
) -> Iterator[list[Task]]:
    """Like `batched_by_size`, but a batch also ends where the next item is not ready yet."""
    ready: queue.Queue[list[Task] | BaseException] = queue.Queue(_MOST_READY)

    def read() -> None:
        try:
            for item in items:
                ready.put([item])
            ready.put([])
        except BaseException as error:
            ready.put(error)

    threading.Thread(target=read, daemon=True).start()
    batch, total = list[Task](), 0
    while isinstance(found := ready.get(), list) and found:
        batch += found
        total += size(found[0])
        if total >= full or ready.empty():
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
    if isinstance(found, BaseException):
        raise found


@contextmanager
def shared(write: Callable[[IO[bytes]], None]) -> Iterator[str]:
    """Give each worker some bytes once, under a name for `open_shared`."""
    if not on_cluster():
        with tempfile.TemporaryDirectory() as folder:
            with open(name := os.path.join(folder, "shared"), "wb") as file:
                write(file)
            yield name
        return
    from distributed import WorkerPlugin
    from joblib.parallel import get_active_backend

    write(content := io.BytesIO())
    name, data, client = uuid.uuid4().hex, content.getvalue(), get_active_backend()[0].client

    # Unlike scattered data, a plugin also reaches the workers that join later.
    class Shared(WorkerPlugin):
        def setup(self, worker: Any) -> None:
            worker.extensions[name] = data

        def teardown(self, worker: Any) -> None:
            worker.extensions.pop(name, None)

    client.register_plugin(Shared(), name)
    try:
        yield name
    finally:
        client.unregister_worker_plugin(name)


def open_shared(name: str) -> str | IO[bytes]:
    if os.path.isabs(name):
        return name
    from distributed import get_worker

    return io.BytesIO(get_worker().extensions[name])
