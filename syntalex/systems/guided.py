"""The node that learns from a glossary and unlabelled text as well as from labels."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from syntalex.core.answers import USUAL_UNKNOWN, Answers
from syntalex.core.arrays import Array, pack_strings, row_softmax, unpack_strings
from syntalex.core.corpus import Corpus
from syntalex.core.errors import ConfigError
from syntalex.core.parallel import one_thread
from syntalex.core.progress import progress
from syntalex.features.contextual import Contextual
from syntalex.features.data import Data
from syntalex.features.encoding import Matrix, Record, encode, fit_encoding
from syntalex.features.passage import Passage
from syntalex.systems.adapting import KEPT, adapted
from syntalex.systems.base import SYSTEMS, PerWord, State, System
from syntalex.systems.evidence import ORDER, WORDING, Entry, Matcher, entry_of
from syntalex.systems.familiarity import fit_familiarity, unknown, watched
from syntalex.systems.learn import Judged, Learn, gold_matrix
from syntalex.systems.learners.ridge import Ridge

# Least squares corrects probabilities best from a few labels, and log odds from many.
_PROBABILITY_WEIGHT, _ODDS_WEIGHT = 3.0, 0.4
# A definition that matches all of a word's text well is partly just easy to match.
_EASE_DISCOUNT, _EASE_PULL = 0.3, 10
_FEWEST_TO_ADAPT, _MOST_LABELS_TO_ADAPT = 2, 300
# No word sets the trust alone.
_MOST_LABELS_FOR_TRUST = 200


@SYSTEMS.register("guided")
@dataclass(frozen=True, kw_only=True)
class Guided(Learn):
    """`learn` with ``ridge``, for which a glossary gives each sense its starting odds.

    The labels teach what those get wrong, and unlabelled text smooths the result over like
    contexts. A word that has labels alone is learned as `learn` does it; any other's record has
    the `trust` in each kind of the definitions' evidence.

    Attributes:
        any_word: Whether WordNet is the glossary, so that every word has senses.
    """

    reads_definitions = True

    learner: Ridge
    any_word: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.learner, Ridge):
            raise ConfigError("a system of kind 'guided' needs the learner ridge")

    @property
    def answers_any_word(self) -> bool:  # type: ignore[override]
        return self.any_word

    def fetch_encoders(self, language: str) -> None:
        super().fetch_encoders(language)
        features = [f.settled(Corpus([]), language) for f in self.features]
        for reader in Matcher(features).readers.values():
            reader.settled(Corpus([]), language)

    def fit(self, data: Data) -> State:
        everything, matcher = data.with_extra(), Matcher(self.features)
        entries = _entries(data, everything)
        plain = [row for row, instance in enumerate(data.corpus) if instance.word not in entries]
        records = dict(super().fit(data.subset(plain) if entries else data)["words"])
        seen = {word: entry for word, entry in entries.items() if word in everything.corpus.words}
        everything.prepare(self.features, seen)
        matcher.prepare(seen, everything)
        with one_thread(), progress("Learning", len(seen)) as advance:
            evidence = {w: matcher.evidence(entry, everything, w) for w, entry in seen.items()}
            # The extra examples are left out, as they do not come in the senses' own shares.
            golds = (
                (word, gold_matrix(data.corpus, word, entry.senses)[:_MOST_LABELS_FOR_TRUST])
                for word, entry in seen.items()
                if word in data.corpus.words
            )
            trust = matcher.trust((evidence[w][:, : len(gold)], gold) for w, gold in golds)
            for word, entry in entries.items():
                records[word] = {"senses": pack_strings(entry.senses), "trust": trust}
            for word, entry in seen.items():
                learned = self._fit_word(entry, evidence[word], trust, everything, word)
                records[word] = {**records[word], **learned}
                advance(1)
        return {"words": PerWord(records)}

    def _fit_word(
        self, entry: Entry, evidence: Array, trust: Array, data: Data, word: str
    ) -> Record:
        gold = gold_matrix(data.corpus, word, entry.senses)
        rows = np.flatnonzero(gold.any(axis=1))
        adapts = _adapts(gold)
        if not (adapts or len(rows)):
            return {}
        blocks = data.blocks(self.features, word)
        if not adapts:
            blocks, gold, evidence = [b[rows] for b in blocks], gold[rows], evidence[:, rows]
            rows = np.arange(len(rows))
        record = fit_encoding(self.features, blocks, data.annotator.language)
        if len(rows):
            examples = {number: blocks[number][rows] for number in watched(self.features)}
            record |= fit_familiarity(self.features, examples, gold[rows])
        x = encode(self.features, record, blocks, scaled=True)
        return {**record, **self.weighed(entry, x, evidence, trust, gold)}

    def weighed(
        self, entry: Entry, x: Matrix, evidence: Array, trust: Array, gold: Array
    ) -> Record:
        """What `pushes_on` needs, learned from a word's rows. An unlabelled one has no gold."""
        rows, record = np.flatnonzero(gold.any(axis=1)), {"trust": trust}
        if adapts := _adapts(gold):
            ease = trust[:ORDER] @ evidence[:ORDER].sum(axis=1) / (len(gold) + _EASE_PULL)
            record["offsets"] = (-_EASE_DISCOUNT * ease).astype(np.float32)
        start = _start(np.tensordot(trust, evidence, 1) + record.get("offsets", 0))
        weights, bias = np.zeros((x.width, gold.shape[1]), np.float32), np.zeros(gold.shape[1])
        if len(rows):
            wanted = self.learner.sharpness * self.learner.targets(gold[rows]) - start[rows]
            duals = self._learner_for(entry, len(rows)).solve(x[rows], wanted)
            weights, bias = x[rows].transposed_dot(duals), duals.sum(axis=0)
        if adapts:
            odds = start + x.dot(weights) + bias
            more, shift = adapted(self.learner, x, odds, gold, entry.is_abbreviation)
            weights, bias = KEPT * weights + more, KEPT * bias + shift
        return {**record, **self.learner.record(weights, bias, sharpness=1)}

    def _learner_for(self, entry: Entry, labels: int) -> Ridge:
        """A label or two must not pull every context their way, as they may for an abbreviation."""
        if entry.is_abbreviation or not any(entry.definitions):
            return self.learner
        squared_length = sum(feature.weight**2 for feature in self.features)
        return replace(self.learner, alpha=self.learner.alpha + squared_length / labels)

    def answer(self, state: State, data: Data) -> Answers:
        if not self.any_word:
            return super().answer(state, data)
        from syntalex.wordnet.targets import under_wordnet_names

        data = under_wordnet_names(data, state["words"])
        return self._answers({w: self.record_of(state, w) or {} for w in data.corpus.words}, data)

    def record_of(self, state: State, word: str) -> Record | None:
        if word in state["words"] or not self.any_word:
            return super().record_of(state, word)
        return {"senses": pack_strings([]), "trust": np.ones(Matcher(self.features).kinds)}

    def _judged(self, records: Mapping[str, Record], data: Data) -> Iterator[Judged]:
        guided = {word: record for word, record in records.items() if "trust" in record}
        yield from super()._judged({w: r for w, r in records.items() if w not in guided}, data)
        entries = {w: entry_of(w, unpack_strings(r["senses"]), data) for w, r in guided.items()}
        if self.any_word:
            # Half of the words in a text have one sense, and need no encoder.
            sure = [
                w for w, e in entries.items() if len(e.senses) < 2 and "weights" not in guided[w]
            ]
            for word in sure:
                table = np.ones((len(data.corpus.words[word]), 1))
                if senses := entries.pop(word).senses:
                    yield word, senses, table, np.full(len(table), USUAL_UNKNOWN)
        data.prepare(self.features, [word for word in entries if "weights" in guided[word]])
        matcher = Matcher(self.features)
        matcher.prepare(entries, data)
        for word, entry in entries.items():
            record, evidence = guided[word], matcher.evidence(entry, data, word)
            table = row_softmax(np.sum(self._pushes(record, evidence, data, word), axis=0).round(5))
            match = evidence[:WORDING].sum(axis=0).max(axis=1) if any(entry.definitions) else None
            signals = self._signals(record, table, data, word)
            yield word, entry.senses, table, unknown(record, table, signals, match)

    def pushes(self, record: Record, data: Data, word: str) -> dict[str, Array]:
        """What the definitions, and all that was learned, each add to a word's log odds."""
        matcher = Matcher(self.features)
        entry = entry_of(word, unpack_strings(record["senses"]), data)
        matcher.prepare({word: entry}, data)
        pushes = self._pushes(record, matcher.evidence(entry, data, word), data, word)
        taught = ["labels"] * ("examples" in record) + ["unlabelled text"] * ("offsets" in record)
        return dict(zip(["definitions", " and ".join(taught)], pushes, strict=False))

    def _pushes(self, record: Record, evidence: Array, data: Data, word: str) -> list[Array]:
        x = self.matrix(record, data, word) if "weights" in record else None
        return pushes_on(record, evidence, x)


def pushes_on(record: Record, evidence: Array, x: Matrix | None) -> list[Array]:
    """The parts of some rows' log odds: the definitions', and with `x` what was learned."""
    start = _start(np.tensordot(record["trust"], evidence, 1) + record.get("offsets", 0))
    if x is None:
        return [start]
    return [start * (KEPT if "offsets" in record else 1), x.dot(record["weights"]) + record["bias"]]


def _adapts(gold: Array) -> bool:
    labels = int(gold.any(axis=1).sum())
    return len(gold) - labels >= _FEWEST_TO_ADAPT and labels <= _MOST_LABELS_TO_ADAPT


def _entries(data: Data, everything: Data) -> dict[str, Entry]:
    """The words that have more than labels: definitions, extra instances, or no label yet."""
    inventory, labelled, rows = data.inventory, everything.corpus.inventory, data.corpus.words
    words = [
        w for w, texts in inventory.definitions.items() if any(texts.values()) or w not in rows
    ]
    words += [
        word
        for word, positions in everything.corpus.words.items()
        if inventory.is_wordnet or len(positions) > len(rows.get(word, ()))
    ]
    entries = {word: entry_of(word, labelled.get(word, ()), data) for word in words}
    return {word: entry for word, entry in entries.items() if entry.senses}


def _start(odds: Array) -> Array:
    """The scores that the labels correct."""
    centred = odds - odds.mean(axis=1, keepdims=True)
    return np.asarray(_PROBABILITY_WEIGHT * row_softmax(odds) + _ODDS_WEIGHT * centred)


def for_any_word(system: System, corpus: Corpus, language: str) -> System:
    """The system with WordNet for its glossary."""
    from syntalex.systems.wordnet_senses import require_wordnet_senses

    if not isinstance(system, Guided):
        return system.with_children(lambda child: for_any_word(child, corpus, language))
    require_wordnet_senses(corpus, language, "--senses wordnet")
    # With no labels to show otherwise, the text to come is running text, which needs vectors alone.
    vectors = [
        f for f in system.features if isinstance(f, Contextual) and not isinstance(f, Passage)
    ]
    shared = tuple(replace(f, cut="text") if f.cut == "auto" else f for f in vectors)
    features = system.features if corpus else shared or system.features[:1]
    return replace(system, any_word=True, features=features)
