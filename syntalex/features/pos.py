"""Part-of-speech tags around the target."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, ClassVar

from msgspec import Meta

from syntalex.annotation.context import WORD_CLASSES, Context
from syntalex.features.base import FEATURE_SETS, SentenceFeatureSet
from syntalex.words.names import pos_of_tag

Reach = Annotated[int, Meta(ge=0, le=10)]


class _TagsByPosition(SentenceFeatureSet):
    needs = frozenset({"tags"})
    offsets: ClassVar[tuple[int, ...]]

    def features(self, context: Context) -> Iterable[str]:
        return [f"{offset:+} {context.sentence.tag_at(offset)}" for offset in self.offsets]

    def explain(self, feature: str) -> str:
        offset, tag = feature.split(" ", 1)
        distance, side = abs(int(offset)), "before" if int(offset) < 0 else "after"
        place = f"the word {'just' if distance == 1 else distance} {side}"
        return f"{place if distance else 'the target'} is tagged {tag}"


@FEATURE_SETS.register("pos-l2")
class SecondTagBefore(_TagsByPosition):
    offsets = (-2,)


@FEATURE_SETS.register("pos-l1")
class TagBefore(_TagsByPosition):
    offsets = (-1,)


@FEATURE_SETS.register("pos-0")
class OwnTag(_TagsByPosition):
    offsets = (0,)


@FEATURE_SETS.register("pos-r1")
class TagAfter(_TagsByPosition):
    offsets = (1,)


@FEATURE_SETS.register("pos-r2")
class SecondTagAfter(_TagsByPosition):
    offsets = (2,)


@FEATURE_SETS.register("pos3")
class ThreeTags(_TagsByPosition):
    offsets = (-1, 0, 1)


@FEATURE_SETS.register("pos5")
class FiveTags(_TagsByPosition):
    offsets = (-2, -1, 0, 1, 2)


@FEATURE_SETS.register("pos-seq")
@dataclass(frozen=True)
class TagSequences(SentenceFeatureSet):
    """Conjunctions of tags: each run of two or more that touches the target.

    Attributes:
        left: How far the runs reach to the left.
        right: How far they reach to the right.
    """

    needs = frozenset({"tags"})

    left: Reach = 2
    right: Reach = 2

    def features(self, context: Context) -> Iterable[str]:
        tags = [context.sentence.tag_at(offset) for offset in range(-self.left, self.right + 1)]
        tags[self.left] = f"[{tags[self.left]}]"
        return [
            " ".join(tags[start : end + 1])
            for start in range(self.left + 1)
            for end in range(max(start + 1, self.left), len(tags))
        ]

    def explain(self, feature: str) -> str:
        return f"the tags read {feature}"


@FEATURE_SETS.register("class")
class WordClass(SentenceFeatureSet):
    """How far the tagger takes the target for a noun, a verb and so on."""

    def features(self, context: Context) -> dict[str, float]:
        sentence, target = context.sentence, context.sentence.target
        if not sentence.classes:
            letter = pos_of_tag(sentence.tags[target]) or pos_of_tag(sentence.pos[target])
            return {WORD_CLASSES[letter or ""]: 1.0}
        shares = zip(WORD_CLASSES.values(), sentence.classes[target], strict=True)
        return {name: share / 100 for name, share in shares if share}

    def explain(self, feature: str) -> str:
        return f"the target may be {'an' if feature[0] == 'a' else 'a'} {feature}"
