"""Contextual vectors for targets, from a BERT-like encoder run by ONNX Runtime."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from syntalex.annotation.encoder import store
from syntalex.annotation.encoder.runtime import has_gpu, open_session
from syntalex.annotation.encoder.spec import NEIGHBOUR_WEIGHT, EncoderSpec
from syntalex.annotation.encoder.windows import Cutter, Window
from syntalex.core.corpus import Instance
from syntalex.core.errors import ConfigError, ResourceError
from syntalex.core.parallel import chunked, usable_cores

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


# On a CPU, a batch should stay in the core's own cache.
_BATCH_PIECES = 512
_GPU_BATCH_PIECES = 16384

# What one pass reads, with the range of pieces wanted from it, and the rows that it answers.
_Pass = tuple[Window, list[int]]

_loaded: dict[tuple[EncoderSpec, int | None], Encoder] = {}


def pin_encoder(spec: EncoderSpec) -> EncoderSpec:
    """Fetch and convert the encoder if need be, and record which one it is, and its precision."""
    spec = store.pinned(spec, may_fetch=True)
    if spec.precision == "auto":
        int8 = _allows_int8(spec) and store.suits_int8(spec, may_fetch=True)
        spec = replace(spec, precision="int8" if int8 else "float32")
    store.built_folder(spec, _allows_int8(spec), may_fetch=True)
    return spec


def load_encoder(spec: EncoderSpec, may_fetch: bool = False, threads: int | None = None) -> Encoder:
    """Open an encoder, once in each process.

    Args:
        spec: Which encoder, and how to run it.
        may_fetch: Whether to fetch an encoder other than those that syntalex itself pins.
            Leave it off for a spec that came from a model file.
        threads: How many cores to use; None for all.
    """
    if not spec.pin:
        spec = store.pinned(spec, may_fetch)
    if (spec, threads) not in _loaded:
        _loaded[spec, threads] = Encoder(store.pinned(spec, may_fetch), may_fetch, threads)
    return _loaded[spec, threads]


class Encoder:
    """Turns instances into windows, and windows into vectors. Made by `load_encoder`.

    Attributes:
        spec: The pinned settings.
        dimension: The length of a vector.
        identity: Names everything but the window that a vector depends on, for cache keys.
    """

    def __init__(self, spec: EncoderSpec, may_fetch: bool, threads: int | None) -> None:
        int8 = _allows_int8(spec)
        folder, probe = store.built_folder(spec, int8, may_fetch), store.probe_graph()
        on_gpu = not int8 and has_gpu(probe)
        try:
            shape = json.loads((folder / store.SHAPE).read_bytes())
            self._cutter = Cutter(folder / store.TOKENIZER, spec.window, shape["longest"])
            self._session = open_session(folder / store.GRAPH, probe, on_gpu)
        except Exception as error:  # Neither library's errors have a more specific base class.
            raise ResourceError(
                f"cannot open the encoder {spec.name} ({error!s:.200}); "
                f"delete {folder} to have it converted again"
            ) from None
        if 2 * spec.window + 2 >= shape["longest"]:
            raise ConfigError(
                f"the encoder {spec.name} reads at most {shape['longest']} pieces; "
                f"set window below {(shape['longest'] - 2) // 2}"
            )
        self.spec = spec
        self.dimension: int = shape["dimension"] * (3 if spec.neighbours else 1)
        self.identity = f"{store.GRAPH_VERSION} {spec} {int8=}"
        self._first_position: int = shape["first_position"]
        self._reaches = _taper(spec, shape["layers"])
        self._threads = threads or usable_cores()
        self._batch_pieces = _GPU_BATCH_PIECES if on_gpu else _BATCH_PIECES

    def windows(self, instances: Iterable[Instance]) -> list[Window]:
        """What the encoder reads for each instance."""
        if self.spec.cut == "text":
            return self._cutter.along_text(instances)
        windows = self._cutter.around_targets(instances)
        if self.spec.cut == "passage":
            return [Window(window.pieces, 0, len(window.pieces)) for window in windows]
        return windows

    def encode(
        self, windows: Sequence[Window], advance: Callable[[int], None] | None = None
    ) -> NDArray[np.float32]:
        """One vector for each window: the mean over its target's pieces and the pooled layers.

        Args:
            windows: What `windows` gave.
            advance: Called with the number of windows finished since the last call.
        """
        from concurrent.futures import ThreadPoolExecutor

        import numpy as np

        vectors = np.empty((len(windows), self.dimension), np.float32)

        def fill(batch: list[_Pass]) -> int:
            states = self._run([window for window, _ in batch])
            for (wanted, rows), pieces in zip(batch, states, strict=True):
                for row in rows:
                    _, start, end = windows[row]
                    vectors[row] = self._pool(pieces, start - wanted.start, end - wanted.start)
            return sum(len(rows) for _, rows in batch)

        batches = list(self._batches(windows))
        # A batch on each core is faster than all cores on one batch.
        pool = ThreadPoolExecutor(self._threads)
        try:
            for finished in (pool.map if len(batches) > 1 else map)(fill, batches):
                if advance:
                    advance(finished)
        finally:
            pool.shutdown(cancel_futures=True)
        return vectors

    def _batches(self, windows: Sequence[Window]) -> Iterator[list[_Pass]]:
        """Batch passes of one shape: padding would let neighbours change the rounding."""
        passes: dict[Window, list[int]] = defaultdict(list)
        for row, (pieces, start, end) in enumerate(windows):
            extra = len(pieces) if self.spec.cut == "text" else int(self.spec.neighbours)
            passes[Window(pieces, max(start - extra, 0), min(end + extra, len(pieces)))].append(row)
        shapes: dict[tuple[int, int], list[_Pass]] = defaultdict(list)
        for window, rows in passes.items():
            shapes[len(window.pieces), window.end - window.start].append((window, rows))
        for (length, _), alike in sorted(shapes.items(), reverse=True):
            yield from chunked(alike, max(1, self._batch_pieces // length))

    def _pool(self, states: NDArray[np.float32], start: int, end: int) -> NDArray[np.float32]:
        import numpy as np

        target: NDArray[np.float32] = states[start:end].mean(axis=0)
        if not self.spec.neighbours:
            return target
        sides = states[[start - 1, min(end, len(states) - 1)]]
        return np.concatenate([target, *(NEIGHBOUR_WEIGHT * sides)])

    def _run(self, batch: list[Window]) -> NDArray[np.float32]:
        """The states of the wanted pieces, for windows of one shape."""
        import numpy as np

        pieces = np.array([window.pieces for window in batch], np.int64)
        length, width = pieces.shape[1], batch[0].end - batch[0].start
        offsets = np.arange(length) - np.array([[window.start] for window in batch])
        distances = np.maximum(-offsets, offsets - width + 1).clip(min=0).astype(float)
        # Attention rests on the opening and closing markers, so they are never dropped.
        distances[:, [0, -1]] = distances[:, [0, -1]].clip(max=0.5)
        order = distances.argsort(axis=1, kind="stable")
        always = width if self.spec.neighbours else width + 2
        kept = [min(length, always + 2 * reach) for reach in self._reaches[1:]] + [width]
        inputs = {
            "pieces": np.take_along_axis(pieces, order, axis=1),
            "positions": order.astype(np.int64) + self._first_position,
            "kept": np.array(kept, np.int64)[:, None],
        }
        states: NDArray[np.float32] = self._session.run(None, inputs)[0]
        return states


def _taper(spec: EncoderSpec, layers: int) -> list[int]:
    """How many pieces on each side of the target each layer reads."""
    last = min(spec.narrow or spec.window, spec.window)
    ratio = (last / spec.window) ** (1 / max(layers - 1, 1))
    return [round(spec.window * ratio**layer) for layer in range(layers)]


def _allows_int8(spec: EncoderSpec) -> bool:
    return spec.precision == "int8" or (
        spec.precision == "auto" and not has_gpu(store.probe_graph())
    )
