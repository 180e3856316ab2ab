"""Where what is fetched is kept."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from syntalex.core.errors import ResourceError


def downloads_folder() -> Path:
    """Where fetched pipelines and converted encoders are kept."""
    import platformdirs

    chosen = os.environ.get("SYNTALEX_DOWNLOADS")
    return Path(chosen) if chosen else platformdirs.user_cache_path("syntalex") / "downloads"


def first_line(error: Exception) -> str:
    return (str(error).strip().splitlines() or [type(error).__name__])[0][:200]


def kept_folder(name: str, build: Callable[[Path], object]) -> Path:
    """A folder among the downloads, which appears only once `build` has made and filled it."""
    folder = downloads_folder() / name
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            (draft := Path(scratch) / "draft").mkdir()
            build(draft)
            draft.rename(folder)
    except OSError as error:
        # Another process may have built the same folder first.
        if not folder.is_dir():
            raise ResourceError(
                f"cannot keep a download in {folder.parent} ({error}); "
                "set SYNTALEX_DOWNLOADS to a writable folder with free space"
            ) from None
    return folder
