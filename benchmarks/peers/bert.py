"""Peer B: nearest neighbour over bert-base-uncased's vector for the target in its sentence.

python bert.py TRAIN TEST ANSWERS
"""

import re
import sys

import senseval
import torch
from transformers import AutoModel, AutoTokenizer

MODEL = "google-bert/bert-base-uncased"
BATCH = 32
SENTENCE_END = re.compile(r"\n|(?<=[a-z0-9 ][.!?]) +(?=[A-Z])")


@torch.inference_mode()
def vectors(examples):
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModel.from_pretrained(MODEL, dtype=torch.float32).eval()
    lefts = [SENTENCE_END.split(example.left)[-1] for example in examples]
    texts = [
        left + example.target + SENTENCE_END.split(example.right)[0]
        for left, example in zip(lefts, examples, strict=True)
    ]
    lengths = [len(ids) for ids in tokenizer(texts, truncation=True)["input_ids"]]
    order = sorted(range(len(texts)), key=lengths.__getitem__)
    result = torch.zeros(len(texts), model.config.hidden_size)
    for first in range(0, len(order), BATCH):
        rows = order[first : first + BATCH]
        batch = tokenizer(
            [texts[row] for row in rows],
            padding=True,
            truncation=True,
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        offsets = batch.pop("offset_mapping")
        states = torch.stack(model(**batch, output_hidden_states=True).hidden_states[-4:]).mean(0)
        for place, row in enumerate(rows):
            start, end = len(lefts[row]), len(lefts[row]) + len(examples[row].target)
            inside = (offsets[place, :, 1] > start) & (offsets[place, :, 0] < end)
            result[row] = states[place, inside].sum(0)
    return torch.nn.functional.normalize(result)


def main(train_file, test_file, answer_file):
    training, test = senseval.read(train_file), senseval.read(test_file)
    encoded, known = vectors(training + test), senseval.by_word(training)
    senses = []
    for example, vector in zip(test, encoded[len(training) :], strict=True):
        rows = known[example.word]
        senses.append(training[rows[(encoded[rows] @ vector).argmax()]].senses[-1])
    senseval.write(answer_file, test, senses)


if __name__ == "__main__":
    main(*sys.argv[1:])
