"""The corpora that come with definitions, as a glossary, labels, unlabelled text and a test."""

import json
import random
from typing import NamedTuple

from measure import corpora

import syntalex


class Task(NamedTuple):
    senses: dict
    training: syntalex.Corpus
    test: syntalex.Corpus
    language: str = "en"

    @property
    def text(self):
        """What stands for the user's own text. No label of it is read."""
        return self.training or self.test

    def draws(self, count):
        """Five samples of that many labels a word; or just one, of none or for None of all."""
        if count is None:
            return [self.training]
        return [self.labels(count, seed) for seed in range(5 if count else 1)]

    def labels(self, count, seed=0):
        rng, words = random.Random(seed), self.training.words.values()
        return self.training[[n for rows in words for n in rng.sample(rows, min(count, len(rows)))]]

    def accuracy(self, best):
        right = [sense in i.senses for sense, i in zip(best, self.test, strict=True)]
        return 100 * sum(right) / len(right)


def senseval3():
    folder = corpora() / "senseval3"
    test = syntalex.read(folder / "EnglishLS.test", key=folder / "EnglishLS.test.key")
    senses = syntalex.read_senses(folder / "EnglishLS.dictionary.xml")
    return Task(senses, syntalex.read(folder / "EnglishLS.train"), test)


def coarse_wsd():
    parts = (syntalex.read(corpora() / "coarsewsd-20", part=part) for part in ("train", "test"))
    return Task(syntalex.read_senses(corpora() / "coarsewsd-20.senses.csv"), *parts)


def acronyms(name):
    """UAD's target is a placeholder. SciAD's is the first token that spells the acronym."""
    folder, rows = corpora() / "acronyms", []
    senses = syntalex.read_senses(folder / f"{name}_dict.json")
    spelled = {(word, sense.lower()): sense for word, sense in senses}
    for line in (folder / f"{name}_test.json").read_text("utf-8").splitlines():
        row = json.loads(line)
        word, tokens, sense = row["short_term"], row["tokens"], row["long_term"]
        index = tokens.index("__ABB__" if "__ABB__" in tokens else word)
        tokens = [word if token == "__ABB__" else token for token in tokens]
        sense = spelled.get((word, sense.lower()), sense)
        rows.append({"word": word, "tokens": tokens, "index": index, "sense": sense})
    return Task(senses, syntalex.Corpus([]), syntalex.Corpus(syntalex.stream(rows)))


def russian(with_other=False):
    """Every other row is the test. The sense ``other`` means none of the glossary's."""
    folder = corpora() / "russian"
    rows = syntalex.read(folder / "examples.jsonl", language="ru")
    training = syntalex.Corpus(i for i in rows[::2] if i.senses != ("other",))
    test = syntalex.Corpus(i for i in rows[1::2] if with_other or i.senses != ("other",))
    return Task(syntalex.read_senses(folder / "senses.csv"), training, test, "ru")


def without_a_sense(task):
    """Each word loses its second commonest sense: its examples, and its definition."""
    counts = syntalex.inspect(task.training)["senses"]
    ranked = {word: [sense for sense in senses if sense != "U"] for word, senses in counts.items()}
    held = {word: senses[1] for word, senses in ranked.items() if len(senses) > 1}
    training = syntalex.Corpus(i for i in task.training if held.get(i.word) not in i.senses)
    senses = {key: columns for key, columns in task.senses.items() if held.get(key[0]) != key[1]}
    known = training.inventory
    is_new = [set(i.senses).isdisjoint(known[i.word]) for i in task.test]
    return task._replace(senses=senses, training=training), is_new
