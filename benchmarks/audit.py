"""How many of the examples that `audit` lists first are labels that were flipped on purpose.

python benchmarks/audit.py [--preset standard] [--seeds 3] [WORD ...]
"""

import argparse
from dataclasses import replace

import numpy as np

import syntalex

FLIPPED_SHARE = 0.05


def precision(corpus: syntalex.Corpus, preset: str, seed: int) -> float:
    """Flip labels to another sense at random, and audit as many as were flipped."""
    random = np.random.default_rng(seed)
    flipped = random.choice(len(corpus), round(FLIPPED_SHARE * len(corpus)), replace=False)
    noisy = [replace(instance, id=str(position)) for position, instance in enumerate(corpus)]
    for position in flipped:
        instance = noisy[position]
        others = [s for s in corpus.inventory[instance.word] if s not in instance.senses]
        noisy[position] = replace(instance, senses=(str(random.choice(others)),))
    suspects = syntalex.audit(noisy, preset, top=len(flipped), seed=seed)["suspects"]
    return float(np.isin([int(suspect["id"]) for suspect in suspects], flipped).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", default=["line", "hard", "serve", "interest"])
    parser.add_argument("--preset", default="standard")
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    for word in arguments.words:
        corpus = syntalex.read(f"nltk:{word}")
        shares = [precision(corpus, arguments.preset, seed) for seed in range(arguments.seeds)]
        each = ", ".join(f"{share:.1%}" for share in shares)
        print(f"{word:9} {np.mean(shares):.1%} of the top 5% were flipped ({each})", flush=True)


if __name__ == "__main__":
    main()
