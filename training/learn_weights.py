"""Remakes the weights in syntalex/resources/learned/ from SemCor and WordNet.

    python training/learn_weights.py

It needs the `reference` and `contextual` extras. Put the names that it prints in the presets.
"""

import argparse
import io
from pathlib import Path

import numpy as np
import torch
from adapters import Recipe, Student, softened, train
from semcor_examples import semcor_passages, sense_counts, wordnet_passages
from word_vectors import word_arrays
from xxhash import xxh3_64_hexdigest

from syntalex.annotation.annotator import Annotator
from syntalex.core.arrays import unit_rows
from syntalex.features.passage import Passage
from syntalex.resources.encoders import PINNED_ENCODERS
from syntalex.resources.weights import WEIGHTS
from syntalex.wordnet.database import load_wordnet
from syntalex.words.glossary import before_quotes

ENCODERS = {
    "google-bert/bert-base-uncased": Recipe(layers=11, pooled=4, adapted=8, rank=16, epochs=2),
    "sentence-transformers/all-MiniLM-L12-v2": Recipe(
        layers=6, pooled=2, adapted=6, rank=32, epochs=2
    ),
}
# The steps on each side of zero. So few cost no accuracy, and the archive packs them well.
LEVELS, ADAPTER_LEVELS = {"map": 127, "vectors": 7}, 15


def definition_vectors(wordnet, passages):
    """Unit vectors by synset in three wordings, about their common centre; and that centre."""
    senses = np.concatenate([t.senses for passage in passages for t in passage.targets])
    synsets = np.unique(wordnet.sense_synsets[senses]).tolist()
    short = [before_quotes(wordnet.glosses[synset]) for synset in synsets]
    wordings = [
        short,
        [f"{wordnet.synonyms[s]}: {text}" for s, text in zip(synsets, short, strict=True)],
        [f"{wordnet.synonyms[s]}: {wordnet.glosses[s]}" for s in synsets],
    ]
    encoder = Passage().in_language("en")
    vectors = np.array([encoder.text_vectors(texts, Annotator()) for texts in wordings])
    centre = vectors.mean(axis=(0, 1))
    tables = np.zeros((len(wordings), wordnet.synset_count, len(centre)), np.float32)
    tables[:, synsets] = [unit_rows(wording - centre) for wording in vectors]
    return torch.tensor(tables), centre


def scatters(passages, seen):
    """The scatter within senses, and that between a word's senses."""
    vectors = torch.cat([seen[number] for number in range(len(passages))]).float().numpy()
    targets = [target for passage in passages for target in passage.targets]
    senses, of_sense = np.unique([t.senses[t.gold][0] for t in targets], return_inverse=True)
    words = np.zeros(len(senses), int)
    words[of_sense] = np.unique([t.senses[0] for t in targets], return_inverse=True)[1]

    def deviations(rows, groups):
        sizes = np.bincount(groups)
        means = np.zeros((len(sizes), rows.shape[1]), np.float32)
        np.add.at(means, groups, rows)
        means /= sizes[:, None]
        # A common word must not decide alone.
        weighted = (rows - means[groups]) * (sizes[groups, None] ** -0.25).astype(np.float32)
        return means, weighted.T @ weighted / ((sizes - 1) * sizes**-0.5).sum()

    means, within = deviations(vectors, of_sense)
    return within, deviations(means, words)[1]


def projection(within, between, shrinkage=0.5, stretch=0.6):
    """Whiten the scatter within senses, then stretch that between them; both only in part."""

    def power(scatter, exponent):
        values, axes = np.linalg.eigh(scatter.astype(float))
        values = (1 - shrinkage) * values.clip(min=0) / values.mean() + shrinkage
        return axes * values**exponent @ axes.T

    whiten = power(within, -0.5)
    return (whiten @ power(whiten @ between @ whiten, stretch)).astype(np.float16)


def learned_arrays(student, passages, seen, definition_centre):
    projected = projection(*scatters(passages, seen))
    mapping = (student.map / student.standardise.running_var.sqrt()[:, None]).detach().numpy()
    return {
        **softened(student, passages),
        "projection": projected,
        "map": np.linalg.solve(projected.astype(float), mapping),
        "sharpness": student.sharpness.exp().detach().numpy(),
        "definition_centre": definition_centre,
    }


def saved(name, arrays, folder):
    """Write matrices as bytes with a scale for each row, under a name that hashes them."""
    packed = {}
    for key, array in arrays.items():
        packed[key] = array.astype(np.float32) if array.dtype == float else array
        # Bytes would drown what lies off the projection's diagonal.
        if array.ndim == 2 and key != "projection":
            scale = np.abs(array).max(axis=1, keepdims=True) / LEVELS.get(key, ADAPTER_LEVELS)
            packed[f"{key}:scale"] = scale = scale.astype(np.float16).clip(min=1e-6)
            packed[key] = np.rint(array / scale).clip(-127, 127).astype(np.int8)
    np.savez_compressed(content := io.BytesIO(), **packed)
    path = folder / f"{name.rpartition('/')[2]}-{xxh3_64_hexdigest(content.getvalue())[:8]}.npz"
    path.write_bytes(content.getvalue())
    return path.stem


def main(folder):
    torch.manual_seed(0)
    wordnet = load_wordnet()
    passages = list(semcor_passages(wordnet))
    print(saved("words", word_arrays([p.text for p in passages], wordnet), folder), flush=True)
    counts = sense_counts(passages, wordnet)
    passages += wordnet_passages(wordnet)
    definitions, definition_centre = definition_vectors(wordnet, passages)
    for name, recipe in ENCODERS.items():
        student = Student(name, PINNED_ENCODERS[name], recipe, len(definition_centre))
        seen = train(student, passages, definitions, wordnet.sense_synsets, counts)
        arrays = learned_arrays(student, passages, seen, definition_centre)
        print(saved(name, arrays, folder), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    main(parser.parse_args().output)
