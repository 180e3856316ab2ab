"""A low-rank adapter (Hu et al. 2022) that teaches an encoder to pick a target's definition."""

import random

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

RANK = 16
PIECES_A_BATCH = 1200
LONGEST_PASSAGE = 160
COUNT_WEIGHT = 0.7
# Senses seen more often than this count less, so that they do not shape the weights alone.
COMMON_COUNT = 10
OTHER_WORDS_WEIGHT, TEACHER_WEIGHT = 0.3, 3.0


class Adapted(nn.Module):
    def __init__(self, linear):
        super().__init__()
        self.linear = linear
        self.down = nn.Parameter(torch.randn(RANK, linear.in_features) / linear.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(RANK, linear.out_features))

    def forward(self, x):
        return self.linear(x) + x @ self.down.T.to(x.dtype) @ self.up.to(x.dtype)


class Student(nn.Module):
    """The first `layers` of an encoder, with the top `adapted` of them tuned."""

    def __init__(self, name, revision, layers, pooled, adapted, definition_size):
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
        self.encoder = AutoModel.from_pretrained(name, revision=revision, dtype=torch.bfloat16)
        self.encoder.requires_grad_(False).eval()
        self.encoder.encoder.layer = self.encoder.encoder.layer[:layers]
        for layer in self.encoder.encoder.layer[-adapted:]:
            for parent in list(layer.modules()):
                for key, child in list(parent.named_children()):
                    if isinstance(child, nn.Linear):
                        setattr(parent, key, Adapted(child))
        size, self.pooled = self.encoder.config.hidden_size, pooled
        self.standardise = nn.BatchNorm1d(size, affine=False, momentum=0.02)
        self.map = nn.Parameter(torch.randn(size, definition_size) * 0.01)
        self.to_teacher = nn.Parameter(torch.randn(size, 768) * 0.01)
        self.sharpness = nn.Parameter(torch.tensor(3.0))

    def forward(self, passages):
        """A vector for each target, as the product pools it."""
        texts = [passage.text for passage in passages]
        options = {"padding": True, "truncation": True, "max_length": LONGEST_PASSAGE}
        batch = self.tokenizer(texts, return_offsets_mapping=True, return_tensors="pt", **options)
        offsets = batch.pop("offset_mapping")
        states = self.encoder(**batch, output_hidden_states=True).hidden_states
        pooled = torch.stack(states[-self.pooled :]).float().mean(0)
        vectors = []
        for passage, places, pieces in zip(passages, offsets, pooled, strict=True):
            spans = torch.tensor([target.span for target in passage.targets])
            inside = ((places[:, 0] < spans[:, 1:]) & (places[:, 1] > spans[:, :1])).float()
            vectors.append(inside @ pieces / inside.sum(1, keepdim=True).clamp(min=1))
        return torch.cat(vectors)

    def adapter(self):
        named = ((n, m) for n, m in self.encoder.named_modules() if isinstance(m, Adapted))
        pairs = (
            (f"{n}.weight.{side}", getattr(m, side)) for n, m in named for side in ("up", "down")
        )
        return {name: weights.detach().numpy() for name, weights in pairs}


def batches(passages, rng):
    """Passages of like length, by their numbers."""
    order = sorted(range(len(passages)), key=lambda n: len(passages[n].text) * rng.uniform(1, 1.05))
    groups = [[]]
    for number in order:
        size = len(passages[number].text) / 4.5 + 6
        if len(groups[-1]) * size > PIECES_A_BATCH:
            groups.append([])
        groups[-1].append(number)
    rng.shuffle(groups)
    return groups


def train(student, passages, definitions, sense_synsets, counts, epochs=1, teacher=None):
    """Returns each passage's target vectors, as they were when it was last seen, with that step.

    `definitions` has the synsets' vectors in several wordings, of which only the last has examples.
    """
    rng, seen = random.Random(0), {}
    steps = [group for _ in range(epochs) for group in batches(passages, rng)]
    optimiser = torch.optim.AdamW([p for p in student.parameters() if p.requires_grad], 1.5e-3)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 40, 1 - step / len(steps))
    )
    recent = []
    for step, numbers in enumerate(steps):
        group = [passages[number] for number in numbers]
        vectors = student(group)
        parts = vectors.detach().half().split([len(passage.targets) for passage in group])
        seen.update((n, (step / len(steps), v)) for n, v in zip(numbers, parts, strict=True))
        standard = student.standardise(vectors)
        # An example of WordNet's must not find itself in its definition.
        has_examples = any(passage.from_wordnet for passage in group)
        wording = rng.randrange(len(definitions) - has_examples)
        mapped = functional.normalize(standard @ student.map) * student.sharpness.exp()
        loss = definition_loss(mapped, group, definitions[wording], sense_synsets, counts)
        if teacher:
            wanted = torch.cat([teacher[number] for number in numbers]).float()
            likeness = functional.cosine_similarity(standard @ student.to_teacher, wanted)
            loss = loss + TEACHER_WEIGHT * (1 - likeness).mean()
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(student.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        recent.append(loss.item())
        if step % 50 == 49:
            print(f"step {step + 1} of {len(steps)}: loss {np.mean(recent[-50:]):.3f}", flush=True)
    return seen


def definition_loss(mapped, passages, definitions, sense_synsets, counts):
    """The right definition against its word's others, and less so against other words' too."""
    targets = [(t, passage.from_wordnet) for passage in passages for t in passage.targets]
    rows = np.repeat(np.arange(len(targets)), [len(t.senses) for t, _ in targets])
    senses = np.concatenate([t.senses for t, _ in targets])
    gold = np.concatenate([t.gold for t, _ in targets])
    is_counted = ~np.array([from_wordnet for _, from_wordnet in targets])[rows]
    synsets, columns = np.unique(sense_synsets[senses], return_inverse=True)
    scores = mapped @ definitions[synsets].T
    # Frequency is given, so that only the context's evidence is learned. A target does not count
    # towards its own sense.
    offsets = COUNT_WEIGHT * np.log(np.maximum(counts[senses] - gold, 0) + 0.5) * is_counted
    own, right = torch.full_like(scores, -1e4), torch.full_like(scores, -1e4)
    own[rows, columns] = torch.tensor(offsets, dtype=torch.float32)
    right[rows[gold], columns[gold]] = 0
    commonness = np.zeros(len(targets))
    np.maximum.at(commonness, rows[gold], (counts[senses] * is_counted)[gold])
    weights = torch.tensor((COMMON_COUNT / commonness.clip(min=COMMON_COUNT)) ** 0.4).float()
    within = (scores + own).logsumexp(1) - (scores + own + right).logsumexp(1)
    across = scores.logsumexp(1) - (scores + right).logsumexp(1)
    return (weights * (within + OTHER_WORDS_WEIGHT * across)).sum() / weights.sum()
