"""A small table of static vectors: MiniLM's input embeddings for the commonest English words."""

from collections import Counter

import numpy as np
from transformers import AutoModel, AutoTokenizer

from syntalex.core.arrays import pack_strings
from syntalex.features.embedding import ANY_NUMBER
from syntalex.features.passage import SMALL_ENCODER
from syntalex.resources.encoders import PINNED_ENCODERS
from syntalex.words.tokens import tokeniser

WORDS, DIMENSIONS = 30_000, 96
# A word with this share of all tokens counts half, as in Arora et al. (2017).
COMMON_SHARE = 1e-3
RUNNING_TEXT_WEIGHT = 0.7


def word_arrays(texts, wordnet):
    """The words come from `texts` and WordNet's entries. The first row stands for any other."""
    entries = [*wordnet.glosses, *wordnet.synonyms]
    running, listed = (
        Counter(tokeniser("en").split(" ".join(part).lower().replace("_", " ")))
        for part in (texts, entries)
    )
    ranked = (word for word, _ in (running + listed).most_common())
    words = [w for w in ranked if w == ANY_NUMBER or not any(map(str.isdigit, w))][:WORDS]
    shares = [np.array([seen[word] for word in words]) / seen.total() for seen in (running, listed)]
    shares = np.average(shares, axis=0, weights=[RUNNING_TEXT_WEIGHT, 1 - RUNNING_TEXT_WEIGHT])

    source = {"revision": PINNED_ENCODERS[SMALL_ENCODER]}
    table = AutoModel.from_pretrained(SMALL_ENCODER, **source).get_input_embeddings().weight
    table, split = table.detach().numpy(), AutoTokenizer.from_pretrained(SMALL_ENCODER, **source)
    vectors = np.array([table[ids[1:-1]].mean(axis=0) for ids in split(words)["input_ids"]])
    weights = shares**0.5 / (shares**0.5).sum()
    vectors = vectors - weights @ vectors
    vectors = vectors @ np.linalg.eigh(vectors.T * weights @ vectors)[1][:, : -DIMENSIONS - 1 : -1]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) ** 0.5
    return {
        "words": pack_strings(["", *words]),
        "rarities": np.append(0, COMMON_SHARE / (COMMON_SHARE + shares)).astype(np.float16),
        "vectors": np.pad(vectors, ((1, 0), (0, 0))),
    }
