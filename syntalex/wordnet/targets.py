"""Instances and the text around them, in WordNet's terms."""

from bisect import bisect_right
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np
from scipy.sparse import csr_array

from syntalex.annotation.annotator import Annotator
from syntalex.core.arrays import Array, counts, spread
from syntalex.core.corpus import Corpus, Document, Instance
from syntalex.features.data import Data
from syntalex.wordnet.choices import Choices
from syntalex.wordnet.database import WordNet, load_wordnet
from syntalex.wordnet.documents import require_english, tagged
from syntalex.wordnet.finding import word_spans
from syntalex.words.names import PARTS_OF_SPEECH, pos_of_tag

# Pairs of words grow with the square of a sentence, so a text without stops is cut up.
_MOST_WORDS_IN_SENTENCE = 50


@dataclass(frozen=True)
class Text:
    """The content words of some documents, end to end.

    Attributes:
        words: Each token's word in WordNet.
        bounds: Sentence s has the tokens ``bounds[s]:bounds[s + 1]``.
        paragraphs: Each sentence's paragraph, ascending.
        documents: Each sentence's document, ascending.
        target_sentences: Each instance's sentence.
    """

    words: Array
    bounds: Array
    paragraphs: Array
    documents: Array
    target_sentences: Array

    @cached_property
    def sentences(self) -> Array:
        """Each token's sentence."""
        return np.repeat(np.arange(len(self.documents)), np.diff(self.bounds))

    def near(self, sentences: Array, reach: int) -> tuple[Array, Array]:
        """The first and past-the-last sentence of the same document within `reach`."""
        documents = self.documents[sentences]
        first = np.maximum(sentences - reach, np.searchsorted(self.documents, documents))
        end = np.searchsorted(self.documents, documents, "right")
        return first, np.minimum(sentences + reach + 1, end)

    def windows(self, reach: int) -> tuple[csr_array, Array]:
        """The sentences (columns) of each distinct context (row), and each instance's context."""
        centres, contexts = np.unique(self.target_sentences, return_inverse=True)
        shape = len(centres), len(self.documents)
        return counts(*spread(*self.near(centres, reach)), shape), contexts


class Targets(Choices):
    """The instances to disambiguate.

    Args:
        instances: Their words are looked up by name, such as ``art.n``.
        wordnet: The tables.
        annotator: Tags the documents that came without tags, and caches vectors.
        thesaurus: Each word's neighbours, for the methods that need them.
    """

    def __init__(
        self,
        instances: Sequence[Instance],
        wordnet: WordNet,
        annotator: Annotator,
        thesaurus: Mapping[str, Mapping[str, float]] | None = None,
    ) -> None:
        require_english(annotator.language)
        self.instances, self.annotator, self.thesaurus = instances, annotator, thesaurus or {}
        self.wordnet = wordnet
        named = cache(wordnet.find_named)
        words = [
            word if (word := named(instance.word)) >= 0 else self._find_by_tag(row)
            for row, instance in enumerate(instances)
        ]
        ids, names = [i.id for i in instances], [i.word for i in instances]
        super().__init__(wordnet, ids, names, np.array(words, np.intp))

    def _find_by_tag(self, row: int) -> int:
        """The word of an instance whose name gives no part of speech."""
        instance = self.instances[row]
        forms = (instance.word, instance.lemma or instance.target)
        found = {
            pos: word
            for form in reversed(forms)
            for pos in PARTS_OF_SPEECH
            if (word := self.wordnet.find_word(form, pos)) >= 0
        }
        if len(found) < 2:
            return next(iter(found.values()), -1)
        document = self._documents[instance.document]
        assert document.tokens and document.tags
        token = bisect_right(document.tokens, instance.start, key=lambda span: span[1])
        tag = instance.pos or document.tags[min(token, len(document.tags) - 1)]
        return found.get(pos_of_tag(tag) or "", next(iter(found.values())))

    @cached_property
    def _documents(self) -> dict[Document, Document]:
        given = list(dict.fromkeys(instance.document for instance in self.instances))
        return dict(zip(given, tagged(given, self.annotator), strict=True))

    @cached_property
    def text(self) -> Text:
        words, starts, sentences, paragraphs = [], [], [], []
        # Offsets run on from one document to the next.
        origins, origin = {}, 0
        for given, document in self._documents.items():
            found, offsets = self._words_in(document)
            content = (found >= 0) & self.wordnet.is_content_word[found]
            words.append(found[content])
            starts.append(offsets[content] + origin)
            sentences.append(np.array([0, *(document.sentences or ())]) + origin)
            paragraphs.append(np.array([0, *(document.paragraphs or ())]) + origin)
            origins[given] = origin
            origin += len(document.text) + 1
        token_starts = _joined(starts)
        sentence_starts = _cut_long(np.unique(_joined(sentences)), token_starts)
        targets = np.array([origins[i.document] + i.start for i in self.instances], np.intp)
        return Text(
            _joined(words),
            np.searchsorted(token_starts, np.append(sentence_starts, origin)),
            np.searchsorted(np.unique(_joined(paragraphs)), sentence_starts, "right") - 1,
            np.searchsorted(list(origins.values()), sentence_starts, "right") - 1,
            np.searchsorted(sentence_starts, targets, "right") - 1,
        )

    def _words_in(self, document: Document) -> Array:
        """A row of words and a row of their offsets. A file with lemmas has joined its phrases."""
        if document.tokens and document.tags and document.lemmas:
            words = list(map(self.wordnet.find_tagged, document.lemmas, document.tags))
            return np.array([words, [start for start, _ in document.tokens]], np.intp)
        found = [(word, span[0]) for word, span, _ in word_spans(document, self.wordnet)]
        return np.array(found, np.intp).reshape(-1, 2).T

    def labels(self) -> Array:
        """Whether each cell is a gold sense. It is for training and scoring, never for methods."""
        keys, golds = self.wordnet.keys, [instance.senses for instance in self.instances]
        cells = zip(self.rows.tolist(), self.senses.tolist(), strict=True)
        return np.array([keys[sense] in golds[row] for row, sense in cells], bool)


def _joined(parts: list[Array]) -> Array:
    return np.concatenate([np.empty(0, np.intp), *parts])


def _cut_long(sentence_starts: Array, token_starts: Array) -> Array:
    sentences = np.searchsorted(sentence_starts, token_starts, "right") - 1
    places = np.arange(len(token_starts)) - np.searchsorted(sentences, sentences)
    cuts = token_starts[(places > 0) & (places % _MOST_WORDS_IN_SENTENCE == 0)]
    return np.union1d(sentence_starts, cuts)


def under_wordnet_names(data: Data, known: Container[str]) -> Data:
    """The data with WordNet's names for its other words, such as ``bank.n`` for ``bank``."""
    wordnet = load_wordnet()
    if all(word in known or word in wordnet.word_numbers for word in data.corpus.words):
        return data
    numbers = Targets(data.corpus, wordnet, data.annotator).words.tolist()
    corpus = Corpus(
        i if number < 0 or i.word in known else replace(i, word=wordnet.words[number])
        for i, number in zip(data.corpus, numbers, strict=True)
    )
    return Data(corpus, data.inventory, data.annotator, data.seed)
