"""A few coordinates for each occurrence of a word, in which like uses lie close."""

from collections.abc import Sequence

import numpy as np

from syntalex.core.arrays import Array, unit_rows
from syntalex.features.base import BaseFeatureSet
from syntalex.features.data import Data
from syntalex.features.encoding import encode, fit_encoding

# In later axes, a rare sense is lost among the many ways in which a common one varies.
_AXES, _SPARE_AXES, _ROUNDS = 16, 32, 5


def places_of(data: Data, features: Sequence[BaseFeatureSet]) -> Array:
    """The principal components of one word's vectors, or if it has none, of its named features."""
    blocks = data.blocks(features, data.corpus[0].word)
    pairs = zip(features, blocks, strict=True)
    dense = [f.weight * unit_rows(b) for f, b in pairs if isinstance(b, np.ndarray) and b.size]
    if dense:
        # Unlike a learner's rows, these keep the distance that sets a rare sense apart.
        vectors = unit_rows(np.hstack(dense))
        products = vectors @ vectors.T
    else:
        encoding = fit_encoding(features, blocks, data.annotator.language)
        sparse = encode(features, encoding, blocks, scaled=True).sparse
        products = (sparse @ sparse.T).toarray()
    products -= products.mean(axis=0)
    products -= products.mean(axis=1, keepdims=True)
    # Subspace iteration finds the first axes far sooner than a whole decomposition.
    axes = np.random.default_rng(0).standard_normal(
        (len(products), _AXES + _SPARE_AXES), np.float32
    )
    for _ in range(_ROUNDS):
        axes = np.linalg.qr(products @ axes)[0]
    spreads, turns = np.linalg.eigh(axes.T @ products @ axes)
    return np.asarray((axes @ turns * np.sqrt(spreads.clip(min=0)))[:, : -_AXES - 1 : -1])
