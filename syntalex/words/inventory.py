"""The inventory: the words, their forms, and their senses with what is known of each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from syntalex.core.corpus import Corpus
from syntalex.core.errors import DataError, counted, examples, log
from syntalex.words.finding import WordFinder
from syntalex.words.names import Names, Word
from syntalex.words.spelling import tidy

#: Each sense's columns, by its word (or nothing, for any word) and its name.
SenseTable = dict[tuple[str, str], dict[str, str]]
#: The column of a table of senses that lists a word's other spellings.
FORMS = "forms"


def listed_forms(columns: Mapping[str, str]) -> list[str]:
    return [form for form in map(tidy, columns.get(FORMS, "").split("|")) if form]


@dataclass(frozen=True)
class Inventory:
    """What a model knows of its words.

    Attributes:
        senses: For each word, how often each sense was seen.
        forms: For each word, how often each form was the target.
        details: The user's own columns, for each sense or for each word, a tab and a sense.
        spellings: For each word, the other spellings that the user listed.
    """

    senses: dict[str, dict[str, int]]
    forms: dict[str, dict[str, int]]
    details: dict[str, dict[str, str]] = field(default_factory=dict)
    spellings: dict[str, list[str]] = field(default_factory=dict)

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

    @cached_property
    def names(self) -> Names:
        return Names(self.senses)

    def word(self, name: str) -> Word:
        return Word.named(name, self.forms.get(name, ()))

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

    def described(self, table: SenseTable) -> Inventory:
        """A copy whose details and spellings are those of a table of senses."""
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
                if forms := listed_forms(columns):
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
