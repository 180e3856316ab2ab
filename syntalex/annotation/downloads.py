"""Everything that syntalex fetches: its pinned spaCy pipelines, encoders and NLTK data."""

import os
import tempfile
from pathlib import Path

from syntalex.core.errors import ResourceError, log

PIPELINE_VERSION = "3.8.0"
# The SHA-256 of each pipeline's conda-forge package.
PINNED_PIPELINES = {
    "en_core_web_sm": "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
}


def downloads_folder() -> Path:
    """Where fetched pipelines and converted encoders are kept."""
    import platformdirs

    chosen = os.environ.get("SYNTALEX_DOWNLOADS")
    return Path(chosen) if chosen else platformdirs.user_cache_path("syntalex") / "downloads"


def fetch_pipeline(name: str) -> Path:
    """The folder of a pinned spaCy pipeline, fetched from conda-forge on first use."""
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    folder = downloads_folder() / f"{name}-{PIPELINE_VERSION}"
    if folder.is_dir():
        return folder
    log.warning(f"Fetching the spaCy pipeline {name} from conda-forge, once, into {folder}")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            # A thread of its own, since a notebook already runs an event loop in this one.
            with ThreadPoolExecutor(1) as thread:
                thread.submit(asyncio.run, _extract_package(name, Path(scratch))).result()
            next(Path(scratch).rglob("config.cfg")).parent.rename(folder)
    except Exception as error:  # rattler's errors share no base class.
        if not folder.is_dir():
            raise ResourceError(
                f"could not fetch the spaCy pipeline {name} ({_first_line(error)}). Install it "
                f"with `python -m spacy download {name}`, or name a copy with --spacy-model. "
                "`--preset fast` needs nothing."
            ) from None
    return folder


async def _extract_package(name: str, scratch: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    sha256 = bytes.fromhex(PINNED_PIPELINES[name])
    [records] = await Gateway(cache_dir=scratch / "index").query(
        ["conda-forge"], ["noarch"], [f"spacy-model-{name}=={PIPELINE_VERSION}"], recursive=False
    )
    [url] = {record.url for record in records if record.sha256 == sha256}
    await download_and_extract(Client(), url, scratch / "package", sha256)


def _first_line(error: Exception) -> str:
    return (str(error).strip().splitlines() or [type(error).__name__])[0][:200]
