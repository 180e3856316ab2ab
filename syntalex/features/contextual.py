"""An encoder's vector for the target."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Literal, Self

import numpy as np

from syntalex.annotation.annotator import Annotator
from syntalex.annotation.cache import cache_key
from syntalex.annotation.encoder.spec import NEIGHBOUR_WEIGHT, EncoderSpec
from syntalex.core.arrays import Array, unit_rows
from syntalex.core.corpus import Corpus, Document, Instance
from syntalex.core.parallel import run_tasks
from syntalex.features.base import FEATURE_SETS, EncoderFeatureSet
from syntalex.resources.encoders import full_encoder_name
from syntalex.resources.weights import learned_weights, precise_weights

if TYPE_CHECKING:
    from syntalex.annotation.encoder.windows import Window

MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_WINDOWS_PER_TASK = 2048
_MOST_REMEMBERED = 50_000


@FEATURE_SETS.register("contextual")
@dataclass(frozen=True)
class Contextual(EncoderFeatureSet):
    """The other settings are those of `EncoderSpec`.

    Attributes:
        encoder: A Hugging Face name or a folder; or ``small`` or ``base`` for our choice in the
            corpus's language.
        cut: ``auto`` lets the training data choose between ``target`` and ``text``.
        adapter: Learned weights, which apply only if they were learned for this encoder.
    """

    # For English, and for any other language.
    encoders: ClassVar[dict[str, tuple[str, str]]] = {
        "small": ("sentence-transformers/all-MiniLM-L12-v2", MULTILINGUAL_ENCODER),
        "base": ("google-bert/bert-base-uncased", "google-bert/bert-base-multilingual-cased"),
    }

    encoder: str = "small"
    layers: int = EncoderSpec().layers
    pooled: int = EncoderSpec().pooled
    window: int = EncoderSpec().window
    narrow: int = EncoderSpec().narrow
    neighbours: bool = EncoderSpec().neighbours
    cut: Literal["auto", "target", "text", "passage"] = "auto"
    precision: str = EncoderSpec().precision
    adapter: str = ""
    pin: str = ""

    @cached_property
    def spec(self) -> EncoderSpec:
        shared = {f.name: getattr(self, f.name) for f in fields(EncoderSpec) if f.name != "name"}
        return EncoderSpec(self.encoder, **shared)

    def in_language(self, language: str) -> Self:
        names = self.encoders.get(self.encoder)
        encoder = names[language != "en"] if names else self.encoder
        fits = self.adapter.rpartition("-")[0] == full_encoder_name(encoder).rpartition("/")[2]
        return replace(self, encoder=encoder, adapter=self.adapter if fits else "")

    def settled(self, corpus: Corpus, language: str) -> Self:
        from syntalex.annotation.encoder.encoding import pin_encoder

        cut = self.cut
        if cut == "auto":
            cut = "text" if corpus.is_running_text else "target"
        chosen = replace(self.in_language(language), cut=cut)
        spec = pin_encoder(chosen.spec)
        return replace(chosen, encoder=spec.name, pin=spec.pin, precision=spec.precision)

    def vectors(self, instances: Sequence[Instance], annotator: Annotator) -> Array:
        from syntalex.annotation.encoder.encoding import load_encoder

        encoder = load_encoder(self.spec, threads=annotator.jobs)
        windows = encoder.windows(instances)
        keys = [cache_key(encoder.identity, repr(window)) for window in windows]
        # In this order a chunk holds windows of one length, and shared ones stay together.
        pairs = sorted(zip(keys, windows, strict=True), key=lambda p: (len(p[1].pieces), p[1]))

        def compute(chunks: Iterable[list[Window]], count: int) -> Iterable[list[bytes]]:
            tasks = ((self.spec, annotator.jobs, chunk) for chunk in chunks)
            # The encoder has threads of its own, so only a cluster needs workers.
            return run_tasks(_encode, tasks, annotator.jobs, worthwhile=False)

        packed = annotator.cached("Encoding", dict(pairs), compute, _WINDOWS_PER_TASK)
        vectors = np.empty((len(keys), encoder.dimension), np.float32)
        for row, key in enumerate(keys):
            vectors[row] = np.frombuffer(packed[key], "<f2")
        return self._projected(vectors) if self.adapter else vectors

    def _projected(self, vectors: Array) -> Array:
        """Centre the vectors, shrink what varies within a sense, and stretch what parts senses."""
        learned = learned_weights(self.adapter)
        centre, projection = learned["centre"], precise_weights(self.adapter, "projection")
        scales = np.array(
            [1, NEIGHBOUR_WEIGHT, NEIGHBOUR_WEIGHT][: vectors.shape[1] // len(centre)]
        )
        for start in range(0, len(vectors), _WINDOWS_PER_TASK):
            rows = vectors[start : start + _WINDOWS_PER_TASK]
            parts = rows.reshape(len(rows), len(scales), -1) - scales[:, None] * centre
            rows[:] = (parts.reshape(-1, len(centre)) @ projection).reshape(rows.shape)
        return vectors

    def text_vectors(self, texts: Sequence[str], annotator: Annotator) -> Array:
        """A unit vector for each whole text, such as a definition."""
        known = annotator.cache.definitions.setdefault(self.spec, {})
        if new := [text for text in dict.fromkeys(texts) if text not in known]:
            if len(known) > _MOST_REMEMBERED:
                known = annotator.cache.definitions[self.spec] = {
                    t: known[t] for t in texts if t in known
                }
            whole = [Instance(Document(text), 0, len(text), "", "") for text in new]
            known.update(zip(new, unit_rows(self.vectors(whole, annotator)), strict=True))
        return np.array([known[text] for text in texts])

    def explain(self, feature: str) -> str:
        return "the encoder's reading of the target"


def _encode(task: tuple[EncoderSpec, int | None, list[Window]]) -> list[bytes]:
    """Vectors at half precision, which is all that the cache keeps and so all that models see."""
    from syntalex.annotation.encoder.encoding import load_encoder

    spec, threads, windows = task
    vectors = load_encoder(spec, threads=threads).encode(windows)
    return [vector.tobytes() for vector in vectors.astype("<f2")]
