"""Which senses are taken for which, and each sense's precision and recall."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from syntalex.core.answers import Answers
from syntalex.scoring.scorer import Scorer
from syntalex.words.alignment import as_field

#: An instance's gold sense, and the answer: empty if there was none.
Outcome = tuple[str, str]


class SenseScore(NamedTuple):
    instances: int
    answers: int
    precision: float
    recall: float
    f1: float


def outcomes(scorer: Scorer, answers: Answers) -> list[Outcome]:
    """Each row's outcome. Of several gold senses, the one answered counts, or else the first."""
    # Senses are compared as files write them, but shown as the key spells them.
    spelled = {as_field(sense): sense for senses in set(scorer.key.senses) for sense in senses}
    given = (scorer.rename(sense) if sense else "" for sense in answers.best())
    pairs = ((a if a in gold else gold[0], a) for gold, a in zip(scorer.golds, given, strict=True))
    return [(spelled.get(gold, gold), spelled.get(answer, answer)) for gold, answer in pairs]


class Confusions:
    """One word's outcomes, counted."""

    def __init__(self, pairs: Iterable[Outcome]) -> None:
        self.counts = Counter(pairs)

    def mistakes(self) -> list[tuple[str, str, int]]:
        """Each gold sense and wrong answer with its count, the commonest first."""
        return [(gold, given, n) for (gold, given), n in self.counts.most_common() if gold != given]

    def as_dict(self) -> dict[str, dict[str, int]]:
        """The counts by gold sense, and then by answer."""
        nested: dict[str, dict[str, int]] = {}
        for (gold, given), count in sorted(self.counts.items()):
            nested.setdefault(gold, {})[given] = count
        return nested

    def senses(self) -> dict[str, SenseScore]:
        """Each sense that is gold or was answered, the commonest first."""
        golds, answers = Counter[str](), Counter[str]()
        for (gold, given), count in self.counts.items():
            golds[gold] += count
            answers[given] += count
        scores = {}
        for sense in sorted({*golds, *answers} - {""}, key=lambda s: (-golds[s], s)):
            right, wanted, offered = self.counts[sense, sense], golds[sense], answers[sense]
            shares = right / max(offered, 1), right / max(wanted, 1), 2 * right / (wanted + offered)
            scores[sense] = SenseScore(wanted, offered, *shares)
        return scores
