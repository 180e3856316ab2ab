"""The tables of Brody, Navigli and Lapata (2006), on SemCor's nouns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from syntalex.annotation.annotator import Annotator
from syntalex.annotation.encoder.store import has_encoders
from syntalex.core.arrays import Array, group_maximum
from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import DataError
from syntalex.formats.corpora.semcor import PROPER_NAME
from syntalex.papers.datasets import PUBLISHED_FIGURES
from syntalex.reports.report import Report
from syntalex.reports.sections import Cell, Table
from syntalex.wordnet.database import WordNet, load_wordnet
from syntalex.wordnet.methods.base import METHODS
from syntalex.wordnet.predominance import ARBITER, Predominance
from syntalex.wordnet.targets import Targets
from syntalex.wordnet.thesaurus import Thesaurus

_PAPER_METHODS = ("chains", "overlap", "similarity", "ssi")
# The paper's overlap reads one sentence. By default ours reads seven, and does better.
_SETTINGS = {"overlap": "overlap,sentences=0"}
_COMBINERS = ("vote", "sum", "rank")
_PAPER = PUBLISHED_FIGURES["unsupervised"]
_NAMES = _PAPER["names"]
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
    everyone = [*paper, "pagerank", *(["gloss"] if has_encoders() else [])]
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
        rankings = {combiner: evidence.ranking(names, combiner) for combiner in _COMBINERS}
        rankings[ARBITER] = evidence.arbitrated(names, [targets])
        return {combiner: gold.figures(ranking) for combiner, ranking in rankings.items()}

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
        published = dict(zip(_MEASURES, _PAPER["accuracies"].get(name, ()), strict=False))
        for measure in _MEASURES[:measures]:
            row += [ours.get(measure), _fraction(published.get(measure))]
        rows.append(row)
    return rows


def _tables(
    results: dict[str, dict[str, Figures]], both: dict[tuple[str, str], float]
) -> list[Table]:
    columns = ["Acc_ps", "Published", "Acc_wsd", "Published", "In context", "Published"]
    pairs: list[list[Cell]] = [
        [_NAMES[a], _NAMES[b], share, _fraction(_PAPER["both_right"].get(f"{a} {b}"))]
        for (a, b), share in both.items()
    ]
    ours, paper = results["left_out"], _PAPER["without"]
    left_out: list[list[Cell]] = [
        [_NAMES[n], ours.get(n, {}).get("acc_ps"), _fraction(paper.get(n)), added["acc_ps"]]
        for n, added in results["left_out_with_added"].items()
    ]
    without = ["Left out", "Acc_ps", "Published", "With the added methods"]
    combiners = {"over the paper's": "combiners", "with the added": "combiners_with_added"}
    ensembles = {
        f"Combiners {w} methods": _beside_published(results[k], 2) for w, k in combiners.items()
    }
    return [
        Table("Methods", ["Method", *columns], _beside_published(results["methods"], 3)),
        Table("Words that both get right", ["Method", "With", "Acc_ps", "Published"], pairs),
        *(Table(title, ["Combiner", *columns[:4]], rows) for title, rows in ensembles.items()),
        Table("Rank with one member left out", without, left_out),
    ]
