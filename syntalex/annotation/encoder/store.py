"""Finding an encoder's files, pinning them, and keeping the graphs that are built from them."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from syntalex.annotation.encoder.files import CONFIG, EncoderFiles
from syntalex.annotation.encoder.spec import EncoderSpec
from syntalex.core.errors import ConfigError, ResourceError, SyntalexError, log
from syntalex.resources.downloads import files_digest, kept_folder
from syntalex.resources.encoders import PINNED_ENCODERS, fetch_encoder_file, full_encoder_name

GRAPH, TOKENIZER, SHAPE = "encoder.onnx", "tokenizer.json", "shape.json"
# Raise this whenever the same spec would give other vectors.
GRAPH_VERSION = 1

FOLDER_PIN = "files-"
_EXTRA = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")
_FAMILIES = ("bert", "roberta", "xlm-roberta", "distilbert", "camembert")
# A few huge dimensions leave the other families too few bits for the rest.
_LIKE_BERT = ("bert", "distilbert")
_ACTIVATIONS = ("gelu", "gelu_new", "gelu_pytorch_tanh")


def has_encoders() -> bool:
    """Whether the contextual extra is installed."""
    return all(map(find_spec, _EXTRA))


def pinned(spec: EncoderSpec, may_fetch: bool) -> EncoderSpec:
    """The spec with its full name and its pin. A folder must still match the pin it had."""
    if not has_encoders():
        raise ResourceError(
            'encoders need the contextual extra: run `pip install ".[contextual]"` '
            "in the syntalex checkout"
        )
    folder = Path(spec.name).expanduser()
    looks_local = folder.is_dir() or folder.is_absolute() or spec.name.startswith(".")
    if spec.pin.startswith(FOLDER_PIN) or (looks_local and not spec.pin):
        pin = FOLDER_PIN + _digest(folder)
        if spec.pin not in ("", pin):
            raise ResourceError(
                f"the encoder in {folder} is not the one that the model was trained with; "
                "put the original files back, or train again"
            )
        return replace(spec, name=str(folder.resolve()), pin=pin)
    name, _, revision = spec.name.partition("@")
    name = full_encoder_name(name)
    pin = spec.pin or ("" if revision else PINNED_ENCODERS.get(name, ""))
    if not pin:
        pin = fetch_encoder_file(name, revision or "main", CONFIG, may_fetch).parent.name
    return replace(spec, name=name, pin=pin)


def suits_int8(spec: EncoderSpec, may_fetch: bool) -> bool:
    with _reading(spec.name):
        return _files(spec, may_fetch).config.get("model_type") in _LIKE_BERT


def _files(spec: EncoderSpec, may_fetch: bool) -> EncoderFiles:
    return EncoderFiles(spec.name, "" if spec.pin.startswith(FOLDER_PIN) else spec.pin, may_fetch)


def _digest(folder: Path) -> str:
    with _reading(str(folder)):
        return files_digest(EncoderFiles(str(folder)).all())


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except SyntalexError:
        raise
    except Exception as error:  # The file readers' errors have no more specific base class.
        raise ResourceError(
            f"the files of the encoder {name} are damaged or incomplete ({error!r:.200})"
        ) from None


def built_folder(spec: EncoderSpec, int8: bool, may_fetch: bool) -> Path:
    """The folder with a pinned encoder's graph, tokeniser and shape, built on first use."""
    recipe = repr(
        (GRAPH_VERSION, spec.name, spec.pin, spec.layers, spec.pooled, spec.precision, int8)
    )
    name = hashlib.sha256((recipe + spec.adapter).encode()).hexdigest()[:24]
    with _reading(spec.name):
        return kept_folder(f"encoders/{name}", lambda folder: _build(folder, spec, int8, may_fetch))


def probe_graph() -> Path:
    """A tiny graph for finding out what this machine can run."""

    def build(folder: Path) -> None:
        from syntalex.annotation.encoder.graph import write_probe

        write_probe(folder / GRAPH)

    return kept_folder("encoders/probe", build) / GRAPH


def _build(folder: Path, spec: EncoderSpec, int8: bool, may_fetch: bool) -> None:
    from tokenizers import Tokenizer

    from syntalex.annotation.encoder.graph import write_graph
    from syntalex.resources.weights import learned_weights

    files = _files(spec, may_fetch)
    _check_supported(spec, config := files.config)
    is_like_bert = config["model_type"] in _LIKE_BERT
    int8 = int8 and (is_like_bert or spec.precision != "auto")
    layers = spec.layers or config["num_hidden_layers"]
    (folder / TOKENIZER).write_text(files.tokenizer(), "utf-8")
    tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
    marked = tokenizer.num_special_tokens_to_add(False) == 2
    if not marked or tokenizer.get_vocab_size() > config["vocab_size"]:
        raise ResourceError(
            f"the {TOKENIZER} of the encoder {spec.name} does not fit its weights; "
            "save the model and its tokenizer together"
        )
    with files.weights() as read:
        log.info(f"Converting the encoder {spec.name}, once")

        adapter = learned_weights(spec.adapter) if spec.adapter else {}

        def weights(name: str) -> Any:
            plain = read(name)
            if f"{name}.up" not in adapter:
                return plain
            return plain + adapter[f"{name}.up"].T @ adapter[f"{name}.down"]

        write_graph(folder / GRAPH, weights, config, layers, spec.pooled, int8)
    first_position = 0 if is_like_bert else config.get("pad_token_id", 1) + 1
    shape = {
        "layers": layers,
        "dimension": config["hidden_size"],
        "first_position": first_position,
        "longest": config["max_position_embeddings"] - first_position,
    }
    (folder / SHAPE).write_text(json.dumps(shape))


def _check_supported(spec: EncoderSpec, config: dict[str, Any]) -> None:
    supported = {
        "model_type": _FAMILIES,
        "hidden_act": (None, *_ACTIVATIONS),
        "position_embedding_type": (None, "absolute"),
        "is_decoder": (None, False),
        "auto_map": (None,),
    }
    for key, values in supported.items():
        if config.get(key) not in values:
            raise ResourceError(
                f"the encoder {spec.name} has {key} {config.get(key)!r:.60}, which is not "
                "supported; choose BERT, MiniLM, DistilBERT, RoBERTa, CamemBERT or XLM-R"
            )
    if spec.layers > config["num_hidden_layers"]:
        raise ConfigError(
            f"the encoder {spec.name} has {config['num_hidden_layers']} layers, not "
            f"{spec.layers}; set layers to that or fewer, or to 0 for all"
        )
