"""The chance that an instance has a sense that its word lacks, from how unfamiliar it looks."""

from collections.abc import Mapping, Sequence

import numpy as np

from syntalex.core.answers import USUAL_UNKNOWN
from syntalex.core.arrays import Array, unit_rows
from syntalex.features.base import BaseFeatureSet, EncoderFeatureSet
from syntalex.features.blocks import Block, SparseBlock
from syntalex.features.encoding import Record, key_places
from syntalex.features.passage import Passage
from syntalex.features.topic import Topic

# What each signal adds to the log odds.
_WEIGHTS = {"target": 2.8, "passage": 3.2, "words": 0.4, "doubt": 3.5}
_MATCH_WEIGHT = 0.7
# Without vectors, ridge's scores are lower, and say less.
_LEXICAL_WEIGHTS, _LEXICAL_DOUBT = {"words": 1.5, "doubt": 2.3}, 0.2
_USUAL_SCORE, _HIGHEST_SCORE = 0.9, 1.2
# The least distance that real examples keep from their sense's mean, and that from a lone one.
_DISTANCES = {"target": (0.06, 0.27), "passage": (0.4, 0.7), "words": (0.08, 0.6)}
_LONE_PULL, _LEAST_RATIO = 2, 0.5
# With this many examples to compare, they count as much as the definitions.
_EXAMPLES_AT_HALF = 2


def watched(features: Sequence[BaseFeatureSet]) -> list[int]:
    """The numbers of the first set of each kind that shows what is unfamiliar."""
    firsts = {_kind(feature): n for n, feature in reversed(list(enumerate(features)))}
    return sorted(number for kind, number in firsts.items() if kind)


def _kind(feature: BaseFeatureSet) -> str:
    if isinstance(feature, EncoderFeatureSet):
        return "passage" if isinstance(feature, Passage) else "target"
    return "words" if isinstance(feature, Topic) else ""


def fit_familiarity(
    features: Sequence[BaseFeatureSet], blocks: Mapping[int, Block], gold: Array
) -> dict[str, Array]:
    """Each sense's mean vector, and how far an example usually is from the others."""
    record = {"examples": gold.sum(axis=0).astype(np.int32)}
    for number, block in blocks.items():
        if isinstance(block, SparseBlock):
            likeness = _known_share(block, block.frequencies() > 1)
        elif block.size:
            vectors = unit_rows(block)
            totals = gold.T.astype(np.float32) @ vectors
            record[f"means{number}"] = unit_rows(totals).astype(np.float16)
            rows, senses = np.nonzero(gold & (gold.sum(axis=0) > 1))
            likeness = (vectors[rows] * unit_rows(totals[senses] - vectors[rows])).sum(axis=1)
        else:
            continue
        least, lone = _DISTANCES[_kind(features[number])]
        # Copies and templates would make every real context look strange.
        distances = [*(1 - likeness[1 - likeness > least / 2]), *[lone] * _LONE_PULL]
        record[f"usual{number}"] = np.array([max(np.mean(distances), least)], np.float32)
    return record


def strangeness(
    features: Sequence[BaseFeatureSet], record: Record, blocks: Mapping[int, Block]
) -> dict[str, Array]:
    """By each kind of set, the log of how many times the usual distance an instance is away."""
    found = {}
    for number, block in blocks.items():
        if (usual := record.get(f"usual{number}")) is None:
            continue
        if isinstance(block, SparseBlock):
            likeness = _known_share(block, key_places(record[f"keys{number}"], block.keys)[1])
        else:
            likeness = (unit_rows(block).astype(float) @ record[f"means{number}"].T).max(axis=1)
        ratios = (1 - likeness + 0.02) / (usual[0] + 0.02)
        found[_kind(features[number])] = np.log(ratios.clip(min=_LEAST_RATIO))
    return found


def unknown(
    record: Record, table: Array, signals: Mapping[str, Array], match: Array | None = None
) -> Array:
    """The chance for each instance of a word.

    Args:
        record: The word's, with what `fit_familiarity` gave if it had examples.
        table: The senses' probabilities.
        signals: What `strangeness` gave, and any `doubt`.
        match: How much better than usual the best definition fits, if there are definitions.
    """
    has_vectors = signals.keys() & {"target", "passage"}
    weights = _WEIGHTS if has_vectors else _LEXICAL_WEIGHTS
    if not has_vectors and "doubt" in signals:
        signals = {**signals, "doubt": signals["doubt"] - _LEXICAL_DOUBT}
    odds = sum((weights[name] * signal for name, signal in signals.items()), np.zeros(len(table)))
    counts = record.get("examples", np.zeros(table.shape[1]))
    if match is None:
        # Good and Turing: new senses come about as often as senses that were seen once.
        odds += np.log(USUAL_UNKNOWN + (counts == 1).sum() / (2 * counts.sum() + 8))
    else:
        # A sense with no examples is no less known for being unlike the others'.
        taught = table @ (counts / (counts + _EXAMPLES_AT_HALF))
        odds = np.log(USUAL_UNKNOWN) + taught * odds - (1 - taught) * _MATCH_WEIGHT * match
    return np.asarray(1 / (1 + np.exp(-odds)))


def doubt(table: Array, sharpness: float) -> Array:
    """How far ridge's top score falls short. The scores sum to about 1, so the table gives them."""
    logs = np.log(table.clip(min=1e-30))
    top = (logs.max(axis=1) - logs.mean(axis=1)) / sharpness + 1 / table.shape[1]
    return np.asarray(_USUAL_SCORE - top.clip(max=_HIGHEST_SCORE))


def _known_share(block: SparseBlock, known: Array) -> Array:
    rows = block.rows
    total = np.bincount(rows, block.values, len(block))
    return np.asarray(
        np.bincount(rows, block.values * known[block.columns], len(block)) / total.clip(min=1e-9)
    )
