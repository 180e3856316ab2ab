"""Writing files so that a failure never costs the old one."""

import glob
import gzip
import io
import os
import secrets
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from syntalex.core.errors import ConfigError

PathLike = str | os.PathLike[str]

_SECONDS_TO_ABANDON = 24 * 3600


def check_output(path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """Refuse, before any long work, an output that is an input or cannot be written."""
    output = Path(path)
    if output.is_dir():
        raise ConfigError(f"{path} is a folder; name a file to write")
    if output.exists() and not output.is_file():
        return
    for source in inputs if output.exists() else ():
        status = os.fstat(0) if source == "-" else os.stat(source)
        if os.path.samestat(status, output.stat()):
            raise ConfigError(f"{path} is also an input; choose another output name")
        if Path(source).is_dir() and Path(source).resolve() in output.resolve().parents:
            raise ConfigError(f"{path} is a file of the input folder {source}; write elsewhere")
    try:
        probe = _partial_name(output.resolve())
        probe.touch()
        probe.unlink()
    except OSError as error:
        raise ConfigError(f"cannot write {path}: {error.strerror}") from None


@contextmanager
def atomic_write(path: PathLike, mode: str = "w") -> Iterator[IO[Any]]:
    """Open a file that takes the place of `path` only once it is complete."""
    text: dict[str, Any] = {} if "b" in mode else {"encoding": "utf-8", "newline": ""}
    if Path(path).exists() and not Path(path).is_file():
        # A pipe or a device has no old content to protect, and must not be replaced.
        with open(path, mode, **text) as stream:
            yield stream
        return
    target = Path(path).resolve()
    partial = _partial_name(target)
    _sweep(target)
    try:
        with open(partial, mode, **text) as stream:
            if target.exists():
                shutil.copymode(target, partial)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(target)
    except OSError as error:
        if error.filename in (None, str(partial)):
            error.filename = os.fspath(path)
        raise
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def text_file(path: PathLike) -> Iterator[IO[str]]:
    """Like `atomic_write`, and gzipped if the name says so."""
    if not str(path).lower().endswith(".gz"):
        with atomic_write(path) as stream:
            yield stream
        return
    with atomic_write(path, "wb") as file:
        packed = gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0)
        with io.TextIOWrapper(packed, "utf-8", newline="") as stream:
            yield stream


def _partial_name(target: Path) -> Path:
    return target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.partial")


def _sweep(target: Path) -> None:
    """Delete what a killed writer of this file left long ago."""
    with suppress(OSError):
        for left in target.parent.glob(f".{glob.escape(target.name[:40])}.????????.partial"):
            if time.time() - left.stat().st_mtime > _SECONDS_TO_ABANDON:
                left.unlink()
