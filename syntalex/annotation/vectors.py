"""An encoder's vectors, through the annotation cache."""

from collections.abc import Sequence

import numpy as np

from syntalex.annotation.annotator import Annotator
from syntalex.annotation.cache import cache_key
from syntalex.annotation.encoder import Encoder, Window
from syntalex.core.answers import Array
from syntalex.core.parallel import chunked
from syntalex.core.progress import progress

_WINDOWS_AT_ONCE = 4096


def cached_vectors(encoder: Encoder, windows: Sequence[Window], annotator: Annotator) -> Array:
    """A float32 row for each window."""
    vectors = np.empty((len(windows), encoder.dimension), np.float32)
    # Targets that share their pieces share a pass, so they go in one chunk.
    order = sorted(range(len(windows)), key=lambda row: (len(windows[row].pieces), windows[row]))
    with progress("Encoding", len(windows)) as advance:
        for rows in chunked(order, _WINDOWS_AT_ONCE):
            keys = [cache_key(encoder.identity, repr(tuple(windows[row]))) for row in rows]
            packed = annotator.cached(
                "Encoding",
                {key: windows[row] for key, row in zip(keys, rows, strict=True)},
                lambda chunks, _: ([v.tobytes() for v in encoder.encode(c)] for c in chunks),
                _WINDOWS_AT_ONCE,
            )
            joined = b"".join(packed[key] for key in keys)
            vectors[rows] = np.frombuffer(joined, np.float32).reshape(len(rows), -1)
            advance(len(rows))
    return vectors
