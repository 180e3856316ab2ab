"""What a feature set sees of one instance."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from syntalex.core.corpus import Instance
from syntalex.words.names import PARTS_OF_SPEECH
from syntalex.words.tokens import Chunk, Tokeniser, chunks_between


@dataclass(frozen=True, slots=True)
class Sentence:
    """The target's sentence, analysed. Only `tags` is filled unless a parse was needed.

    Attributes:
        tokens: The tokens as written.
        start: The index of the target's first token.
        end: The index just past its last token.
        tags: Fine part-of-speech tags.
        pos: Universal part-of-speech tags.
        lemmas: Lower-cased lemmas.
        relations: Each token's dependency relation to its head.
        heads: The index of each token's head; a root is its own.
        classes: For each token, the tagger's percentages for `WORD_CLASSES`, if it has any.
    """

    tokens: Sequence[str]
    start: int
    end: int
    tags: Sequence[str]
    pos: Sequence[str] = ()
    lemmas: Sequence[str] = ()
    relations: Sequence[str] = ()
    heads: Sequence[int] = ()
    classes: Sequence[Sequence[int]] = ()

    @property
    def target(self) -> int:
        """The target's main token: of several, the last whose head lies outside them."""
        if self.end - self.start > 1 and self.heads:
            for index in reversed(range(self.start, self.end)):
                if self.heads[index] == index or not self.start <= self.heads[index] < self.end:
                    return index
        return self.end - 1

    def tag_at(self, offset: int) -> str:
        """The tag `offset` tokens from the target, or ``<none>`` past the sentence's edge."""
        index = self.start + offset if offset < 0 else self.end - 1 + offset
        return self.tags[index] if 0 <= index < len(self.tags) else EDGE

    def with_prepositions(self) -> Self:
        """A copy in which a preposition that heads its object has the English label, ``prep``."""
        heading = {head for token, head in enumerate(self.heads) if self.pos[token] != "PUNCT"}
        relations = [
            "prep" if self.pos[token] == "ADP" and token in heading else relation
            for token, relation in enumerate(self.relations)
        ]
        return replace(self, relations=relations)

    def marker(self, token: int) -> str | None:
        """The lemma of the preposition that depends on a noun, as in Universal Dependencies."""
        markers = (child for child in self.children(token) if self.relations[child] == "case")
        return next((self.lemmas[child] for child in markers if self.pos[child] == "ADP"), None)

    def children(self, head: int) -> list[int]:
        return [index for index, above in enumerate(self.heads) if above == head != index]


EDGE = "<none>"
WORD_CLASSES: dict[str, str] = {**PARTS_OF_SPEECH, "": "function word"}


class Context:
    """An instance with its annotations.

    Attributes:
        instance: The instance.
        sentence: Its analysed sentence, for feature sets that need ``tags`` or a ``parse``.
    """

    sentence: Sentence

    def __init__(self, instance: Instance, tokeniser: Tokeniser) -> None:
        self.instance = instance
        self._tokeniser = tokeniser
        #: The target, in lower case.
        self.target = " ".join(instance.target.lower().split())
        self._near: dict[int, tuple[list[str], list[str]]] = {}

    def chunks(self, before: int, after: int) -> tuple[Sequence[Chunk], Sequence[Chunk]]:
        """Up to so many chunks on each side, which hold at least as many tokens."""
        instance = self.instance
        document, (first, last) = instance.document, instance.context_span
        return (
            chunks_between(document, first, instance.start, -before),
            chunks_between(document, instance.end, last, after),
        )

    def near(self, reach: int) -> tuple[list[str], list[str]]:
        """Up to `reach` tokens on each side, as written."""
        if reach not in self._near:
            tokens, (before, after) = self._tokeniser.tokens, self.chunks(reach, reach)
            self._near[reach] = tokens(before)[-reach:], tokens(after)[:reach]
        return self._near[reach]

    @cached_property
    def before(self) -> list[str]:
        """The tokens before the target, as written."""
        instance = self.instance
        return self._tokeniser.between(instance.document, instance.context_span[0], instance.start)

    @cached_property
    def after(self) -> list[str]:
        """The tokens after the target, as written."""
        instance = self.instance
        return self._tokeniser.between(instance.document, instance.end, instance.context_span[1])

    @cached_property
    def left(self) -> list[str]:
        """The tokens before the target, in lower case."""
        return list(map(str.lower, self.before))

    @cached_property
    def right(self) -> list[str]:
        """The tokens after the target, in lower case."""
        return list(map(str.lower, self.after))

    @property
    def satellites(self) -> list[str]:
        """The particles marked as part of the target, in lower case."""
        text = self.instance.document.text
        return [text[start:end].lower() for start, end in self.instance.satellites]

    def around(self, reach: int) -> list[str]:
        """The target with `reach` tokens on each side, in lower case and padded with ``<none>``."""
        left, right = self.near(reach)
        return [
            *[EDGE] * (reach - len(left)),
            *map(str.lower, left),
            self.target,
            *map(str.lower, right),
            *[EDGE] * (reach - len(right)),
        ]
