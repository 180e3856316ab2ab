"""SemCor's texts and WordNet's example sentences, as passages with their targets' senses."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

import numpy as np

import syntalex
from syntalex.formats.corpora.semcor import PROPER_NAME
from syntalex.words.finding import occurrences
from syntalex.words.glossary import quoted_sentences

# A passage ends with the sentence that brings it to this many characters.
PASSAGE_CHARACTERS = 150


class Target(NamedTuple):
    span: tuple[int, int]
    #: The word's senses, by WordNet's numbers, and which of them are right.
    senses: np.ndarray
    gold: np.ndarray


class Passage(NamedTuple):
    text: str
    targets: list[Target]
    from_wordnet: bool


def target(wordnet, span, gold):
    word = wordnet.sense_words[gold[0]]
    senses = np.arange(*wordnet.sense_bounds[word : word + 2])
    return Target(span, senses, np.isin(senses, gold))


def semcor_passages(wordnet):
    for document, instances in groupby(syntalex.stream("nltk:semcor"), lambda i: i.document):
        cuts = [0]
        for start in document.sentences:
            if start - cuts[-1] >= PASSAGE_CHARACTERS:
                cuts.append(start)
        cuts.append(len(document.text))
        words = [instance for instance in instances if instance.pos != PROPER_NAME]
        numbers = iter(np.searchsorted(cuts, [instance.start for instance in words], "right"))
        for number, pairs in groupby(zip(numbers, words, strict=True), lambda pair: pair[0]):
            start, end = cuts[number - 1 : number + 1]
            found = [
                target(
                    wordnet, (i.start - start, i.end - start), [*map(wordnet.find_sense, i.senses)]
                )
                for _, i in pairs
            ]
            yield Passage(document.text[start:end], found, False)


def wordnet_passages(wordnet):
    """The examples of ambiguous words, which cover many senses that SemCor lacks."""
    senses = np.flatnonzero(np.diff(wordnet.sense_bounds)[wordnet.sense_words] > 1)
    for sense in senses.tolist():
        word = wordnet.words[wordnet.sense_words[sense]]
        for example in quoted_sentences(wordnet.glosses[wordnet.sense_synsets[sense]], shortest=1):
            if spans := occurrences(word, example, "en"):
                yield Passage(example, [target(wordnet, spans[0], [sense])], True)


def sense_counts(passages, wordnet):
    seen = Counter(s for p in passages for t in p.targets for s in t.senses[t.gold].tolist())
    counts = np.zeros(len(wordnet.sense_synsets))
    counts[list(seen)] = list(seen.values())
    return counts
