"""The little reader and writer that a user of neither IMS nor syntalex would write."""

import html
import re
from pathlib import Path
from typing import NamedTuple


class Example(NamedTuple):
    word: str
    id: str
    senses: list[str]
    left: str
    target: str
    right: str


def _plain(text):
    text = re.sub(r"&[be]quo;", '"', re.sub(r"<[^>]*>|\[/?\w+\]", " ", text))
    return re.sub(" +", " ", html.unescape(text))


def read(path):
    examples = []
    text = Path(path).read_text("latin-1")
    for word, lexelt in re.findall(r'<lexelt item="(.*?)"(.*?)</lexelt>', text, re.DOTALL):
        for id_, body in re.findall(r'<instance id="(.*?)"(.*?)</instance>', lexelt, re.DOTALL):
            parts = re.search(r"<context>(.*?)<head.*?>(.*?)</head>(.*)</context>", body, re.DOTALL)
            left, target, right = map(_plain, parts.groups())
            senses = re.findall(r'senseid="(.*?)"', body)
            examples.append(
                Example(word, id_, senses, f"{left.rstrip()} ", target, f" {right.lstrip()}")
            )
    return examples


def by_word(examples):
    rows = {}
    for row, example in enumerate(examples):
        rows.setdefault(example.word, []).append(row)
    return rows


def write(path, examples, senses):
    lines = (f"{e.id.split('.')[0]} {e.id} {s}\n" for e, s in zip(examples, senses, strict=True))
    Path(path).write_text("".join(lines))
