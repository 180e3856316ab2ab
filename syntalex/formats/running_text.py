"""A text that arrives token by token, with many targets in it."""

from collections.abc import Iterator
from sys import intern
from typing import NamedTuple

from syntalex.core.corpus import Document, Instance


class Target(NamedTuple):
    word: str
    id: str
    senses: tuple[str, ...]
    pos: str | None


class RunningText:
    """Collects one document. Each target's context is its sentence and the two beside it."""

    def __init__(self, language: str | None, id_: str | None) -> None:
        self._language, self._id = language, id_
        self._forms: list[str] = []
        self._tags: list[str] = []
        self._lemmas: list[str] = []
        self._sentences: list[int] = [0]
        self._paragraphs: list[int] = []
        self._targets: list[tuple[int, int, Target]] = []

    def start_sentence(self) -> None:
        if self._sentences[-1] < len(self._forms):
            self._sentences.append(len(self._forms))

    def start_paragraph(self) -> None:
        self._paragraphs.append(len(self._forms))

    def add(self, form: str, tag: str, lemma: str, target: Target | None = None) -> None:
        if target:
            self._targets.append((len(self._forms), len(self._sentences) - 1, target))
        self._forms.append(form)
        self._tags.append(intern(tag))
        self._lemmas.append(intern(lemma))

    def instances(self) -> Iterator[Instance]:
        if not self._targets:
            return
        plain = Document.from_tokens(self._forms)
        spans = plain.tokens or ()
        sentences = [token for token in self._sentences if token < len(spans)]
        paragraphs = sorted({token for token in self._paragraphs if token < len(spans)})
        document = Document(
            plain.text,
            self._language,
            spans,
            tags=tuple(self._tags) if any(self._tags) else None,
            lemmas=tuple(self._lemmas),
            sentences=tuple(spans[token][0] for token in sentences),
            paragraphs=tuple(spans[token][0] for token in paragraphs) or None,
            id=self._id,
        )
        firsts, ends = [0, *sentences], [*sentences[2:], len(spans), len(spans)]
        contexts = [(spans[a][0], spans[b - 1][1]) for a, b in zip(firsts, ends, strict=False)]
        for token, sentence, target in self._targets:
            place = document, *spans[token], intern(target.word), target.id, target.senses
            yield Instance(*place, (), contexts[sentence], self._lemmas[token], target.pos)


def is_all_words(instance: Instance) -> bool:
    """Whether it came from such a text, whose keys and answers have no column of words."""
    return bool(instance.context and instance.lemma)
