"""Adding or retraining some of a model's words, without the others' data."""

from collections.abc import Collection, Iterable
from dataclasses import fields, replace
from typing import Any

from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import ConfigError, DataError, counted, examples, log
from syntalex.features.data import Data
from syntalex.formats.glossary import read_senses
from syntalex.formats.reading import as_corpus
from syntalex.formats.texts import UnlabelledTexts
from syntalex.models.extra_examples import extra_examples
from syntalex.models.model import Model
from syntalex.models.training import inventory_for, labelled
from syntalex.systems.all_words import AllWords
from syntalex.systems.base import PerWord, State
from syntalex.systems.wordnet_senses import require_wordnet_senses
from syntalex.words.glossary import FORMS, SenseTable, WordNetSenses
from syntalex.words.inventory import Inventory
from syntalex.words.joining import with_joined_labels
from syntalex.words.names import Word


def updated(
    model: Model, given: Iterable[Instance], senses: Any, unlabelled: Any
) -> tuple[State, Inventory]:
    nodes, old = list(model.system.nodes()), model.lexicon
    if any(isinstance(n, AllWords) for n in nodes) or not any(n.supervised for n in nodes):
        raise ConfigError("this model has no classifier for each word to update; train it anew")
    table = {} if senses is None else read_senses(senses)
    if isinstance(table, WordNetSenses) and not old.is_wordnet:
        raise ConfigError("a model cannot take WordNet for its glossary later; train it anew")
    corpus = as_corpus(given, table or None)
    corpus = labelled(corpus) if corpus else corpus
    # "bank.v" is answered by a model's "bank", but it must not replace that.
    corpus = Corpus(
        typed if Word.named(typed.word).pos and not old.word(own.word).pos else own
        for typed, own in zip(corpus, model.finder.renamed(corpus), strict=True)
    )
    corpus = Corpus(with_joined_labels(corpus, old.senses))
    model.annotator.check_language(corpus)
    if model.answers_any_word:
        require_wordnet_senses(corpus, model.annotator.language, "this model")
    table = _glossary(old, corpus, table)
    if not corpus and not table:
        raise DataError(
            "there is nothing new to learn from; give labels, or a glossary's new words"
        )
    texts, has_table = UnlabelledTexts.of(unlabelled), bool(table) and not old.is_wordnet
    new = inventory_for(corpus, [model.system], table if has_table else None, texts)
    new = replace(new, is_wordnet=old.is_wordnet)
    extra = [
        i for i in extra_examples(new, model.system, texts, model.annotator) if i.word in new.senses
    ]
    data = Data(corpus, new, model.annotator, model.seed, model.system.feature_sets, extra)
    for verb, is_old in (("Adding", False), ("Replacing", True)):
        if words := [word for word in new.senses if (word in old.senses) == is_old]:
            log.info(f"{verb} {counted(len(words), 'word')}: {examples(words, 8)}")
    if fewer := [w for w in new.senses if _size(new, w) < _size(old, w)]:
        log.warning(
            f"There are now fewer examples than before of {examples(fewer)}. An update replaces a "
            "word, so give all of its examples"
        )
    return _merged(model.state, model.system.fit(data), new.senses), _joined(old, new)


def _size(inventory: Inventory, word: str) -> int:
    return sum(inventory.forms.get(word, {}).values())


def _glossary(old: Inventory, corpus: Corpus, given: SenseTable) -> SenseTable:
    """The rows of the words to train. A word that has labels is never retrained without any."""
    table, kept = SenseTable(), []
    for (name, sense), columns in given.items():
        word = name if name in corpus.words else old.names.own(name)
        if not name or word in corpus.words or not _size(old, word):
            table[word, sense] = columns
        else:
            kept.append(word)
    if kept:
        words = dict.fromkeys(kept)
        log.info(
            f"Kept as they were the glossary's words that have no new labels: {examples(words)}"
        )
    earlier = SenseTable()
    for word in dict.fromkeys([*corpus.words, *(word for word, _ in table)]):
        forms = {FORMS: "|".join(old.spellings[word])} if word in old.spellings else {}
        earlier |= {
            (word, s): old.details_of(s, word) | forms for s in old.definitions.get(word, ())
        }
    return earlier | table


def _merged(old: Any, new: Any, words: Collection[str]) -> Any:
    """The old state with the words' new records. What all words share stays as it was."""
    if isinstance(old, PerWord):
        return PerWord({word: old[word] for word in old if word not in words} | dict(new))
    if isinstance(old, dict):
        return {key: _merged(value, new.get(key, value), words) for key, value in old.items()}
    if isinstance(old, list) and any(isinstance(item, dict) for item in old):
        return [_merged(*pair, words) for pair in zip(old, new, strict=True)]
    return old


def _joined(old: Inventory, new: Inventory) -> Inventory:
    tables = (f.name for f in fields(old) if isinstance(getattr(old, f.name), dict))
    return replace(old, **{name: getattr(old, name) | getattr(new, name) for name in tables})
