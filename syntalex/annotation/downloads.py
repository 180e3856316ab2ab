"""Everything that syntalex fetches: its pinned spaCy pipelines, encoders and NLTK data."""

import os
import shlex
import tempfile
from pathlib import Path

from syntalex.core.errors import ResourceError, log

PIPELINE_VERSION = "3.8.0"
# The SHA-256 of each pipeline's conda-forge package.
PINNED_PIPELINES = {
    "en_core_web_sm": "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
}
# The Hugging Face commit of each encoder that is fetched without being asked for.
PINNED_ENCODERS = {
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sentence-transformers/all-MiniLM-L12-v2": "a50ef00143b4d5391434df20ae11632588ac25be",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": (
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
    ),
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
    "google-bert/bert-base-multilingual-cased": "3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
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


def full_encoder_name(name: str) -> str:
    """A pinned encoder may be named without its publisher."""
    return next((full for full in PINNED_ENCODERS if full.endswith(f"/{name}")), name)


def fetch_encoder_file(name: str, revision: str, file: str, may_fetch: bool) -> Path:
    """One file of an encoder, from Hugging Face's cache or else from the hub.

    Without `may_fetch`, only the pinned encoders are fetched.
    """
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(name, file, revision=revision)
        if isinstance(cached, str):
            return Path(cached)
        if may_fetch or PINNED_ENCODERS.get(name) == revision:
            if file.endswith(".safetensors"):
                log.warning(f"Fetching the encoder {name} from Hugging Face, once")
            return Path(hf_hub_download(name, file, revision=revision))
    except Exception as error:  # The hub's and its HTTP client's errors share no base class.
        raise ResourceError(
            f"could not fetch {file} of the encoder {name!r} from Hugging Face "
            f"({_first_line(error)}). Check the name and the network, or name a folder that "
            "holds config.json, tokenizer.json and model.safetensors"
        ) from None
    wanted = shlex.quote(f"{name}@{revision}".removesuffix("@main"))
    raise ResourceError(
        f"the encoder {name!r} is not on this machine; "
        f"if you trust it, fetch it with `syntalex download {wanted}`"
    )


def _first_line(error: Exception) -> str:
    return (str(error).strip().splitlines() or [type(error).__name__])[0][:200]
