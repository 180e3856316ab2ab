"""Mentions of a word in one document inform each other (Gale, Church and Yarowsky 1992).

From one mention to the next, the word keeps its sense with some chance, and else draws one anew.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from syntalex.core.answers import Answers
from syntalex.core.arrays import Array
from syntalex.core.corpus import Corpus, Instance
from syntalex.models.model import Model
from syntalex.words.defining import initial_words, phrases_beside, shares_a_word, spells
from syntalex.words.expansions import expansion_of
from syntalex.words.inventory import Inventory
from syntalex.words.tokens import PARAGRAPH_BREAK, sentence_starts

# The chance of keeping the sense, before any example says. The parts of speech's are SemCor's.
_KEPT = {"n": 0.75, "v": 0.3, "a": 0.65, "r": 0.45, None: 0.8}
_KEPT_BY_ABBREVIATION, _NEARLY_ALWAYS = 0.995, 0.9
_PAIRS_PULL = 10
# It falls with the distance, across a paragraph's end, and where one sentence has the word twice.
_HALF_LIFE, _ACROSS_PARAGRAPHS, _IN_ONE_SENTENCE = 4000, 0.8, 0.3
_EVIDENCE_WEIGHT = 0.8
# A definition in the text is this sure, of a sense or of being none.
_SETTLED, _UNLISTED, _NEARLY_LISTED = 0.999, 0.9, 0.5


def informed(answers: Answers, corpus: Corpus, documents: Sequence[int], model: Model) -> Answers:
    """The answers once each mention has heard the others. `documents` numbers each one's."""
    weights, unknown = answers.matrix.data.copy(), answers.unknown_or_zero.copy()
    bounds, columns, inventory = answers.matrix.indptr, answers.matrix.indices, model.lexicon
    groups: dict[tuple[int, str, bytes], list[int]] = {}
    for row, (start, end) in enumerate(pairwise(bounds.tolist())):
        if start < end:
            key = documents[row], corpus[row].word, columns[start:end].tobytes()
            groups.setdefault(key, []).append(row)
    for (_, word, _), rows in groups.items():
        if not (is_short := inventory.is_abbreviation(word)) and len(rows) == 1:
            continue
        cells = bounds[rows, None] + np.arange(bounds[rows[0] + 1] - bounds[rows[0]])
        senses = [answers.senses[column] for column in columns[cells[0]].tolist()]
        table, mentions = weights[cells], list(corpus[rows])
        if min(table.shape) > 1:
            prior = model.prior(word, senses)
            keeping = _keeping(word, prior, inventory)
            links = [keeping * _closeness(*pair, is_short) for pair in pairwise(mentions)]
            is_loyal = keeping > _NEARLY_ALWAYS
            table = table * (
                _chained(table / prior, prior, mentions, links)
                if is_loyal
                else _nudges(table, links)
            )
            table /= table.sum(axis=1, keepdims=True)
        if is_short:
            unknown[rows] = _settle(table, unknown[rows], senses, mentions, inventory)
        weights[cells] = table
    return replace(answers.reweighted(weights), unknown=unknown)


def _keeping(word: str, prior: Array, inventory: Inventory) -> float:
    """The chance that suits the kind of word, moved by how its examples agreed beyond chance."""
    is_short = inventory.is_abbreviation(word)
    usual = _KEPT_BY_ABBREVIATION if is_short else _KEPT[inventory.word(word).pos]
    if not (usage := inventory.usage.get(word)):
        return usual
    chance = float(prior @ prior)
    kept = (usage.agreed - chance * usage.pairs + _PAIRS_PULL * usual) / (
        (1 - chance) * usage.pairs + _PAIRS_PULL
    )
    return min(max(kept, 0), _KEPT_BY_ABBREVIATION)


def _steps(links: Sequence[float]) -> tuple[list[tuple[int, int, float]], ...]:
    """From each mention to the next, with their link; and the way back."""
    forwards = [(row, row + 1, link) for row, link in enumerate(links)]
    return forwards, [(later, row, link) for row, later, link in reversed(forwards)]


def _nudges(table: Array, links: Sequence[float]) -> Array:
    """Factors that settle close calls alone, since the others' errors are much like one's own."""
    factors = np.ones(table.shape)
    for steps in _steps(links):
        heard = np.zeros(table.shape[1])
        for row, following, link in steps:
            heard = link * (heard + table[row])
            factors[following] += heard
    return factors


def _chained(
    evidence: Array, prior: Array, mentions: Sequence[Instance], links: Sequence[float]
) -> Array:
    """Factors by the forward-backward algorithm, under which evidence adds up."""
    # Mentions that lie in each other's contexts have read much the same words.
    starts, spans = [m.start for m in mentions], (m.context_span for m in mentions)
    sharing = np.array([bisect_left(starts, end) - bisect_left(starts, at) for at, end in spans])
    evidence, factors = (
        evidence ** (_EVIDENCE_WEIGHT / np.sqrt(sharing))[:, None],
        np.ones(evidence.shape),
    )
    for steps in _steps(links):
        heard = np.ones(len(prior))
        for row, following, link in steps:
            heard = heard * evidence[row]
            heard = link * heard / (heard @ prior) + 1 - link
            factors[following] *= heard
    return factors


def _closeness(one: Instance, other: Instance, is_short: bool) -> float:
    text, distance = one.document.text, other.start - one.end
    share = _ACROSS_PARAGRAPHS if PARAGRAPH_BREAK.search(text, one.end, other.start) else 1
    if is_short:
        return math.sqrt(share)
    is_near = distance < _HALF_LIFE and len(sentence_starts(text[one.start : other.end])) == 1
    return float(_IN_ONE_SENTENCE if is_near else share * 0.5 ** (distance / _HALF_LIFE))


def _settle(
    table: Array,
    unknown: Array,
    senses: Sequence[str],
    mentions: Sequence[Instance],
    inventory: Inventory,
) -> Array:
    """Give each mention the sense of the last definition before it, or else of the first."""
    word = mentions[0].word
    lemma = inventory.word(word).lemma
    phrases = [(row, *p) for row, m in enumerate(mentions) for p in phrases_beside(m.left, m.right)]
    if not phrases:
        return unknown
    meanings = inventory.meanings(word)
    expansions = [expansion_of(lemma, meanings.get(sense, "")) or "" for sense in senses]
    # A row's column; or for a phrase that is none of the senses, its chance of being unknown.
    defined: dict[int, int | float] = {}
    for row, words, is_open in phrases:
        if fitting := [c for c, e in enumerate(expansions) if e and spells(words, is_open, e)]:
            defined[row] = max(fitting, key=lambda c: (len(expansions[c].split()), table[row, c]))
        elif all(expansions) and (own := initial_words(words, is_open, lemma)):
            is_near = any(shares_a_word(own, expansion) for expansion in expansions)
            defined[row] = _NEARLY_LISTED if is_near else _UNLISTED
    places = list(defined)
    for row in range(len(table) if places else 0):
        column = defined[places[max(bisect_right(places, row) - 1, 0)]]
        if isinstance(column, float):
            unknown[row] = max(unknown[row], column)
        else:
            table[row] *= 1 - _SETTLED
            table[row, column] += _SETTLED
            unknown[row] = min(unknown[row], 1 - _SETTLED)
    return unknown
