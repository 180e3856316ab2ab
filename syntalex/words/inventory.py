"""The inventory: the words, their forms, and their senses with what is known of each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from syntalex.core.answers import NO_SENSE
from syntalex.core.corpus import Corpus
from syntalex.core.errors import DataError, counted, examples, log
from syntalex.words.expansions import is_abbreviation
from syntalex.words.finding import WordFinder
from syntalex.words.glossary import FORMS, SenseTable, WordNetSenses, defines, definition_of, listed
from syntalex.words.joining import joined_terms
from syntalex.words.names import Names, Word
from syntalex.words.spelling import tidy
from syntalex.words.usage import Usage


@dataclass(frozen=True)
class Inventory:
    """What a model knows of its words.

    Attributes:
        senses: For each word, how often each sense was seen.
        forms: For each word, how often each form was the target.
        details: The user's own columns, for each sense or for each word, a tab and a sense.
        spellings: For each word, the other spellings that the user listed.
        definitions: For each word of a glossary, its senses in their order, each with its text.
        usage: For each word that has examples, how it stood in them.
        is_wordnet: Whether WordNet is the glossary, for these words and all others.
    """

    senses: dict[str, dict[str, int]]
    forms: dict[str, dict[str, int]]
    details: dict[str, dict[str, str]] = field(default_factory=dict)
    spellings: dict[str, list[str]] = field(default_factory=dict)
    definitions: dict[str, dict[str, str]] = field(default_factory=dict)
    usage: dict[str, Usage] = field(default_factory=dict)
    is_wordnet: bool = False

    def __str__(self) -> str:
        defined = sum(bool(text) for texts in self.definitions.values() for text in texts.values())
        sources = [counted(self.examples, "example")] * bool(self.examples)
        sources += (
            ["WordNet"] if self.is_wordnet else [counted(defined, "definition")] * bool(defined)
        )
        words = "any English word" if self.is_wordnet else counted(len(self.senses), "word")
        return f"{words}, from {' and '.join(sources) or 'no example'}"

    @classmethod
    def of(cls, corpus: Corpus) -> Inventory:
        senses, forms, usage = {}, {}, {}
        for word, positions in corpus.words.items():
            instances, counts = corpus[positions], corpus.sense_counts(word)
            senses[str(word)] = {str(sense): count for sense, count in counts.most_common()}
            forms[str(word)] = dict(Counter(" ".join(i.target.split()) for i in instances))
            usage[str(word)] = Usage.of(instances)
        return cls(senses, forms, usage=usage)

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

    def meanings(self, word: str) -> dict[str, str]:
        """Each sense's definition, or failing that its name."""
        lemma, defined = self.word(word).lemma, self.definitions.get(word, {})
        return {
            sense: defined.get(sense) or definition_of(lemma, sense, self.details_of(sense, word))
            for sense in self.senses.get(word, ())
        }

    @cached_property
    def is_abbreviation(self) -> Callable[[str], bool]:
        def decide(name: str) -> bool:
            word = self.word(name)
            return is_abbreviation(word.lemma, {} if word.pos else self.meanings(name))

        return cache(decide)

    def prior(self, word: str) -> dict[str, float]:
        """Each sense's share, as if a defined sense had one more example. The first wins a tie."""
        ranks = {sense: rank for rank, sense in enumerate(self.definitions.get(word, ()))}
        counts = {
            sense: count + (1 - 1e-7 * ranks.get(sense, len(ranks)) if ranks else 0)
            for sense, count in self.senses[word].items()
        }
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
        if isinstance(table, WordNetSenses):
            return replace(self, is_wordnet=True)
        if self.examples and not defines(table):
            return self.described(table)
        terms = joined_terms(Counter(w for w, _ in table if w and not self.names.matching(w)))
        table = {(terms.get(word, word), sense): row for (word, sense), row in table.items()}
        senses = {word: dict(counts) for word, counts in self.senses.items()}
        definitions: dict[str, dict[str, str]] = {}
        spelled: dict[str, dict[str, str]] = {}
        for word, counts in senses.items():
            for sense in counts:
                spelled.setdefault(tidy(sense).casefold(), {})[word] = sense
        wordless: list[str] = []
        typed = {(word, tidy(sense)) for word, sense in table}
        for (name, sense), columns in table.items():
            labelled = spelled.get(tidy(sense).casefold(), {})
            if name:
                words = self.names.matching(name) or [tidy(name)]
            elif not (words := [*(labelled if len(self.senses) > 1 else self.senses)]):
                if not self.senses:
                    raise DataError("a glossary needs a column called word, or --word")
                wordless.append(sense)
            for word in words if sense else ():
                own = labelled.get(word, sense)
                own = sense if (name, tidy(own)) in typed and tidy(own) != tidy(sense) else own
                senses.setdefault(word, {}).setdefault(own, 0)
                lemma = Word.named(word).lemma
                definitions.setdefault(word, {})[own] = definition_of(lemma, sense, columns)
        if wordless:
            count = counted(len(wordless), "sense")
            log.warning(f"Left out {count} with no word and no example: {examples(wordless)}")
        if not self.examples and not any(any(texts.values()) for texts in definitions.values()):
            log.warning(
                "No sense has a definition; name their column with --columns definition=NAME"
            )
        forms = {word: self.forms.get(word, {}) for word in senses}
        return Inventory(senses, forms, definitions=definitions, usage=self.usage).described(table)

    def described(self, table: SenseTable, quietly: bool = False) -> Inventory:
        """A copy whose details and spellings are those of a table of senses."""
        if isinstance(table, WordNetSenses):
            return self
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
        pairs = [
            (word, sense)
            for word, senses in self.senses.items()
            for sense in senses
            if sense != NO_SENSE
        ]
        lacking = [s for word, s in pairs if s not in details and f"{word}\t{s}" not in details]
        if pairs and len(lacking) == len(pairs) and spellings == self.spellings:
            raise DataError(
                f"the table of senses has none of the model's ({examples(lacking)}); it has "
                f"{examples(' '.join(filter(None, key)) for key in table)}"
            )
        if lacking and not quietly and any(sense for _, sense in table):
            log.warning(
                f"The table of senses lacks {counted(len(lacking), 'sense')}: {examples(lacking)}"
            )
        return replace(self, details=details, spellings=spellings)
