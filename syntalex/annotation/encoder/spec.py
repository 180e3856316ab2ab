"""The settings that decide an encoder's vectors."""

from dataclasses import dataclass

from syntalex.core.errors import ConfigError

_MOST_WINDOW = 200
NEIGHBOUR_WEIGHT = 0.25


@dataclass(frozen=True, slots=True)
class EncoderSpec:
    """Which encoder to run, and how.

    Attributes:
        name: A Hugging Face name, with an optional ``@revision``, or a folder.
        layers: How many layers to run; 0 for all.
        pooled: How many of the last layers run are averaged.
        window: The pieces of context on each side.
        narrow: The pieces on each side that the last layer reads; the layers below it taper
            from `window` to this. 0 keeps the whole window, as ``cut="text"`` always does.
        neighbours: Whether to append the vectors of the pieces on either side of the target,
            at a lower weight. It triples the dimension, and helps small encoders.
        cut: ``target`` for a window around each target; ``text`` for windows that the text
            alone decides, which its targets share; ``passage`` for the mean over a whole window.
        precision: ``int8``, ``float32``, or ``auto``: int8 for BERT and MiniLM on a CPU, and
            float32 otherwise.
        adapter: The learned weights whose low-rank adapter is merged into the encoder, if any.
        pin: The commit, or the hash of a folder's files; empty until pinned.
    """

    name: str = "sentence-transformers/all-MiniLM-L6-v2"
    layers: int = 0
    pooled: int = 4
    window: int = 24
    narrow: int = 0
    neighbours: bool = False
    cut: str = "target"
    precision: str = "auto"
    adapter: str = ""
    pin: str = ""

    def __post_init__(self) -> None:
        rules = {
            "name": (bool(self.name), "a Hugging Face name or a folder"),
            "layers": (self.layers >= 0, "0 or more"),
            "pooled": (self.pooled >= 1, "1 or more"),
            "window": (1 <= self.window <= _MOST_WINDOW, f"from 1 to {_MOST_WINDOW}"),
            "narrow": (self.narrow >= 0, "0 or more"),
            "cut": (self.cut in ("target", "text", "passage"), "target, text or passage"),
            "precision": (self.precision in ("auto", "int8", "float32"), "auto, int8 or float32"),
        }
        for setting, (valid, wanted) in rules.items():
            if not valid:
                raise ConfigError(
                    f"the encoder's {setting} must be {wanted}, not {getattr(self, setting)!r}"
                )
