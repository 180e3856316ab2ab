"""The tables of Brody, Navigli and Lapata (2006), on SemCor's nouns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from syntalex.annotation.annotator import Annotator
from syntalex.core.answers import Array
from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import DataError
from syntalex.core.report import Cell, Report, Table
from syntalex.formats.semcor import PROPER_NAME
from syntalex.knowledge.arrays import group_maximum
from syntalex.knowledge.ensemble import encoder_is_installed
from syntalex.knowledge.method import METHODS
from syntalex.knowledge.predominance import ARBITER, Predominance
from syntalex.knowledge.targets import Targets
from syntalex.knowledge.thesaurus import Thesaurus
from syntalex.knowledge.wordnet import WordNet, load_wordnet

_PAPER_METHODS = ("chains", "overlap", "similarity", "ssi")
# The paper's overlap reads one sentence. By default ours reads seven, and does better.
_SETTINGS = {"overlap": "overlap,sentences=0"}
_COMBINERS = ("vote", "sum", "rank", ARBITER)
_NAMES = {
    "random": "Random",
    "chains": "Lexical chains",
    "overlap": "Overlap",
    "similarity": "Similarity",
    "ssi": "SSI",
    "pagerank": "PageRank (added)",
    "gloss": "Gloss vectors (added)",
    "oracle": "Oracle over the paper's methods",
    "upper_bound": "Upper bound",
    "vote": "Voting",
    "sum": "Probability mixture",
    "rank": "Rank",
    ARBITER: "Arbiter",
}
# In percent: Acc_ps, Acc_wsd by predominant sense, and Acc_wsd in context.
_PUBLISHED: dict[str, tuple[float, ...]] = {
    "random": (34.5, 23.0),
    "chains": (48.3, 40.7),
    "overlap": (49.4, 42.5, 36.5),
    "similarity": (54.9, 46.5),
    "ssi": (53.7, 47.9, 42.7),
    "oracle": (82.4, 58.0),
    "upper_bound": (100.0, 68.4),
    "vote": (57.3, 49.8),
    "sum": (57.2, 50.4),
    "rank": (58.1, 50.3),
    ARBITER: (56.3, 48.7),
}
_PUBLISHED_BOTH_RIGHT = {("chains", "overlap"): 28.1, ("similarity", "ssi"): 37.1}
_PUBLISHED_WITHOUT = {"overlap": 57.6, "chains": 57.2, "similarity": 56.3, "ssi": 56.3}
_MEASURES = ("acc_ps", "acc_wsd", "acc_wsd_in_context")
_DIFFERENCES = (
    "What differs from the paper: WordNet 3.0 in place of 1.7.1; the thesaurus comes from the "
    "text that you gave it, in place of the 100 million words of the BNC; SSI walks WordNet's "
    "own relations, with no collocation edges and a simpler path grammar."
)

Figures = dict[str, float]


def polysemous_nouns(semcor: Iterable[Instance], wordnet: WordNet) -> Corpus:
    """The nouns with several senses that are seen more than twice, without proper names."""
    nouns = [i for i in semcor if i.word.endswith(".n") and i.pos != PROPER_NAME and i.senses]
    senses = np.diff(wordnet.sense_bounds)
    seen = Counter(instance.word for instance in nouns)
    kept = {w for w, n in seen.items() if n > 2 and senses[wordnet.word_numbers[w]] > 1}
    return Corpus(instance for instance in nouns if instance.word in kept)


@dataclass(frozen=True)
class _Gold:
    """SemCor's labels, which only score.

    Attributes:
        right: Whether each of the targets' cells is a gold sense.
        tokens: How many tokens have each sense of `targets.types`.
        predominant: Whether no sense of the same word has more.
    """

    targets: Targets
    right: Array
    tokens: Array
    predominant: Array

    @classmethod
    def of(cls, targets: Targets) -> _Gold:
        right, words = targets.labels(), targets.types
        tokens = targets.pooled(right)
        most = group_maximum(tokens, words.rows, len(words.ids))
        return cls(targets, right, tokens, tokens == most[words.rows])

    def picks(self, ranking: Array) -> Array:
        """The chance of each sense being picked: equal among those tied at the top."""
        return self.targets.types.shares(self.targets.types.winners(ranking).astype(float))

    def found(self, ranking: Array) -> Array:
        return np.bincount(self.targets.types.rows, self.picks(ranking) * self.predominant)

    def figures(self, ranking: Array) -> Figures:
        right = self.picks(ranking) @ self.tokens
        return {
            "acc_ps": float(self.found(ranking).mean()),
            "acc_wsd": float(right / len(self.targets.ids)),
        }

    def in_context(self, scores: Array, seed: int) -> float:
        picks = self.targets.winners(self.targets.untied(scores, seed))
        return float(self.targets.shares(picks.astype(float)) @ self.right / len(self.targets.ids))


def reproduce_unsupervised_ensembles(
    semcor: Iterable[Instance],
    thesaurus: Thesaurus | None,
    annotator: Annotator | None = None,
    seed: int = 0,
) -> Report:
    """Run the paper's experiments, and put its figures beside ours.

    Args:
        semcor: ``nltk:semcor``, or part of it.
        thesaurus: What `build_thesaurus` gave. Without one, Similarity is left out.
        annotator: Sets the cores and the cache.
        seed: Breaks ties.
    """
    wordnet = load_wordnet()
    if not (nouns := polysemous_nouns(semcor, wordnet)):
        raise DataError("the data has no noun with several senses that is seen more than twice")
    targets = Targets(nouns, wordnet, annotator or Annotator(), thesaurus)
    paper = [name for name in _PAPER_METHODS if thesaurus or name != "similarity"]
    everyone = [*paper, "pagerank", *(["gloss"] if encoder_is_installed() else [])]
    members = {name: METHODS.create(_SETTINGS.get(name, name)) for name in everyone}
    evidence = Predominance(wordnet, members, seed)
    scores, gold = evidence.add(targets), _Gold.of(targets)

    rankings = {name: evidence.ranking([name]) for name in everyone}
    methods = {"random": gold.figures(np.ones(len(targets.types)))}
    for name, ranking in rankings.items():
        methods[name] = gold.figures(ranking)
        if name != "similarity":
            methods[name]["acc_wsd_in_context"] = gold.in_context(scores[name], seed)
    offered = np.any([gold.picks(rankings[name]) for name in paper], axis=0)
    methods["oracle"] = gold.figures((gold.tokens + 1) * offered)
    methods["upper_bound"] = gold.figures(gold.tokens)

    def ensembles(names: Sequence[str]) -> dict[str, Figures]:
        return {
            combiner: gold.figures(
                evidence.arbitrated(names, [targets])
                if combiner == ARBITER
                else evidence.ranking(names, combiner)
            )
            for combiner in _COMBINERS
        }

    def without(names: Sequence[str]) -> dict[str, Figures]:
        rests = {name: [other for other in names if other != name] for name in names}
        return {name: gold.figures(evidence.ranking(rest, "rank")) for name, rest in rests.items()}

    found = {name: gold.found(ranking) for name, ranking in rankings.items()}
    both = {(a, b): float((found[a] * found[b]).mean()) for a, b in combinations(everyone, 2)}
    results = {
        "methods": methods,
        "combiners": ensembles(paper),
        "combiners_with_added": ensembles(everyone),
        "left_out": without(paper),
        "left_out_with_added": without(everyone),
    }
    size = f"{len(nouns.words):,} nouns and {len(nouns):,} tokens (the paper: 2,595 and 53,674). "
    data = {
        "words": len(nouns.words),
        "tokens": len(nouns),
        **results,
        "pairs": [{"a": a, "b": b, "both_right": share} for (a, b), share in both.items()],
    }
    note = size + _DIFFERENCES + _missing(everyone)
    return Report("Ensemble methods for unsupervised WSD", _tables(results, both), data, note)


def _missing(members: Sequence[str]) -> str:
    remedies = {
        "similarity": " Similarity is left out: build a thesaurus with `syntalex thesaurus`, and "
        "name it with --thesaurus.",
        "gloss": " Gloss vectors are left out: install syntalex[contextual].",
    }
    return "".join(remedy for name, remedy in remedies.items() if name not in members)


def _fraction(percent: float | None) -> float | None:
    return None if percent is None else percent / 100


def _beside_published(figures: dict[str, Figures], measures: int) -> list[list[Cell]]:
    rows = []
    for name, ours in figures.items():
        row: list[Cell] = [_NAMES[name]]
        published = dict(zip(_MEASURES, _PUBLISHED.get(name, ()), strict=False))
        for measure in _MEASURES[:measures]:
            row += [ours.get(measure), _fraction(published.get(measure))]
        rows.append(row)
    return rows


def _tables(
    results: dict[str, dict[str, Figures]], both: dict[tuple[str, str], float]
) -> list[Table]:
    columns = ["Acc_ps", "Published", "Acc_wsd", "Published", "In context", "Published"]
    pairs: list[list[Cell]] = [
        [_NAMES[a], _NAMES[b], share, _fraction(_PUBLISHED_BOTH_RIGHT.get((a, b)))]
        for (a, b), share in both.items()
    ]
    left_out: list[list[Cell]] = [
        [
            _NAMES[name],
            results["left_out"].get(name, {}).get("acc_ps"),
            _fraction(_PUBLISHED_WITHOUT.get(name)),
            figures["acc_ps"],
        ]
        for name, figures in results["left_out_with_added"].items()
    ]
    return [
        Table("Methods", ["Method", *columns], _beside_published(results["methods"], 3)),
        Table("Words that both get right", ["Method", "With", "Acc_ps", "Published"], pairs),
        Table(
            "Combiners over the paper's methods",
            ["Combiner", *columns[:4]],
            _beside_published(results["combiners"], 2),
        ),
        Table(
            "Combiners with the added methods",
            ["Combiner", *columns[:4]],
            _beside_published(results["combiners_with_added"], 2),
        ),
        Table(
            "Rank with one member left out",
            ["Left out", "Acc_ps", "Published", "With the added methods"],
            left_out,
        ),
    ]
