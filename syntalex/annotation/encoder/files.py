"""An encoder's own files, in a folder or on Hugging Face, under BERT's names for things."""

import json
import re
import shlex
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from syntalex.core.errors import ResourceError
from syntalex.resources.encoders import MissingFileError, fetch_encoder_file

CONFIG = "config.json"
_TOKENIZER, _VOCABULARY, _TOKENIZER_CONFIG = "tokenizer.json", "vocab.txt", "tokenizer_config.json"
_WEIGHTS, _SHARDS = "model.safetensors", "model.safetensors.index.json"
_CONVERT = (
    "import sys, transformers as t; "
    "[k.from_pretrained(sys.argv[1]).save_pretrained(sys.argv[2]) "
    "for k in (t.AutoModel, t.AutoTokenizer)]"
)
_DISTILBERT_SETTINGS = {
    "n_layers": "num_hidden_layers",
    "n_heads": "num_attention_heads",
    "dim": "hidden_size",
    "activation": "hidden_act",
}
# DistilBERT's names, and TensorFlow's old ones.
_OTHER_NAMES = {
    "transformer.layer": "encoder.layer",
    "q_lin": "self.query",
    "k_lin": "self.key",
    "v_lin": "self.value",
    "out_lin": "output.dense",
    "sa_layer_norm": "attention.output.LayerNorm",
    "ffn.lin1": "intermediate.dense",
    "ffn.lin2": "output.dense",
    "output_layer_norm": "output.LayerNorm",
    ".gamma": ".weight",
    ".beta": ".bias",
}
_OTHER_NAME = re.compile("|".join(map(re.escape, _OTHER_NAMES)))
_TASK_PREFIX = re.compile(r"^(?:bert|roberta|distilbert|camembert)\.")


class EncoderFiles:
    """The files of a folder, or with a `commit`, of a model on Hugging Face."""

    def __init__(self, name: str, commit: str = "", may_fetch: bool = False) -> None:
        self._name, self._commit, self._may_fetch = name, commit, may_fetch

    def _find(self, file: str) -> Path | None:
        if not self._commit:
            return path if (path := Path(self._name, file)).is_file() else None
        try:
            return fetch_encoder_file(self._name, self._commit, file, self._may_fetch)
        except MissingFileError:
            return None

    def _needed(self, *files: str) -> Path:
        """The first of them that is there."""
        if path := next(filter(None, map(self._find, files)), None):
            return path
        problem = f"the encoder {self._name} has no {' or '.join(files)}"
        if _WEIGHTS in files:
            command = shlex.join(["python", "-c", _CONVERT, self._name, "converted"])
            raise ResourceError(
                f"{problem}. Pickled weights can run code, so we never load them. If you trust "
                f"them, this makes a folder to name instead: {command}"
            )
        raise ResourceError(f"{problem}; if it has moved, name its folder with --encoder")

    @cached_property
    def config(self) -> dict[str, Any]:
        given = json.loads(self._needed(CONFIG).read_bytes())
        renamed = _DISTILBERT_SETTINGS if given.get("model_type") == "distilbert" else {}
        return {renamed.get(key, key): value for key, value in given.items()}

    def all(self) -> list[Path]:
        """Those that decide the vectors."""
        return [self._needed(CONFIG), *self._tokenizer_files(), *self._weight_files()]

    def _tokenizer_files(self) -> list[Path]:
        path = self._needed(_TOKENIZER, _VOCABULARY)
        config = self._find(_TOKENIZER_CONFIG) if path.name == _VOCABULARY else None
        return [path, config] if config else [path]

    def _weight_files(self) -> list[Path]:
        if (path := self._needed(_WEIGHTS, _SHARDS)).name == _WEIGHTS:
            return [path]
        shards = {Path(name).name for name in json.loads(path.read_bytes())["weight_map"].values()}
        return list(map(self._needed, sorted(shards)))

    def tokenizer(self) -> str:
        """As JSON. Like transformers, it lowers a bare vocabulary's text unless told not to."""
        from tokenizers.implementations.bert_wordpiece import BertWordPieceTokenizer

        path, *configs = self._tokenizer_files()
        if path.name == _TOKENIZER:
            return path.read_text("utf-8")
        given = json.loads(configs[0].read_bytes()) if configs else {}
        lowers, strips = given.get("do_lower_case", True), given.get("strip_accents")
        return str(
            BertWordPieceTokenizer(str(path), lowercase=lowers, strip_accents=strips).to_str()
        )

    @contextmanager
    def weights(self) -> Iterator[Callable[[str], Any]]:
        """A function that reads one array, in single precision."""
        import numpy as np
        from safetensors import safe_open

        with ExitStack() as stack:
            files = [stack.enter_context(safe_open(p, "numpy")) for p in self._weight_files()]
            stored = {_plain(name): (file, name) for file in files for name in file.keys()}  # noqa: SIM118

            def read(name: str) -> Any:
                # DistilBERT has no segments.
                if "token_type" in name and name not in stored:
                    return np.zeros((1, self.config["hidden_size"]), np.float32)
                file, own = stored[name]
                return file.get_tensor(own).astype("float32", copy=False)

            yield read


def _plain(name: str) -> str:
    return _OTHER_NAME.sub(lambda other: _OTHER_NAMES[other[0]], _TASK_PREFIX.sub("", name))
