"""The node that trains one classifier for each word."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from syntalex.core.answers import Answers
from syntalex.core.arrays import Array, pack_strings, unpack_strings
from syntalex.core.corpus import Corpus
from syntalex.core.errors import ConfigError
from syntalex.core.parallel import batched_by_size, one_thread, run_tasks, seed_for
from syntalex.core.progress import progress
from syntalex.core.registry import label
from syntalex.features.base import BaseFeatureSet
from syntalex.features.blocks import Block, SparseBlock
from syntalex.features.data import Data
from syntalex.features.encoding import Matrix, Record, encode, fit_encoding
from syntalex.systems.base import SYSTEMS, PerWord, State, System, ambiguous_words
from syntalex.systems.familiarity import doubt, fit_familiarity, strangeness, unknown, watched
from syntalex.systems.learners.base import Learner
from syntalex.systems.learners.majority import Majority
from syntalex.systems.learners.ridge import Ridge

_INSTANCES_PER_TASK = 1000
_SECONDS_WORTH_WORKERS = 3.0
# A dense value costs a learner far less than a sparse one.
_DENSE_VALUE_COST = 0.05


#: A word, its senses, its instances' probabilities, and their chances of an unknown sense.
Judged = tuple[str, Sequence[str], Array, Array]


class _Examples(NamedTuple):
    word: str
    blocks: list[Block]
    gold: Array
    seed: int


@SYSTEMS.register("learn")
@dataclass(frozen=True, kw_only=True)
class Learn(System):
    """A learner over feature sets.

    Its state maps `words` to records. Each has the word's `senses`, and either the encoding's and
    the learner's arrays, or just the senses' `prior` where there was nothing to learn from.
    """

    supervised = True

    learner: Learner
    features: tuple[BaseFeatureSet, ...] = ()

    def __post_init__(self) -> None:
        if not self.features and not isinstance(self.learner, Majority):
            name = self.learner.name
            raise ConfigError(f"{name} needs feature sets, as in {name}:unigram+pos3")
        for feature in self.features:
            if feature.is_dense and not self.learner.dense:
                raise ConfigError(
                    f"{self.learner.name} cannot use {feature.name}; try ridge or svm"
                )

    @property
    def label(self) -> str:
        sets = "+".join(map(label, self.features))
        return f"{label(self.learner)}:{sets}" if sets else label(self.learner)

    def fit(self, data: Data) -> State:
        inventory, ambiguous = data.corpus.inventory, ambiguous_words(data.corpus)
        data.prepare(self.features, ambiguous)
        records: dict[str, Record] = {
            word: {"senses": pack_strings(senses), "prior": np.ones(1)}
            for word, senses in inventory.items()
            if senses
        }
        language, single = data.annotator.language, [w for w in records if len(inventory[w]) == 1]
        self._prepare_watched(data, single)
        for word in single:
            blocks = self._watched_blocks(data, word)
            sparse = {
                f"keys{n}": np.sort(b.keys[b.frequencies() > 0])
                for n, b in blocks.items()
                if isinstance(b, SparseBlock)
            }
            familiarity = fit_familiarity(self.features, blocks, gold_matrix(data.corpus, word))
            records[word] = {**records[word], **sparse, **familiarity}
        if isinstance(self.learner, Majority):
            # With no labels, the best guess is the sense that a glossary lists first.
            for word, senses in data.inventory.definitions.items():
                first = pack_strings([next(iter(senses))])
                records.setdefault(word, {"senses": first, "prior": np.ones(1)})
        tasks = ((self, language, group) for group in self._groups(data, ambiguous))
        worthwhile = self._seconds(data, ambiguous) > _SECONDS_WORTH_WORKERS
        with progress(f"Training {self.learner.name}", len(ambiguous)) as advance:
            for fitted in run_tasks(_fit_words, tasks, data.annotator.jobs, worthwhile):
                for word, record in fitted.items():
                    records[word] = {"senses": records[word]["senses"], **record}
                advance(len(fitted))
        return {"words": PerWord(records)}

    def answer(self, state: State, data: Data) -> Answers:
        known = state["words"]
        return self._answers(
            {word: known[word] for word in data.corpus.words if word in known}, data
        )

    def record_of(self, state: State, word: str) -> Record | None:
        record: Record | None = state["words"].get(word)
        return record

    def _answers(self, records: Mapping[str, Record], data: Data) -> Answers:
        tables, chances = [], np.zeros(len(data))
        for word, senses, table, chance in self._judged(records, data):
            tables.append((positions := np.array(data.corpus.words[word]), senses, table))
            chances[positions] = chance
        return replace(Answers.from_tables(data.corpus, tables), unknown=chances)

    def _judged(self, records: Mapping[str, Record], data: Data) -> Iterator[Judged]:
        data.prepare(self.features, [word for word, r in records.items() if "prior" not in r])
        self._prepare_watched(data, [word for word, r in records.items() if "examples" in r])
        for word, record in records.items():
            if "prior" in record:
                table = np.tile(record["prior"], (len(data.corpus.words[word]), 1))
            else:
                table = self.learner.probabilities(record, self.matrix(record, data, word))
            chances = unknown(record, table, self._signals(record, table, data, word))
            yield word, unpack_strings(record["senses"]), table, chances

    def _signals(self, record: Record, table: Array, data: Data, word: str) -> dict[str, Array]:
        """What speaks for an unknown sense."""
        blocks = self._watched_blocks(data, word) if "examples" in record else {}
        signals = strangeness(self.features, record, blocks)
        if isinstance(self.learner, Ridge):
            signals["doubt"] = doubt(table, self.learner.sharpness)
        return signals

    def _prepare_watched(self, data: Data, words: Sequence[str]) -> None:
        data.prepare([self.features[n] for n in watched(self.features)], words, alone=True)

    def _watched_blocks(self, data: Data, word: str) -> dict[int, Block]:
        numbers = watched(self.features)
        return dict(
            zip(numbers, data.blocks([self.features[n] for n in numbers], word), strict=True)
        )

    def matrix(self, record: Record, data: Data, word: str) -> Matrix:
        """A prepared word's instances as its classifier sees them."""
        return encode(self.features, record, data.blocks(self.features, word), self.learner.scaled)

    def _groups(self, data: Data, words: Sequence[str]) -> Iterator[list[_Examples]]:
        blocks, seed = partial(data.blocks, self.features), partial(seed_for, data.seed)
        examples = (_Examples(w, blocks(w), gold_matrix(data.corpus, w), seed(w)) for w in words)
        return batched_by_size(examples, lambda word: len(word.gold), _INSTANCES_PER_TASK)

    def _seconds(self, data: Data, words: Sequence[str]) -> float:
        """A guess at the time that other workers could take over from this one."""
        sizes = [len(data.corpus.words[word]) for word in words]
        if not sizes:
            return 0.0
        blocks = data.blocks(self.features, words[0])
        values = sum(
            b.size * (_DENSE_VALUE_COST if isinstance(b, np.ndarray) else 1) for b in blocks
        )
        shared = sum(sizes) - max(sizes)
        return shared * values / sizes[0] / 1e6 * self.learner.seconds_per_million


def gold_matrix(corpus: Corpus, word: str, senses: Sequence[str] = ()) -> Array:
    """For each instance of a word, which of the word's senses it has."""
    positions = corpus.words[word]
    column = {sense: index for index, sense in enumerate(senses or corpus.inventory[word])}
    gold = np.zeros((len(positions), len(column)), dtype=bool)
    for row, position in enumerate(positions):
        for sense in corpus[position].senses:
            gold[row, column[sense]] = True
    return gold


def _fit_words(task: tuple[Learn, str, list[_Examples]]) -> dict[str, Record]:
    node, language, group = task
    records: dict[str, Record] = {}
    with one_thread():
        for word, blocks, gold, seed in group:
            records[word] = {"prior": gold.sum(axis=0) / gold.sum()}
            if not blocks:
                continue
            encoding = fit_encoding(node.features, blocks, language)
            x = encode(node.features, encoding, blocks, node.learner.scaled)
            if x.width:
                examples = {number: blocks[number] for number in watched(node.features)}
                learned = node.learner.fit(x, gold, seed)
                records[word] = {
                    **encoding,
                    **learned,
                    **fit_familiarity(node.features, examples, gold),
                }
    return records
