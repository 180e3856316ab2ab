"""What was learned once from SemCor and WordNet, and ships in the package.

A file's name is its encoder's and a hash of its content. Model files record that name, so a
released file is never changed or removed.
"""

from functools import cache
from pathlib import Path

import numpy as np

from syntalex.core.arrays import Array
from syntalex.core.errors import ResourceError

WEIGHTS = Path(__file__).with_name("learned")


@cache
def learned_weights(name: str) -> dict[str, Array]:
    """The arrays of a file, in single precision."""
    if name not in {path.stem for path in WEIGHTS.glob("*.npz")}:
        raise ResourceError(f"this syntalex lacks the learned weights {name!r:.60}; upgrade it")
    with np.load(WEIGHTS / f"{name}.npz") as saved:
        # Bytes come with a scale for each row.
        scales = {key: saved.get(f"{key}:scale", 1) for key in saved if ":" not in key}
        return {key: (saved[key] * scale).astype(np.float32) for key, scale in scales.items()}
