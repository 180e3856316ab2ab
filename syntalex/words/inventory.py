"""The inventory: the words, their forms, and their senses with what is known of each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from syntalex.core.corpus import Corpus
from syntalex.core.errors import DataError, counted, examples, log
from syntalex.words.finding import WordFinder
from syntalex.words.glossary import FORMS, SenseTable, WordNetSenses, defines, definition_of, listed
from syntalex.words.joining import joined_terms
from syntalex.words.names import Names, Word
from syntalex.words.spelling import tidy


@dataclass(frozen=True)
class Inventory:
    """What a model knows of its words.

    Attributes:
        senses: For each word, how often each sense was seen.
        forms: For each word, how often each form was the target.
        details: The user's own columns, for each sense or for each word, a tab and a sense.
        spellings: For each word, the other spellings that the user listed.
        definitions: For each word of a glossary, its senses in their order, each with its text.
        is_wordnet: Whether WordNet is the glossary, for these words and all others.
    """

    senses: dict[str, dict[str, int]]
    forms: dict[str, dict[str, int]]
    details: dict[str, dict[str, str]] = field(default_factory=dict)
    spellings: dict[str, list[str]] = field(default_factory=dict)
    definitions: dict[str, dict[str, str]] = field(default_factory=dict)
    is_wordnet: bool = False

    def __str__(self) -> str:
        defined = sum(map(len, self.definitions.values()))
        sources = [counted(self.examples, "example")] * bool(self.examples)
        sources += (
            ["WordNet"] if self.is_wordnet else [counted(defined, "definition")] * bool(defined)
        )
        words = "any English word" if self.is_wordnet else counted(len(self.senses), "word")
        return f"{words}, from {' and '.join(sources) or 'no example'}"

    @classmethod
    def of(cls, corpus: Corpus) -> Inventory:
        senses, forms = {}, {}
        for word, positions in corpus.words.items():
            instances, counts = corpus[positions], corpus.sense_counts(word)
            senses[str(word)] = {str(sense): count for sense, count in counts.most_common()}
            forms[str(word)] = dict(Counter(" ".join(i.target.split()) for i in instances))
        return cls(senses, forms)

    @property
    def examples(self) -> int:
        return sum(sum(forms.values()) for forms in self.forms.values())

    @property
    def has_glossary(self) -> bool:
        return self.is_wordnet or bool(self.definitions)

    @cached_property
    def names(self) -> Names:
        return Names(self.senses)

    def word(self, name: str) -> Word:
        return Word.named(name, self.forms.get(name, ()))

    def prior(self, word: str) -> dict[str, float]:
        """Each sense's share, as if a defined sense had one more example."""
        counts = {s: n + (word in self.definitions) for s, n in self.senses[word].items()}
        return {sense: count / sum(counts.values()) for sense, count in counts.items()}

    def finder(
        self, language: str, irregular: Callable[[], Mapping[str, Sequence[str]]]
    ) -> WordFinder:
        finder = WordFinder(language, irregular)
        for name, seen in self.forms.items():
            finder.add(self.word(name), seen, self.spellings.get(name, ()))
        return finder

    @cached_property
    def detail_names(self) -> list[str]:
        return list(dict.fromkeys(name for columns in self.details.values() for name in columns))

    def details_of(self, sense: str, word: str) -> dict[str, str]:
        if not self.details:
            return {}
        return self.details.get(f"{self.names.own(word)}\t{sense}") or self.details.get(sense, {})

    def defined(self, table: SenseTable) -> Inventory:
        """A copy that also has a glossary's words and senses, as training needs them.

        A table with no definitions only describes, unless its senses' names are all that there is.
        """
        if isinstance(table, WordNetSenses) or (self.examples and not defines(table)):
            return self.described(table)
        terms = joined_terms(Counter(w for w, _ in table if w and not self.names.matching(w)))
        table = {(terms.get(word, word), sense): row for (word, sense), row in table.items()}
        senses = {word: dict(counts) for word, counts in self.senses.items()}
        definitions: dict[str, dict[str, str]] = {}
        spelled: dict[str, dict[str, str]] = {}
        for word, counts in senses.items():
            for sense in counts:
                spelled.setdefault(tidy(sense).casefold(), {})[word] = sense
        typed = {(word, tidy(sense)) for word, sense in table}
        for (name, sense), columns in table.items():
            labelled = spelled.get(tidy(sense).casefold(), {})
            if not name and not senses:
                raise DataError("a glossary needs a column called word, or --word")
            if name and not self.names.matching(name):
                words = [tidy(name)]
            else:
                words = (
                    self.names.matching(name)
                    if name
                    else [*(labelled if len(senses) > 1 else senses)]
                )
            for word in words if sense else ():
                own = labelled.get(word, sense)
                own = sense if (name, tidy(own)) in typed and tidy(own) != tidy(sense) else own
                senses.setdefault(word, {}).setdefault(own, 0)
                lemma = Word.named(word).lemma
                definitions.setdefault(word, {})[own] = definition_of(lemma, sense, columns)
        forms = {word: self.forms.get(word, {}) for word in senses}
        return Inventory(senses, forms, definitions=definitions).described(table)

    def described(self, table: SenseTable) -> Inventory:
        """A copy whose details and spellings are those of a table of senses."""
        if isinstance(table, WordNetSenses):
            return replace(self, is_wordnet=True)
        ours = {(w, tidy(s).casefold()): s for w, senses in self.senses.items() for s in senses}
        having: dict[str, list[str]] = {}
        for word, folded in ours:
            having.setdefault(folded, []).append(word)
        details: dict[str, dict[str, str]] = {}
        spellings = {word: list(forms) for word, forms in self.spellings.items()}
        for (name, sense), columns in table.items():
            own = {column: text for column, text in columns.items() if column != FORMS}
            folded = tidy(sense).casefold()
            details[f"{self.names.own(name)}\t{sense}" if name else sense] = own
            for word in self.names.matching(name) if name else having.get(folded, ()):
                spelled = sense if sense in self.senses[word] else ours.get((word, folded), sense)
                if name or spelled != sense:
                    details.setdefault(f"{word}\t{spelled}", own)
                if forms := list(listed(columns, FORMS)):
                    spellings[word] = list(dict.fromkeys([*spellings.get(word, ()), *forms]))
        pairs = [(word, sense) for word, senses in self.senses.items() for sense in senses]
        lacking = [s for word, s in pairs if s not in details and f"{word}\t{s}" not in details]
        if pairs and len(lacking) == len(pairs) and spellings == self.spellings:
            raise DataError(
                f"the table of senses has none of the model's ({examples(lacking)}); it has "
                f"{examples(' '.join(filter(None, key)) for key in table)}"
            )
        if lacking and any(sense for _, sense in table):
            log.warning(
                f"The table of senses lacks {counted(len(lacking), 'sense')}: {examples(lacking)}"
            )
        return replace(self, details=details, spellings=spellings)
