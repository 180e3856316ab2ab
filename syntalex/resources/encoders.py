"""Fetching encoders' files from Hugging Face."""

import shlex
from pathlib import Path

from syntalex.core.errors import ResourceError, log
from syntalex.resources.downloads import patience, root_cause

# The Hugging Face commit of each encoder that is fetched without being asked for.
PINNED_ENCODERS = {
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sentence-transformers/all-MiniLM-L12-v2": "a50ef00143b4d5391434df20ae11632588ac25be",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": (
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
    ),
    "intfloat/e5-base-v2": "f52bf8ec8c7124536f0efb74aca902b2995e5bcd",
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
    "google-bert/bert-base-multilingual-cased": "3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
}


_CAUSES = {
    "GatedRepoError": "it is gated; accept its terms on its page, and set HF_TOKEN",
    "RepositoryNotFoundError": "there is no such model, or it is private and needs HF_TOKEN",
    "RevisionNotFoundError": "it has no such revision",
    "EntryNotFoundError": "the model has no such file",
}


class MissingFileError(ResourceError):
    """The model is there, and has no such file."""


def full_encoder_name(name: str) -> str:
    """A pinned encoder may be named without its publisher."""
    return next((full for full in PINNED_ENCODERS if full.endswith(f"/{name}")), name)


def fetch_encoder_file(name: str, revision: str, file: str, may_fetch: bool) -> Path:
    """One file of an encoder, from Hugging Face's cache or else from the hub.

    Without `may_fetch`, only the pinned encoders are fetched.
    """
    from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(name, file, revision=revision)
        if isinstance(cached, str):
            return Path(cached)
        if cached is not None:
            raise MissingFileError(f"the encoder {name!r} has no {file}")
        if may_fetch or PINNED_ENCODERS.get(name) == revision:
            if file.endswith(".safetensors"):
                log.warning(f"Fetching the encoder {name} from Hugging Face, once")
            # The hub would try a silent server for minutes, so ask it once first.
            if not constants.HF_HUB_OFFLINE:
                _reach(name, file, revision)
            return Path(hf_hub_download(name, file, revision=revision))
    except MissingFileError:
        raise
    except Exception as error:  # The hub's and its HTTP client's errors share no base class.
        is_missing = (cause := _cause(error)) == _CAUSES["EntryNotFoundError"]
        raise (MissingFileError if is_missing else ResourceError)(
            f"could not fetch {file} of the encoder {name!r} from Hugging Face: {cause}. "
            "Or name a folder that holds its files"
        ) from None
    wanted = shlex.quote(f"{name}@{revision}".removesuffix("@main"))
    raise ResourceError(
        f"the encoder {name!r} is not on this machine; "
        f"if you trust it, fetch it with `syntalex download {wanted}`"
    )


def _reach(name: str, file: str, revision: str) -> None:
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    # A mirror that fetches on demand needs time for the weights, but has said a word by then.
    if file == "config.json":
        get_hf_file_metadata(hf_hub_url(name, file, revision=revision), timeout=4 * patience())


def _cause(error: Exception) -> str:
    from huggingface_hub import constants

    if constants.HF_HUB_OFFLINE:
        return "it is not in the cache, and HF_HUB_OFFLINE is set; unset that to fetch it"
    kinds = {kind.__name__ for e in (error, error.__cause__) for kind in type(e).__mro__}
    if "LocalEntryNotFoundError" in kinds:
        kinds.discard("EntryNotFoundError")
    unreached = f"{root_cause(error)}; check the network, or set HF_ENDPOINT to a mirror"
    return next((cause for kind, cause in _CAUSES.items() if kind in kinds), unreached)
