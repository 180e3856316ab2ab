"""Gloss overlap against `nltk.wsd.lesk`, on SemCor's ambiguous nouns or on all of its targets.

    python benchmarks/wordnet_lesk.py [--all]

Each is timed by CPU, from instances in memory to answers, with opening WordNet apart. Ours needs
its tables, which the first use builds. NLTK gets the sentence's tokens, the lemma and the tag.
"""

import argparse
import time
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache

from nltk.wsd import lesk

import syntalex
from syntalex.formats.corpora.semcor import PROPER_NAME
from syntalex.papers.unsupervised_ensembles import polysemous_nouns
from syntalex.wordnet.database import load_wordnet


def ours(instances: Sequence[syntalex.Instance], method: str) -> tuple[float, float]:
    model = syntalex.train(instances[:1], {"kind": "knowledge", "methods": [method]})
    start = time.process_time()
    answers = model.answer(instances)
    seconds = time.process_time() - start
    return syntalex.score(answers, instances).recall, seconds


def nltks(instances: Sequence[syntalex.Instance]) -> tuple[float, float]:
    @cache
    def sentence(document: syntalex.Document, number: int) -> list[str]:
        bounds = [*(document.sentences or ()), len(document.text)]
        return document.text[bounds[number] : bounds[number + 1]].lower().split()

    contexts = [
        sentence(i.document, bisect_right(i.document.sentences or (), i.start) - 1)
        for i in instances
    ]
    start = time.process_time()
    chosen = [lesk(c, i.word[:-2], i.word[-1]) for c, i in zip(contexts, instances, strict=True)]
    seconds = time.process_time() - start
    right = sum(
        synset is not None and any(lemma.key() in instance.senses for lemma in synset.lemmas())
        for synset, instance in zip(chosen, instances, strict=True)
    )
    return right / len(instances), seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="every target but the proper names")
    semcor = syntalex.read("nltk:semcor")
    for name, open_wordnet in (("ours", load_wordnet), ("NLTK", lambda: lesk([], "a"))):
        start = time.process_time()
        open_wordnet()
        print(f"opening WordNet, {name}: {time.process_time() - start:.2f} s")
    if parser.parse_args().all:
        instances = syntalex.Corpus(i for i in semcor if i.pos != PROPER_NAME)
    else:
        instances = polysemous_nouns(semcor, load_wordnet())
    results = {method: ours(instances, method) for method in ("overlap", "overlap,sentences=0")}
    for name, (accuracy, seconds) in {**results, "nltk.wsd.lesk": nltks(instances)}.items():
        print(f"{name}: {accuracy:.1%} of {len(instances):,} in {seconds:.2f} s")


if __name__ == "__main__":
    main()
