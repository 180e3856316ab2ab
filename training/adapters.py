"""A low-rank adapter (Hu et al. 2022) that teaches an encoder to tell a word's senses apart."""

import random
from typing import NamedTuple

import numpy as np
import torch
from sense_losses import SenseLosses
from torch import nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

PIECES_A_BATCH = 1200
LONGEST_PASSAGE = 160
RATE = 1.5e-3
# This much of an adapter is kept. All of it would fit SemCor's fine senses at the cost of others.
KEPT = 0.5
PASSAGES_FOR_CENTRE = 600


class Recipe(NamedTuple):
    """The layers that the presets run and pool; the top ones that are adapted, and how."""

    layers: int
    pooled: int
    adapted: int
    rank: int
    epochs: int


class Adapted(nn.Module):
    def __init__(self, linear, rank):
        super().__init__()
        self.linear = linear
        self.down = nn.Parameter(torch.randn(rank, linear.in_features) / linear.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(rank, linear.out_features))

    def forward(self, x):
        return self.linear(x) + x @ self.down.T.to(x.dtype) @ self.up.to(x.dtype)


class Student(nn.Module):
    def __init__(self, name, revision, recipe, definition_size):
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
        # On a CPU, the fused attention's backward pass is several times slower.
        options = {"dtype": torch.bfloat16, "attn_implementation": "eager"}
        self.encoder = AutoModel.from_pretrained(name, revision=revision, **options)
        self.encoder.requires_grad_(False).eval()
        self.encoder.encoder.layer = self.encoder.encoder.layer[: recipe.layers]
        for layer in self.encoder.encoder.layer[-recipe.adapted :]:
            for parent in list(layer.modules()):
                for key, child in list(parent.named_children()):
                    if isinstance(child, nn.Linear):
                        setattr(parent, key, Adapted(child, recipe.rank))
        self.size, self.recipe = self.encoder.config.hidden_size, recipe
        self.standardise = nn.BatchNorm1d(self.size, affine=False, momentum=0.02)
        self.map = nn.Parameter(torch.randn(self.size, definition_size) * 0.01)
        self.sharpness = nn.Parameter(torch.tensor(3.0))
        self.prototype_sharpness = nn.Parameter(torch.tensor(2.5))

    def forward(self, passages):
        """The vectors of each passage's targets, pooled as the product pools."""
        texts = [passage.text for passage in passages]
        options = {"padding": True, "truncation": True, "max_length": LONGEST_PASSAGE}
        batch = self.tokenizer(texts, return_offsets_mapping=True, return_tensors="pt", **options)
        offsets = batch.pop("offset_mapping")
        states = self.encoder(**batch, output_hidden_states=True).hidden_states
        pooled = torch.stack(states[-self.recipe.pooled :]).float().mean(0)
        readings = []
        for passage, places, pieces in zip(passages, offsets, pooled, strict=True):
            spans = torch.tensor([target.span for target in passage.targets])
            inside = ((places[:, 0] < spans[:, 1:]) & (places[:, 1] > spans[:, :1])).float()
            readings.append(inside @ pieces / inside.sum(1, keepdim=True).clamp(min=1))
        return readings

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


def train(student, passages, definitions, sense_synsets, counts):
    """Returns each passage's vectors, as they were when it was last read."""
    rng, seen = random.Random(0), {}
    losses = SenseLosses(passages, definitions, sense_synsets, counts, student.size)
    steps = [group for _ in range(student.recipe.epochs) for group in batches(passages, rng)]
    trained = [p for p in student.parameters() if p.requires_grad]
    optimiser = torch.optim.AdamW(trained, RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 40, 1 - step / len(steps))
    )
    recent = []
    for step, numbers in enumerate(steps):
        readings = student([passages[number] for number in numbers])
        for number, reading in zip(numbers, readings, strict=True):
            seen[number] = reading.detach().half()
        standard = student.standardise(torch.cat(readings))
        mapped = functional.normalize(standard @ student.map) * student.sharpness.exp()
        vectors = functional.normalize(standard)
        parts = losses(numbers, mapped, vectors, student.prototype_sharpness.exp(), rng)
        optimiser.zero_grad()
        sum(parts).backward()
        nn.utils.clip_grad_norm_(trained, 1.0)
        optimiser.step()
        schedule.step()
        recent.append([part.item() for part in parts])
        if step % 100 == 99:
            means = np.mean(recent[-100:], axis=0).round(3)
            print(f"step {step + 1} of {len(steps)}: losses {means}", flush=True)
    return seen


@torch.no_grad()
def softened(student, passages):
    """Move part of the way back to the plain encoder. Gives that adapter, and its targets' mean."""
    for module in student.modules():
        if isinstance(module, Adapted):
            module.up *= KEPT
    sample = (rng := random.Random(0)).sample(passages, PASSAGES_FOR_CENTRE)
    readings = (
        r for numbers in batches(sample, rng) for r in student([sample[n] for n in numbers])
    )
    centre = torch.cat(list(readings)).mean(0)
    return {**student.adapter(), "centre": centre.numpy()}
