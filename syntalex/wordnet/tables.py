"""Turns WordNet's database files into arrays, once.

WordNet's order of senses, and less strictly its offsets, lexical ids and order of synonyms,
follow SemCor's counts. So synsets are numbered by a hash of their content, and all else is
sorted by that number or by spelling. The sense order survives in `sense_numbers` and
`sense_counts`.
"""

import hashlib
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from syntalex.core.arrays import Array, pack_strings
from syntalex.resources.wordnet_files import FILE_NAMES, WordNetFiles
from syntalex.words.inflection import Morphology
from syntalex.words.names import word_of_key

# WordNet's pointer symbols. A pair of opposite relations is kept in one direction.
RELATIONS = {
    "hypernym": ("@", "@i"),
    "holonym": ("#m", "#s", "#p"),
    "domain": (";c", ";r", ";u"),
    "derivation": ("+", "\\", "<"),
    "similar": ("&", "^", "$"),
    "antonym": ("!",),
    "attribute": ("=",),
    "entailment": ("*", ">"),
}
_KIND = {symbol: kind for kind, symbols in enumerate(RELATIONS.values()) for symbol in symbols}
_GLOSS_TOKEN = re.compile(r"[a-z0-9]+|;")
# In a sequence of terms, no run of matching words crosses this.
BREAK = -1


class _Synset(NamedTuple):
    place: str
    pos: str
    lemmas: list[str]
    pointers: list[tuple[int, str]]
    gloss: str

    def content_hash(self) -> bytes:
        return hashlib.sha256(repr((self.pos, sorted(self.lemmas), self.gloss)).encode()).digest()


def build_tables(files: WordNetFiles) -> dict[str, Array]:
    synsets = sorted(_read_synsets(files), key=_Synset.content_hash)
    number = {synset.place: index for index, synset in enumerate(synsets)}
    senses = sorted(
        (word := word_of_key(key), number[offset + word[-1]], key, int(sense_number), int(count))
        for key, offset, sense_number, count in map(str.split, files.lines("index.sense"))
    )
    words, first_senses = np.unique([sense[0] for sense in senses], return_index=True)
    edges = {
        (source, number[place], kind)
        for source, synset in enumerate(synsets)
        for kind, place in synset.pointers
    }
    irregular: dict[str, list[str]] = {}
    for pos, name in FILE_NAMES.items():
        for form, *bases in map(str.split, files.lines(f"{name}.exc")):
            irregular.setdefault(f"{form}.{pos}", []).extend(bases)
    return {
        "words": pack_strings(words),
        "sense_bounds": np.append(first_senses, len(senses)),
        "sense_synsets": np.array([sense[1] for sense in senses], np.int32),
        "sense_keys": pack_strings(sense[2] for sense in senses),
        "sense_numbers": np.array([sense[3] for sense in senses], np.int16),
        "sense_counts": np.array([sense[4] for sense in senses], np.int32),
        "synset_names": pack_strings(_synset_names(synsets, senses)),
        "synonyms": pack_strings(", ".join(sorted(s.lemmas)).replace("_", " ") for s in synsets),
        "glosses": pack_strings(synset.gloss for synset in synsets),
        "edges": np.array(sorted(edges), np.int32).reshape(-1, 3),
        "irregular": pack_strings(" ".join([form, *bases]) for form, bases in irregular.items()),
        **_term_tables(synsets, words.tolist(), Morphology(set(words.tolist()), irregular)),
    }


def _read_synsets(files: WordNetFiles) -> Iterator[_Synset]:
    for pos, name in FILE_NAMES.items():
        for line in files.lines(f"data.{name}"):
            head, _, gloss = line.partition("|")
            fields = head.split()
            end = 4 + 2 * int(fields[3], 16)
            lemmas = [lemma.lower().partition("(")[0] for lemma in fields[4:end:2]]
            pointers = [
                (_KIND[fields[at]], fields[at + 1] + fields[at + 2].replace("s", "a"))
                for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4)
                if fields[at] in _KIND
            ]
            yield _Synset(fields[0] + pos, pos, lemmas, pointers, gloss.strip())


def _synset_names(
    synsets: Sequence[_Synset], senses: Sequence[tuple[str, int, str, int, int]]
) -> Iterator[str]:
    """Names such as ``dog.n.01``: the first synonym with its sense number."""
    numbers = {(word[:-2], synset): number for word, synset, _, number, _ in senses}
    for index, synset in enumerate(synsets):
        yield f"{synset.lemmas[0]}.{synset.pos}.{numbers[synset.lemmas[0], index]:02d}"


def _term_tables(
    synsets: Sequence[_Synset], words: Sequence[str], morphology: Morphology
) -> dict[str, Array]:
    """Words and glosses as terms: stems that are no function words."""
    from spacy.lang.en.stop_words import STOP_WORDS

    stems = [morphology.stem(word[:-2]) for word in words]
    terms = {term: index for index, term in enumerate(sorted(set(stems)))}
    glosses = [_GLOSS_TOKEN.findall(synset.gloss.lower()) for synset in synsets]
    term_of = {";": BREAK}
    for form in {form for gloss in glosses for form in gloss} - STOP_WORDS:
        stem = morphology.stem(form)
        if len(form) > 1 and stem in terms and stem not in STOP_WORDS:
            term_of[form] = terms[stem]
    sequences = [[term_of[form] for form in gloss if form in term_of] for gloss in glosses]
    return {
        "terms": pack_strings(terms),
        "function_words": pack_strings(sorted(STOP_WORDS)),
        "word_terms": np.array([terms[stem] for stem in stems], np.int32),
        "gloss_terms": np.array([term for gloss in sequences for term in gloss], np.int32),
        "gloss_bounds": np.cumsum([0, *map(len, sequences)]),
    }
