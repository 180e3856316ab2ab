"""The likeness of a target's contextual vector to each gloss's."""

from dataclasses import dataclass, replace

import numpy as np

from syntalex.annotation.annotator import Annotator
from syntalex.core.arrays import Array, dense_row_dots, softmax
from syntalex.features.contextual import Contextual
from syntalex.features.matching import passage_queries
from syntalex.wordnet.database import WordNet
from syntalex.wordnet.methods.base import METHODS, Method
from syntalex.wordnet.targets import Targets

# This encoder was trained on sentence pairs, so a gloss lies near its uses.
_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
CONTEXT_VECTORS = Contextual(encoder=_ENCODER, pooled=4, window=24, cut="text")
_GLOSSES = replace(CONTEXT_VECTORS, cut="target")
_TEMPERATURE = 0.03


@METHODS.register("gloss")
@dataclass(frozen=True)
class GlossLikeness(Method):
    """Needs the ``contextual`` extra."""

    def scores(self, targets: Targets) -> Array:
        ambiguous = targets.ambiguous
        rows, cell_rows = np.unique(targets.rows[ambiguous], return_inverse=True)
        synsets, cell_synsets = np.unique(targets.synsets[ambiguous], return_inverse=True)
        likeness = np.zeros(len(targets))
        if len(rows):
            contexts = _context_vectors(targets, rows)
            glosses = gloss_vectors(targets.wordnet, synsets, targets.annotator)
            likeness[ambiguous] = dense_row_dots(contexts, cell_rows, glosses, cell_synsets)
        return softmax(likeness / _TEMPERATURE, targets.rows)

    def predominance(self, targets: Targets, scores: Array) -> Array:
        return targets.pooled(scores)


def _context_vectors(targets: Targets, rows: Array) -> Array:
    instances = [targets.instances[row] for row in rows.tolist()]
    contexts = CONTEXT_VECTORS.vectors(instances, targets.annotator)
    words, row_words = np.unique(targets.words[rows], return_inverse=True)
    lemmas = [targets.wordnet.words[word][:-2].replace("_", " ") for word in words.tolist()]
    bare = _GLOSSES.text_vectors(lemmas, targets.annotator)[row_words]
    return passage_queries(contexts, bare)


def gloss_vectors(wordnet: WordNet, synsets: Array, annotator: Annotator) -> Array:
    """A unit vector for each synset, from its synonyms, definition and examples."""
    texts = list(map(wordnet.definition, synsets.tolist()))
    return _GLOSSES.text_vectors(texts, annotator)
