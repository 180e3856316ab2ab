"""How many labels `suggest` saves against choosing at random.

    python benchmarks/suggest.py [--preset fast] [--seeds 3] [WORD ...]

A fifth of each corpus is held out. Both ways start from the same 25 random labels, and add 25 at
a time from a pool of 1,500 unlabelled instances. Curves are averaged over the seeds.
"""

import argparse
from dataclasses import replace

import numpy as np

import syntalex
from syntalex.scoring.folds import holdout

STEP, BUDGET, POOL = 25, 400, 1500
SIZES = range(STEP, BUDGET + 1, STEP)


def curves(corpus: syntalex.Corpus, preset: str, seed: int) -> tuple[list[float], float]:
    """The accuracy at each size with `suggest`, and with the whole budget spent at random."""
    training, tested = holdout(corpus, 0.2, seed)
    order = np.random.default_rng(seed).permutation(training)[:POOL]
    pool = [replace(instance, id=str(n)) for n, instance in enumerate(corpus[order.tolist()])]
    test = corpus[tested.tolist()]

    def accuracy(model: syntalex.Model) -> float:
        return syntalex.score(model.answer(test), test).recall

    chosen, accuracies = set(range(STEP)), []
    for size in SIZES:
        model = syntalex.train([pool[n] for n in sorted(chosen)], preset, seed=seed, jobs=1)
        accuracies.append(accuracy(model))
        if size < BUDGET:
            unlabelled = [replace(i, senses=()) for n, i in enumerate(pool) if n not in chosen]
            chosen |= {int(row["id"]) for row in syntalex.suggest(model, unlabelled, count=STEP)}
    return accuracies, accuracy(syntalex.train(pool[:BUDGET], preset, seed=seed, jobs=1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", default=["line", "hard", "serve", "interest"])
    parser.add_argument("--preset", default="fast")
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    for word in arguments.words:
        corpus = syntalex.read(f"nltk:{word}")
        runs = [curves(corpus, arguments.preset, seed) for seed in range(arguments.seeds)]
        curve = np.mean([run[0] for run in runs], axis=0)
        at_random = np.mean([run[1] for run in runs])
        needed = next((n for n, a in zip(SIZES, curve, strict=True) if a >= at_random), None)
        saving = f"{needed} labels, saving {1 - needed / BUDGET:.0%}" if needed else "none of these"
        print(
            f"{word:9} with {BUDGET} labels: random {at_random:.1%}, suggest {curve[-1]:.1%}; "
            f"suggest matches random with {saving}",
            flush=True,
        )


if __name__ == "__main__":
    main()
