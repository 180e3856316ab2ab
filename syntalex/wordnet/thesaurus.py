"""A distributional thesaurus by Lin's (1998) measure, from parsed text."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
from scipy.sparse import csr_array

from syntalex.annotation.annotator import Annotator
from syntalex.annotation.context import Sentence
from syntalex.core.arrays import counts
from syntalex.core.corpus import Document
from syntalex.core.errors import DataError
from syntalex.core.files import PathLike, text_file
from syntalex.core.parallel import chunked
from syntalex.core.progress import progress
from syntalex.formats.source import Source
from syntalex.wordnet.documents import analyse_sentences, require_english, sentence_tokens
from syntalex.words.names import Word, pos_of_tag

#: For each word, such as ``bank.n``, its neighbours' similarities, the nearest first.
Thesaurus = dict[str, dict[str, float]]

# spaCy's relation, with the parts of speech of its head and its dependent.
_RELATIONS = {
    ("dobj", "v", "n"): "object",
    ("nsubjpass", "v", "n"): "object",
    ("nsubj", "v", "n"): "subject",
    ("compound", "n", "n"): "noun",
    ("amod", "n", "a"): "adjective",
}
_HEADER = "word\tneighbour\tsimilarity"
_SENTENCES_AT_ONCE = 20_000
_SIMILARITIES_AT_ONCE = 2**23


def build_thesaurus(
    documents: Iterable[Document], annotator: Annotator, neighbours: int = 50, min_count: int = 5
) -> Thesaurus:
    """Find the words that share verbs, objects, subjects and modifiers.

    Args:
        documents: Any English text. A sentence that comes again is counted once.
        annotator: What parses it.
        neighbours: How many neighbours each word keeps.
        min_count: How often a word must stand in one of the relations.
    """
    features: dict[str, Counter[tuple[str, str, str]]] = {pos: Counter() for pos in "nva"}
    with progress("Parsing sentences", None) as advance:
        for batch in chunked(_distinct_sentences(documents), _SENTENCES_AT_ONCE):
            for sentence in analyse_sentences(batch, annotator, "parse"):
                for head, relation, dependent in _dependencies(sentence):
                    features[head[-1]][head, relation, dependent] += 1
                    features[dependent[-1]][dependent, f"{relation} of", head] += 1
            advance(len(batch))
    found = (
        _neighbours(counted, neighbours, min_count) for counted in features.values() if counted
    )
    if not (thesaurus := dict(sorted(entry for entries in found for entry in entries))):
        raise DataError(
            f"the text is too short for a thesaurus: no two words that are seen {min_count} "
            "times share a context; give more text, or a lower --min-count"
        )
    return thesaurus


def _distinct_sentences(documents: Iterable[Document]) -> Iterator[list[str]]:
    from xxhash import xxh3_64_intdigest

    seen = set()
    for document in documents:
        require_english(document.language)
        for spans in sentence_tokens(document):
            tokens = [document.text[start:end] for start, end in spans]
            if (digest := xxh3_64_intdigest(" ".join(tokens).encode())) not in seen:
                seen.add(digest)
                yield tokens


def _dependencies(sentence: Sentence) -> Iterator[tuple[str, str, str]]:
    pos = [None if tag == "PROPN" else pos_of_tag(tag) for tag in sentence.pos]
    for token, (label, head) in enumerate(zip(sentence.relations, sentence.heads, strict=True)):
        relation = _RELATIONS.get((label, pos[head] or "", pos[token] or ""))
        if relation and sentence.lemmas[head].isalpha() and sentence.lemmas[token].isalpha():
            names = [f"{sentence.lemmas[end]}.{pos[end]}" for end in (head, token)]
            yield names[0], relation, names[1]


def _neighbours(
    counted: Counter[tuple[str, str, str]], most: int, min_count: int
) -> Iterator[tuple[str, dict[str, float]]]:
    """Lin's similarity: the information in the features that two words share, over all of it."""
    names, information = _information(counted, min_count)
    has = information.sign()
    totals, has_t, information_t = information.sum(axis=1), has.T.tocsr(), information.T.tocsr()
    step = max(1, _SIMILARITIES_AT_ONCE // max(len(names), 1))
    for start in range(0, len(names), step):
        block = slice(start, start + step)
        shared = (information[block] @ has_t + has[block] @ information_t).toarray()
        similarities = (shared / (totals[block, None] + totals).clip(min=1e-9)).round(6)
        for word, row in enumerate(similarities, start):
            row[word] = 0
            related = np.flatnonzero(row)
            nearest = related[np.argsort(-row[related], kind="stable")[:most]].tolist()
            if nearest:
                yield names[word], {names[other]: float(row[other]) for other in nearest}


def _information(
    counted: Counter[tuple[str, str, str]], min_count: int
) -> tuple[list[str], csr_array]:
    """The frequent words, and their positive mutual information with each feature."""
    (names, words), (_, relations), (_, others) = (
        np.unique(np.array(column, object), return_inverse=True)
        for column in zip(*counted, strict=True)
    )
    seen, kinds = np.array(list(counted.values()), float), relations.max() + 1
    features, word_relations = others * kinds + relations, words * kinds + relations
    by_relation, by_feature, by_word = (
        np.bincount(groups, seen)[groups] for groups in (relations, features, word_relations)
    )
    information = np.log(seen * by_relation / (by_feature * by_word)).clip(min=0)
    matrix = counts(words, features, (len(names), features.max() + 1), information)
    matrix.eliminate_zeros()
    frequent = np.bincount(words, seen) >= min_count
    return names[frequent].tolist(), matrix[frequent]


def save_thesaurus(thesaurus: Thesaurus, path: PathLike) -> None:
    with text_file(path) as file:
        file.write(f"{_HEADER}\n")
        file.writelines(thesaurus_lines(thesaurus))


def thesaurus_lines(thesaurus: Thesaurus) -> Iterator[str]:
    for word, neighbours in thesaurus.items():
        for neighbour, similarity in neighbours.items():
            yield f"{word}\t{neighbour}\t{similarity}\n"


def read_thesaurus(path: PathLike) -> Thesaurus:
    """Read what `save_thesaurus` wrote."""
    return parse_thesaurus(Source.of(path))


def parse_thesaurus(source: Source) -> Thesaurus:
    thesaurus: Thesaurus = {}
    for number, line in enumerate(source.lines(), 1):
        if (fields := line.lower().split()) in ([], _HEADER.split()):
            continue
        try:
            word, neighbour, similarity = fields
            if not 0 <= float(similarity) < math.inf:
                raise ValueError
        except ValueError:
            raise source.error(
                "expected a word, a neighbour and their similarity, separated by tabs, "
                "as `syntalex thesaurus` writes them",
                number,
            ) from None
        thesaurus.setdefault(word, {})[neighbour] = float(similarity)
    if not thesaurus:
        raise source.error("the thesaurus is empty")
    if not any(Word.named(word).pos for word in thesaurus):
        raise source.error("the words need their parts of speech, as in bank.n")
    return thesaurus
