"""The words that a model knows: their senses, and the forms in which they were targets."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property

from syntalex.annotation.context import Sentence
from syntalex.core.corpus import Corpus, split_word
from syntalex.core.errors import DataError, counted, examples, log
from syntalex.formats.naming import base_forms
from syntalex.formats.senses import SenseTable

# The suffixes of word names such as "art.n", by universal tag.
_SUFFIXES = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "aj", "ADV": "r"}
_LONGEST_ACRONYM = 3


@dataclass(frozen=True)
class Lexicon:
    """Counts from the training data.

    Attributes:
        senses: For each word, how often each sense was seen.
        forms: For each word, how often each form was the target.
        details: The user's own columns, for each sense or for each word, a tab and a sense.
    """

    senses: dict[str, dict[str, int]]
    forms: dict[str, dict[str, int]]
    details: dict[str, dict[str, str]] = field(default_factory=dict)

    @classmethod
    def of(cls, corpus: Corpus) -> Lexicon:
        senses, forms = {}, {}
        for word, positions in corpus.words.items():
            instances = corpus[positions]
            senses[str(word)] = dict(
                Counter(str(s) for i in instances for s in i.senses).most_common()
            )
            forms[str(word)] = dict(Counter(" ".join(i.target.split()) for i in instances))
        return cls(senses, forms)

    @cached_property
    def by_form(self) -> dict[str, list[str]]:
        """The words that each form was seen as, the likeliest first."""
        seen = sorted((-n, word, f) for word, forms in self.forms.items() for f, n in forms.items())
        words: dict[str, list[str]] = {}
        for _, word, form in seen:
            words.setdefault(form, []).append(word)
        # A word that was only ever seen opening a sentence.
        for _, word, form in seen:
            if form.lower() == split_word(word)[0] and form.istitle():
                words.setdefault(form.lower(), [word])
        return words

    @cached_property
    def by_lemma(self) -> dict[str, list[str]]:
        """The words by their names without any part of speech."""
        words: dict[str, list[str]] = {}
        for word in self.senses:
            words.setdefault(split_word(word)[0], []).append(word)
        return words

    @cached_property
    def lemmas(self) -> frozenset[str]:
        """The lemmas of the words that are named with a part of speech, such as ``art.n``."""
        return frozenset(lemma for lemma, words in self.by_lemma.items() if words != [lemma])

    @cached_property
    def _by_folded_form(self) -> dict[str, list[str]]:
        pairs = (*self.by_form.items(), *self.by_lemma.items())
        words: dict[str, dict[str, None]] = {}
        for form, its_words in pairs:
            words.setdefault(form.casefold(), {}).update(dict.fromkeys(its_words))
        return {form: list(its_words) for form, its_words in words.items()}

    @cached_property
    def detail_names(self) -> list[str]:
        return list(dict.fromkeys(name for columns in self.details.values() for name in columns))

    def details_of(self, sense: str, word: str) -> dict[str, str]:
        if not self.details:
            return {}
        return self.details.get(f"{self.own_name(word)}\t{sense}") or self.details.get(sense, {})

    def described(self, table: SenseTable) -> Lexicon:
        """A copy whose details are the rows of a table of senses."""
        details = {
            f"{self.own_name(word)}\t{sense}" if word else sense: columns
            for (word, sense), columns in table.items()
        }
        pairs = [(word, sense) for word, senses in self.senses.items() for sense in senses]
        lacking = [s for word, s in pairs if s not in details and f"{word}\t{s}" not in details]
        if pairs and len(lacking) == len(pairs):
            raise DataError(
                f"the table of senses has none of the model's ({examples(lacking)}); it has "
                f"{examples(' '.join(filter(None, key)) for key in table)}"
            )
        if lacking:
            log.warning(
                f"The table of senses lacks {counted(len(lacking), 'sense')}: {examples(lacking)}"
            )
        return replace(self, details=details)

    def own_name(self, word: str) -> str:
        """Our name for a word that other data calls ``line``, ``line.n`` or ``line-n``."""
        if word in self.senses:
            return word
        lemma, pos = split_word(word)
        # Short words in capitals, such as "US", are words of their own.
        folded = lemma if lemma.isupper() and len(lemma) <= _LONGEST_ACRONYM else lemma.lower()
        words = self.by_lemma.get(lemma) or self.by_lemma.get(folded, [])
        fitting = [w for w in words if not pos or split_word(w)[1] in (pos, None)]
        return fitting[0] if len(fitting) == 1 else word

    def seen_as(self, form: str) -> list[str]:
        """The words that had this very form. "Line" may be "line", but "US" is not "us"."""
        found = self.by_form.get(form)
        if found is None and form in (form.capitalize(), form.title()):
            found = self.by_form.get(form.lower())
        return found or []

    def resembling(self, form: str) -> list[str]:
        """The words that a form which the user marked may be: also in another letter case."""
        form = " ".join(form.split())
        return self.seen_as(form) or self._by_folded_form.get(form.casefold(), [])

    def knows(self, form: str) -> bool:
        return bool(self.resembling(form) or self.inflected_from(form))

    def inflected_from(self, form: str) -> list[str]:
        """The words that an unseen form may be a regular inflection of."""
        return next(filter(None, map(self.resembling, base_forms(form))), [])

    def choose(self, candidates: list[str], sentence: Sentence) -> str | None:
        """The first candidate, else the word for the lemma, with the target's part of speech."""
        suffixes = _SUFFIXES.get(sentence.pos[sentence.target], "")
        lemma = "_".join(sentence.lemmas[sentence.start : sentence.end])
        # The pipeline's lemmas are in lower case, and German nouns are not.
        names = dict.fromkeys((lemma, lemma.capitalize()))
        inflected = [w for name in names for w in self.by_lemma.get(name, ()) if w != name]
        for word in (*candidates, *inflected):
            # Senseval-1 ends in -p the words that may have any part of speech.
            if (pos := split_word(word)[1]) in (None, "p") or pos in suffixes:
                return word
        return None
