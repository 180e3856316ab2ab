"""What the labelling loop gets out of few labels, with gold labels standing in for the labeller.

python benchmarks/labelling.py [accuracy] [senses] [groups]
"""

import sys
from collections import Counter
from itertools import count, islice
from pathlib import Path

import numpy as np
from measure import FOUR_WORDS, corpora, print_table
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

import syntalex
from syntalex.labelling.session import Session
from syntalex.scoring.folds import holdout

POOL, SEEDS, SIZES = 1500, 3, (25, 50, 100)
LEAST_SHARE, SHUFFLES = 0.02, 200


def answers(session):
    """Label whatever is offered, and yield each sense."""
    while session.work():
        pass
    while offer := session.offer():
        # The offer still has the label that its file gave, which the session does not read.
        word, sense = offer.instance.word, offer.instance.senses[0]
        session.act(lambda ledger, word=word, sense=sense: ledger.define(word, sense, None))
        session.label(word, [offer.key], sense, offer.chosen)
        yield sense


def curve(pool, test, senses, sizes=SIZES):
    """The accuracy of the model that the page would save, at each number of labels."""
    session = Session([pool], None, "contextual", senses=senses)
    labels, accuracies = answers(session), []
    for done, size in zip((0, *sizes), sizes, strict=False):
        list(islice(labels, size - done))
        accuracies.append(accuracy(session.model(), test))
    return accuracies


def accuracy(model, test):
    return 100 * np.mean([s in i.senses for s, i in zip(model.predict(test), test, strict=True)])


def accuracies():
    """A fifth of each corpus is held out, and 1,500 of the rest are the text."""
    for word in FOUR_WORDS:
        corpus, runs = syntalex.read(f"nltk:{word}"), []
        senses = syntalex.read_senses(Path(__file__).with_name("four_words.csv"), words=[word])
        for seed in range(SEEDS):
            training, tested = holdout(corpus, 0.2, seed)
            pool = corpus[np.random.default_rng(seed).permutation(training)[:POOL].tolist()]
            test = corpus[tested.tolist()]
            chance = syntalex.train(pool[: SIZES[-1]], "contextual", senses=senses, unlabelled=pool)
            runs.append([*curve(pool, test, senses), accuracy(chance, test)])
        yield [f"*{word}*", *(f"{mean:.1f}" for mean in np.mean(runs, axis=0))]


def labels_to_meet(senses, wanted):
    met = set()
    return next(n for n, sense in zip(count(1), senses) if met.add(sense) or wanted <= met)


def meetings(corpus):
    """How many labels it takes to meet each word's senses: in the loop, and in random order."""
    rng, needs = np.random.default_rng(0), []
    for word, rows in corpus.words.items():
        gold = [instance.senses[0] for instance in corpus[rows]]
        wanted = {sense for sense, n in Counter(gold).items() if n >= LEAST_SHARE * len(gold)}
        ours = labels_to_meet(
            answers(Session([corpus[rows]], None, "contextual", words=word)), wanted
        )
        chance = np.mean([labels_to_meet(rng.permutation(gold), wanted) for _ in range(SHUFFLES)])
        needs.append([ours, chance])
    ours, chance = np.array(needs).T
    return [
        f"{ours.mean():.1f}",
        f"{chance.mean():.1f}",
        f"{ours.sum() / chance.sum():.3f}",
        f"{(ours <= chance / 2).sum()} of {len(ours)}",
    ]


def agreement(gold, groups):
    sizes = Counter(zip(groups, gold, strict=True))
    pure = sum(max(n for (own, _), n in sizes.items() if own == group) for group in set(groups))
    return len(set(groups)), pure / len(gold), adjusted_rand_score(gold, groups)


def groupings(corpus):
    from sentence_transformers import SentenceTransformer

    peer, scores = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2"), {}
    for word, rows in corpus.words.items():
        by_id = {instance.id: instance for instance in corpus[rows]}
        found = syntalex.discover(corpus[rows], system="contextual")["words"][word]["groups"]
        ours, ids = zip(
            *((n, o["id"]) for n, g in enumerate(found) for o in g["occurrences"]), strict=True
        )
        gold = [by_id[id_].senses[0] for id_ in ids]
        vectors = peer.encode([by_id[id_].document.text for id_ in ids], normalize_embeddings=True)
        for name, groups in {
            "`discover`": ours,
            "k-means, told the number of senses": kmeans(vectors, len(set(gold))),
            "k-means, with as many groups as `discover`": kmeans(vectors, len(found)),
        }.items():
            scores.setdefault(name, []).append(agreement(gold, groups))
    for name, figures in scores.items():
        groups, purity, rand = np.mean(figures, axis=0)
        yield name, f"{groups:.1f}", f"{purity:.3f}", f"{rand:.3f}"


def kmeans(vectors, count):
    return KMeans(count, n_init=10, random_state=0).fit_predict(vectors).tolist()


if __name__ == "__main__":
    parts = sys.argv[1:] or ["accuracy", "senses", "groups"]
    if "accuracy" in parts:
        print_table(
            ["Word", *(f"{n} labels" for n in SIZES), f"{SIZES[-1]} at random"], accuracies()
        )
    coarse = syntalex.read(corpora() / "coarsewsd-20", part="test")
    if "senses" in parts:
        print_table(
            ["The loop", "Random order", "Ratio", "Words at half or less"], [meetings(coarse)]
        )
    if "groups" in parts:
        print_table(["Method", "Groups a word", "Purity", "Adjusted Rand index"], groupings(coarse))
