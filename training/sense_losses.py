"""What an adapter is trained to do: pick a target's definition, and its sense's other examples."""

import numpy as np
import torch
from torch.nn import functional

COUNT_WEIGHT = 0.7
# Senses seen more often than this count less, so that they do not shape the weights alone.
COMMON_COUNT = 10
OTHER_WORDS_WEIGHT, PROTOTYPE_WEIGHT = 0.3, 1.0
NEVER = -1e4


class SenseLosses:
    """`definitions` has the synsets' vectors in several wordings; only the last has examples."""

    def __init__(self, passages, definitions, sense_synsets, counts, size):
        self.passages, self.definitions = passages, definitions
        self.sense_synsets, self.counts = sense_synsets, counts
        # Each synset's examples, summed as they were last read.
        self.totals = torch.zeros(sense_synsets.max() + 1, size)
        self.members = torch.zeros(len(self.totals))
        self.added = {}

    def __call__(self, numbers, mapped, vectors, sharpness, rng):
        """The two losses of some passages, given their targets' `mapped` and unit `vectors`."""
        group = [self.passages[number] for number in numbers]
        targets = [(t, passage.from_wordnet) for passage in group for t in passage.targets]
        rows = np.repeat(np.arange(len(targets)), [len(t.senses) for t, _ in targets])
        senses = np.concatenate([t.senses for t, _ in targets])
        gold = np.concatenate([t.gold for t, _ in targets])
        is_counted = ~np.array([from_wordnet for _, from_wordnet in targets])[rows]
        synsets, columns = np.unique(self.sense_synsets[senses], return_inverse=True)
        # Frequency is given, so that only the context's evidence is learned. A target does not
        # count towards its own sense.
        counts = self.counts[senses] * is_counted
        offsets = COUNT_WEIGHT * np.log((counts - gold).clip(min=0) + 0.5)
        own, right = (torch.full((len(targets), len(synsets)), NEVER) for _ in range(2))
        own[rows, columns] = torch.tensor(offsets, dtype=torch.float32)
        right[rows[gold], columns[gold]] = 0
        commonness = np.zeros(len(targets))
        np.maximum.at(commonness, rows[gold], counts[gold])
        weights = torch.tensor((COMMON_COUNT / commonness.clip(min=COMMON_COUNT)) ** 0.4).float()

        # An example of WordNet's must not find itself in its definition.
        wording = rng.randrange(len(self.definitions) - (not is_counted.all()))
        scores = mapped @ self.definitions[wording][synsets].T
        defining = picking_loss(scores, own, right, weights)

        self.forget(numbers)
        has_examples = self.members[synsets] > 0
        scores = sharpness * vectors @ functional.normalize(self.totals[synsets]).T
        usable = (right == 0)[:, has_examples].any(1)
        # A mean of more examples is nearer already, so frequency is not given here.
        own = (own < NEVER / 2) * NEVER
        likening = picking_loss(scores + NEVER * ~has_examples, own, right, weights * usable)
        self.remember(numbers, vectors.detach())
        return [defining, PROTOTYPE_WEIGHT * likening]

    def forget(self, numbers):
        """No target may meet itself in its sense's mean."""
        for number in numbers:
            if number in self.added:
                self.add(*self.added[number], -1)

    def remember(self, numbers, vectors):
        groups = [self.passages[number].targets for number in numbers]
        parts = vectors.split(list(map(len, groups)))
        for number, targets, part in zip(numbers, groups, parts, strict=True):
            synsets = torch.tensor(self.sense_synsets[[t.senses[t.gold][0] for t in targets]])
            self.added[number] = synsets, part
            self.add(synsets, part, 1)

    def add(self, synsets, vectors, sign):
        self.totals.index_add_(0, synsets, vectors, alpha=sign)
        self.members.index_add_(0, synsets, torch.ones(len(synsets)), alpha=sign)


def picking_loss(scores, own, right, weights):
    """The right synset against its word's others, and less so against other words' too."""
    within = (scores + own).logsumexp(1) - (scores + own + right).logsumexp(1)
    across = scores.logsumexp(1) - (scores + right).logsumexp(1)
    return (weights * (within + OTHER_WORDS_WEIGHT * across)).sum() / weights.sum().clamp(min=1)
