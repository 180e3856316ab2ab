"""WordNet 3.0 as arrays that open in a fraction of a second."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from xxhash import xxh3_64_hexdigest

from syntalex.core.arrays import Array, counts, members, unpack_strings
from syntalex.core.errors import log
from syntalex.core.files import atomic_write
from syntalex.resources.downloads import downloads_folder
from syntalex.resources.nltk_data import stored_corpus
from syntalex.resources.wordnet_files import WordNetFiles
from syntalex.wordnet.tables import RELATIONS, build_tables
from syntalex.words.inflection import Morphology
from syntalex.words.names import Word, pos_of_tag, word_of_key, wordnet_spelling

_TABLES_FILE = "wordnet-3.0-tables-4.npz"
_MOST_REMEMBERED = 2**17
_COUNT_WEIGHT, _NUMBER_WEIGHT, _UNSEEN_COUNT = 0.7, 0.3, 0.5
_INFLECTED = {"NNS", "VBD", "VBG", "VBN", "VBZ", "JJR", "JJS"}
# Tagged as plurals, but seldom those of "specie", "physic", "mean" and so on.
_NO_PLURALS = {"species", "physics", "optics", "means", "pants"}


class WordNet:
    """Words (``art.n``), senses (``art%1:06:00::``), synsets and terms, each by number.

    A term is a stem without a part of speech. No number says anything about frequency.
    """

    def __init__(self, tables: Mapping[str, Array]) -> None:
        self._tables = tables
        self.sense_bounds = tables["sense_bounds"]
        self.sense_synsets = tables["sense_synsets"].astype(np.intp)
        #: How often SemCor has each sense, which no method here may read.
        self.sense_counts = tables["sense_counts"]
        self.word_terms = tables["word_terms"]
        self.gloss_bounds = tables["gloss_bounds"]
        self.gloss_terms = tables["gloss_terms"]
        self.synset_count = len(self.gloss_bounds) - 1
        self._relations: dict[tuple[str, ...], csr_array] = {}
        #: `find_word` for a form and its Penn or universal tag.
        self.find_tagged = lru_cache(_MOST_REMEMBERED)(self._find_tagged)
        self.details = lru_cache(_MOST_REMEMBERED)(self._details)
        self._starts: dict[str, Array] = {}

    @cached_property
    def words(self) -> list[str]:
        return unpack_strings(self._tables["words"])

    @cached_property
    def word_numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def keys(self) -> list[str]:
        return unpack_strings(self._tables["sense_keys"])

    @cached_property
    def glosses(self) -> list[str]:
        return unpack_strings(self._tables["glosses"])

    @cached_property
    def synonyms(self) -> list[str]:
        """Each synset's lemmas in one string."""
        return unpack_strings(self._tables["synonyms"])

    @cached_property
    def terms(self) -> dict[str, int]:
        return {term: number for number, term in enumerate(unpack_strings(self._tables["terms"]))}

    @cached_property
    def function_words(self) -> frozenset[str]:
        return frozenset(unpack_strings(self._tables["function_words"]))

    @cached_property
    def is_content_word(self) -> Array:
        """For each word. The noun *name* is one, though the verb is on the stop list."""
        common = [f"{lemma}.{pos}" for lemma in self.function_words for pos in "var"]
        content = np.ones(len(self.words), bool)
        content[[self.word_numbers[word] for word in common if word in self.word_numbers]] = False
        return content

    @cached_property
    def morphology(self) -> Morphology:
        lines = map(str.split, unpack_strings(self._tables["irregular"]))
        return Morphology(self.word_numbers, {form: bases for form, *bases in lines})

    @cached_property
    def sense_words(self) -> Array:
        return np.repeat(np.arange(len(self.word_terms)), np.diff(self.sense_bounds))

    @cached_property
    def numbering(self) -> str:
        """A fingerprint, for a model that keeps senses and synsets by number."""
        return xxh3_64_hexdigest(self.sense_synsets.astype("<i4").tobytes())

    def frequency_order(self) -> Array:
        """Each sense's number, from 1. It comes from SemCor, so no method here may read it."""
        return self._tables["sense_numbers"]

    def log_frequencies(self, senses: Array, seen: Array | None = None) -> Array:
        """Prior log odds, from the senses' numbers and from how often SemCor, or `seen`, has them.

        Like the order, they are not for the methods here.
        """
        seen = self.sense_counts[senses] if seen is None else seen
        numbers = self.frequency_order()[senses].astype(float)
        return np.asarray(count_odds(seen) - _NUMBER_WEIGHT * np.log(numbers))

    def definition(self, synset: int) -> str:
        return f"{self.synonyms[synset]}: {self.glosses[synset]}"

    def relation(self, *names: str) -> csr_array:
        """Which synset (row) has one of the relations to which (column); all, if none is named."""
        if names not in self._relations:
            edges = self._tables["edges"]
            kinds = [list(RELATIONS).index(name) for name in names or RELATIONS]
            sources, targets, _ = edges[np.isin(edges[:, 2], kinds)].T
            self._relations[names] = counts(sources, targets, (self.synset_count,) * 2).sign()
        return self._relations[names]

    def senses_of(self, words: Array) -> tuple[Array, Array]:
        """Every sense of the words, as ``(position in words, sense)``. -1 has none."""
        known = np.flatnonzero(words >= 0)
        owners, senses = members(self.sense_bounds, words[known])
        return known[owners], senses

    def find_word(self, form: str, pos: str, tag: str = "") -> int:
        """The word that a lemma or an inflected form belongs to, or -1.

        A Penn `tag` of inflection tells the past of *see* from the verb *saw*.
        """
        form = wordnet_spelling(form)
        inflected = tag in _INFLECTED and not (pos == "n" and form in _NO_PLURALS)
        if not inflected and (number := self.word_numbers.get(f"{form}.{pos}")) is not None:
            return number
        for spelling in dict.fromkeys((form, form.replace("-", "_"), form.replace("_", "-"))):
            bases = list(self.morphology.bases(spelling, pos, inflected))
            for lemma in [*bases, spelling] if inflected else [spelling, *bases]:
                if (number := self.word_numbers.get(f"{lemma}.{pos}")) is not None:
                    return number
        return -1

    def _find_tagged(self, form: str, tag: str) -> int:
        pos = pos_of_tag(tag)
        return self.find_word(form, pos, tag) if pos else -1

    def find_named(self, name: str) -> int:
        """The word called ``art.n`` or ``art-n``, or -1."""
        _, lemma, pos = Word.named(name, None)
        return self.find_word(lemma, pos) if pos else -1

    def find_sense(self, key: str) -> int:
        """The sense that has this key, or -1."""
        word = self.word_numbers.get(word_of_key(key))
        senses = range(0) if word is None else range(*self.sense_bounds[word : word + 2])
        return next((sense for sense in senses if self.keys[sense] == key), -1)

    def _details(self, key: str) -> dict[str, str]:
        """The `synset` and `gloss` of a sense key; nothing if WordNet 3.0 has no such key."""
        # A report asks for a few hundred, and unpacking all the strings would take 80 MB.
        words = range(len(self.sense_bounds) - 1)
        word = bisect_left(words, word_of_key(key), key=partial(self._string, "words"))
        senses = range(*self.sense_bounds[word : word + 2]) if word in words else ()
        for sense in senses:
            if self._string("sense_keys", sense) == key:
                synset = self.sense_synsets[sense]
                name, gloss = (self._string(t, synset) for t in ("synset_names", "glosses"))
                return {"synset": name, "gloss": gloss}
        return {}

    def _string(self, table: str, number: int) -> str:
        if table not in self._starts:
            self._starts[table] = np.append(0, np.flatnonzero(self._tables[table] == 0) + 1)
        start, end = self._starts[table][number : number + 2].tolist()
        return self._tables[table][start : end - 1].tobytes().decode()


def count_odds(seen: Array) -> Array:
    """What the number of times that a sense was seen adds to its log odds."""
    return np.asarray(_COUNT_WEIGHT * np.log(seen + _UNSEEN_COUNT))


def has_wordnet() -> bool:
    """Whether `load_wordnet` can do without a download."""
    return (downloads_folder() / _TABLES_FILE).exists() or stored_corpus("wordnet") is not None


def load_wordnet() -> WordNet:
    """NLTK's WordNet 3.0. Its tables are built on first use and kept with the downloads."""
    return _load(downloads_folder())


@cache
def _load(folder: Path) -> WordNet:
    path = folder / _TABLES_FILE
    try:
        with np.load(path) as saved:
            return WordNet(dict(saved))
    except Exception:  # A damaged zip file raises errors of many classes.
        log.info(f"Indexing WordNet, once, into {path}")
    tables = build_tables(WordNetFiles())
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(path, "wb") as stream:
            np.savez(stream, allow_pickle=False, **tables)
    except OSError as error:
        log.warning(
            f"Could not keep WordNet's index ({error.strerror}), so the next run builds it "
            "again; point SYNTALEX_DOWNLOADS at a folder that you can write to"
        )
    return WordNet(tables)
