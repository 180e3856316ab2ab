"""Fetching files, and keeping what is fetched or made from them."""

import os
import shutil
import time
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from xxhash import xxh3_128

from syntalex.core.errors import ConfigError, ResourceError

_CHECKSUM = "checksum"
_ATTEMPTS = 3


def downloads_folder() -> Path:
    """Where fetched pipelines and converted encoders are kept."""
    return _folder(os.environ.get("SYNTALEX_DOWNLOADS"))


@cache
def _folder(chosen: str | None) -> Path:
    """Asking the platform is slow, and a tagger asks for WordNet once for each word."""
    import platformdirs

    return Path(chosen) if chosen else platformdirs.user_cache_path("syntalex") / "downloads"


@cache
def _is_whole(folder: Path) -> bool:
    return not (saved := folder / _CHECKSUM).exists() or saved.read_text() == _checksum(folder)


def _checksum(folder: Path) -> str:
    files = sorted(file for file in folder.rglob("*") if file.is_file() and file.name != _CHECKSUM)
    return files_digest(files)


def files_digest(files: Iterable[Path]) -> str:
    digest = xxh3_128()
    for path in files:
        with path.open("rb") as file:
            while block := file.read(2**20):
                digest.update(block)
    return digest.hexdigest()


def kept_folder(name: str, build: Callable[[Path], object]) -> Path:
    """A folder among the downloads, which appears only once `build` has filled it.

    One whose files have changed since is built again.
    """
    folder = downloads_folder() / name
    if folder.is_dir() and _is_whole(folder):
        return folder
    from filelock import FileLock

    scratch = folder.with_name(".partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(".lock")):
            _is_whole.cache_clear()
            # Another process may have built it meanwhile, or been killed at its work.
            if not (folder.is_dir() and _is_whole(folder)):
                for left in (scratch, folder):
                    shutil.rmtree(left, ignore_errors=True)
                try:
                    (draft := scratch / "draft").mkdir(parents=True)
                    build(draft)
                    (draft / _CHECKSUM).write_text(_checksum(draft))
                    draft.rename(folder)
                finally:
                    shutil.rmtree(scratch, ignore_errors=True)
                    _is_whole.cache_clear()
    except OSError as error:
        raise ResourceError(
            f"cannot keep a download in {folder.parent} ({error}); "
            "set SYNTALEX_DOWNLOADS to a writable folder with free space"
        ) from None
    return folder


def patience() -> int:
    """The seconds of silence after which a request is given up."""
    seconds = os.environ.get("SYNTALEX_TIMEOUT") or "15"
    if not seconds.isdecimal() or not int(seconds):
        raise ConfigError(f"SYNTALEX_TIMEOUT must be a number of seconds, not {seconds!r}")
    return int(seconds)


def download(url: str, path: Path, sha256: str) -> None:
    """Fetch a file, trying again after a time-out, a server's error or a broken transfer."""
    import hashlib

    import requests

    for attempt in range(_ATTEMPTS):
        time.sleep(attempt / 2)
        try:
            with requests.get(url, stream=True, timeout=patience()) as response:
                problem = f"the server answers {response.status_code} {response.reason}"
                if response.status_code in (401, 403, 404):
                    break
                if response.ok:
                    path.write_bytes(content := b"".join(response.iter_content(2**16)))
                    if hashlib.sha256(content).hexdigest() == sha256:
                        return
                    problem = "what came has the wrong checksum"
        except requests.RequestException as error:
            problem = root_cause(error)
    raise ResourceError(problem)


def root_cause(error: BaseException) -> str:
    """The innermost error's message, which libraries wrap in vaguer ones."""
    while (inner := error.__cause__ or error.__context__) and str(inner).strip():
        error = inner
    return " ".join(str(error).split())[:600] or type(error).__name__
