"""What was learned once from SemCor and WordNet, and ships in the package.

A file's name is its encoder's, or ``words``, and a hash of its content. Model files record that
name, so a released file is never changed or removed.
"""

from functools import cache
from pathlib import Path

import numpy as np

from syntalex.core.arrays import Array
from syntalex.core.errors import ResourceError

WEIGHTS = Path(__file__).with_name("learned")


@cache
def learned_weights(name: str) -> dict[str, Array]:
    """The arrays of a file, with numbers in single precision."""
    if name not in {path.stem for path in WEIGHTS.glob("*.npz")}:
        raise ResourceError(
            f"this syntalex lacks the learned weights {name!r:.60}; upgrade it, or train again"
        )
    with np.load(WEIGHTS / f"{name}.npz") as saved:
        arrays = dict(saved)
    for key in [key for key in arrays if ":" not in key and arrays[key].dtype != np.uint8]:
        # Small integers come with a scale for each row. Unsigned bytes are text.
        arrays[key] = arrays[key].astype(np.float32)
        arrays[key] *= arrays.pop(f"{key}:scale", 1)
    return arrays


@cache
def precise_weights(name: str, key: str) -> Array:
    """One array in double precision, in which the size of a batch does not show in a product."""
    return learned_weights(name)[key].astype(float)
