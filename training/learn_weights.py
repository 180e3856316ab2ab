"""Remakes the weights in syntalex/resources/learned/ from SemCor and WordNet.

    python training/learn_weights.py

It needs the `reference` and `contextual` extras. Put the names that it prints in the presets.
"""

import argparse
import io
from pathlib import Path

import numpy as np
import torch
from adapters import Student, train
from semcor_examples import semcor_passages, sense_counts, wordnet_passages
from xxhash import xxh3_64_hexdigest

from syntalex.annotation.annotator import Annotator
from syntalex.core.arrays import unit_rows
from syntalex.features.passage import Passage
from syntalex.resources.encoders import PINNED_ENCODERS
from syntalex.resources.weights import WEIGHTS
from syntalex.wordnet.database import load_wordnet

# Each encoder's layers, those pooled and those adapted, as the presets run it; and its epochs.
ENCODERS = {
    "google-bert/bert-base-uncased": (11, 6, 6, 1),
    "sentence-transformers/all-MiniLM-L12-v2": (6, 2, 6, 2),
}


def definition_vectors(wordnet, passages):
    """Unit vectors by synset in three wordings, about their common centre; and that centre."""
    senses = np.concatenate([t.senses for passage in passages for t in passage.targets])
    synsets = np.unique(wordnet.sense_synsets[senses]).tolist()
    short = [wordnet.glosses[synset].partition('; "')[0] for synset in synsets]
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
    """The mean vector, and the scatter within senses and between a word's senses.

    They come from the second half of training, by when the adapter hardly moves.
    """
    late = [(passages[n], vectors) for n, (when, vectors) in seen.items() if when > 0.5]
    vectors = torch.cat([vectors for _, vectors in late]).float().numpy()
    targets = [target for passage, _ in late for target in passage.targets]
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
    return vectors.mean(axis=0), within, deviations(means, words)[1]


def projection(within, between, shrinkage=0.5, stretch=0.6):
    """Whiten the scatter within senses, then stretch that between them; both only in part."""

    def power(scatter, exponent):
        values, axes = np.linalg.eigh(scatter.astype(float))
        values = (1 - shrinkage) * values.clip(min=0) / values.mean() + shrinkage
        return axes * values**exponent @ axes.T

    whiten = power(within, -0.5)
    return (whiten @ power(whiten @ between @ whiten, stretch)).astype(np.float16)


def saved(name, arrays, folder):
    """Write matrices as bytes with a scale for each row, under a name that hashes them."""
    packed = {}
    for key, array in arrays.items():
        # Bytes would drown what lies off the projection's diagonal.
        packed[key] = array if key == "projection" else array.astype(np.float32)
        if array.ndim == 2 and key != "projection":
            packed[f"{key}:scale"] = np.abs(packed[key]).max(axis=1, keepdims=True) / 127
            packed[key] = np.rint(array / packed[f"{key}:scale"]).astype(np.int8)
    np.savez_compressed(content := io.BytesIO(), **packed)
    path = folder / f"{name.rpartition('/')[2]}-{xxh3_64_hexdigest(content.getvalue())[:8]}.npz"
    path.write_bytes(content.getvalue())
    return path.stem


def main(folder):
    torch.manual_seed(0)
    wordnet, teacher = load_wordnet(), None
    passages = list(semcor_passages(wordnet))
    counts = sense_counts(passages, wordnet)
    passages += wordnet_passages(wordnet)
    definitions, definition_centre = definition_vectors(wordnet, passages)
    for name, (*shape, epochs) in ENCODERS.items():
        student = Student(name, PINNED_ENCODERS[name], *shape, len(definition_centre))
        seen = train(student, passages, definitions, wordnet.sense_synsets, counts, epochs, teacher)
        centre, within, between = scatters(passages, seen)
        spread = student.standardise.running_var.sqrt().numpy()
        projected = projection(within, between)
        mapping = student.map.detach().numpy() / spread[:, None]
        arrays = {
            **student.adapter(),
            "centre": student.standardise.running_mean.numpy(),
            "projection": projected,
            "map": np.linalg.solve(projected.astype(float), mapping),
            "sharpness": student.sharpness.exp().detach().numpy(),
            "definition_centre": definition_centre,
        }
        print(saved(name, arrays, folder), flush=True)
        # The small encoder also learns to follow the large one.
        scale = torch.tensor(spread)
        teacher = teacher or {
            n: ((v - torch.tensor(centre)) / scale).half() for n, (_, v) in seen.items()
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    main(parser.parse_args().output)
