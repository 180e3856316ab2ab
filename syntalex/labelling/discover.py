"""Finding a word's senses with no glossary and no labels: groups of like use."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from syntalex.core.arrays import Array
from syntalex.core.corpus import Instance
from syntalex.core.errors import ConfigError, counted
from syntalex.core.parallel import one_thread
from syntalex.core.progress import progress
from syntalex.formats.marked import marked_text
from syntalex.labelling.inspection import passage
from syntalex.labelling.kit import Kit, opened
from syntalex.labelling.occurrences import SAMPLE, Pool
from syntalex.labelling.places import places_of
from syntalex.reports.report import Report
from syntalex.reports.sections import Table
from syntalex.scoring.copies import plain_words
from syntalex.systems.config import SystemLike
from syntalex.words.stopwords import stop_words

MOST_GROUPS = 50
_MOST_BY_DEFAULT, _ROUNDS = 8, 3
_LEAST_SHARE = 0.01
_TYPICAL_WORDS, _CHARACTERS_A_SIDE, _ROWS_SHOWN = 8, 150, 3


class Group(NamedTuple):
    """Occurrences of like use, by key and with the most typical first; and their typical words."""

    members: dict[str, Instance]
    words: list[str]


def discover(
    *data: Any, system: SystemLike | None = None, groups: int | None = None, **options: Any
) -> Report:
    """Sort each word's occurrences into groups of like use, the largest first.

    Of a word with over 1,000 distinct occurrences, a random 1,000 are grouped.

    Args:
        *data: Files or lists of running text, or anything that `read` takes.
        system: A preset: by default ``contextual``, or without its extra ``fast``.
        groups: How many groups each word gets; by default, as many as stand apart best.
        **options: `words` to look for, or a glossary as `senses`; `lines`, as in `read_collection`;
            and `read`'s and `train`'s options for files and annotation.
    """
    if groups is not None and not 1 <= groups <= MOST_GROUPS:
        raise ConfigError(f"groups must be from 1 to {MOST_GROUPS}, not {groups}")
    (kit, batches), pool = opened(data, system, **options), Pool()
    for batch in batches:
        pool.add(batch)
    pool.check(kit.inventory.senses)
    found = {}
    with one_thread(), progress("Grouping", len(pool.words)) as advance:
        for word in pool.words:
            found[word] = Grouping(kit, pool, word).groups(groups)
            advance(1)
    return Report(
        f"{counted(sum(map(len, found.values())), 'group')} of {counted(len(found), 'word')}",
        [table for word, own in found.items() for table in _tables(word, own, pool.count(word))],
        {
            "words": {
                w: {"occurrences": pool.count(w), "groups": list(map(_record, own))}
                for w, own in found.items()
            }
        },
    )


class Grouping:
    """A sample of one word's occurrences, joined into a tree by Ward's method."""

    def __init__(self, kit: Kit, pool: Pool, word: str) -> None:
        from scipy.cluster.hierarchy import linkage

        kept, self._language = pool.words[word], kit.annotator.language
        self._sample = {key: kept[key] for key in pool.shuffled(word)[:SAMPLE]}
        data = kit.data(
            [instance.alone() for instance in self._sample.values()], kit.senses_of(word)
        )
        self._places = places_of(data, kit.learner.features).astype(float)
        self._tree = linkage(self._places, "ward") if len(self._sample) > 1 else None

    def groups(self, count: int | None = None) -> list[Group]:
        """So many groups, or as many as give the best silhouette."""
        counts = [count] if count else range(2, min(_MOST_BY_DEFAULT, len(self._sample) // 3) + 1)
        numbers = max(map(self._cut, counts or [1]), key=self._silhouette)
        keys, groups = list(self._sample), []
        for number in np.argsort(-np.bincount(numbers), kind="stable").tolist():
            rows = np.flatnonzero(numbers == number)
            distances = np.linalg.norm(self._places[rows] - self._places[rows].mean(axis=0), axis=1)
            groups.append(
                {keys[r]: self._sample[keys[r]] for r in rows[distances.argsort(kind="stable")]}
            )
        return list(map(Group, groups, _typical_words(groups, self._language)))

    def _cut(self, count: int) -> Array:
        """Each row's group from 0, once the rows have moved to the nearest of the larger groups."""
        from scipy.cluster.hierarchy import fcluster

        places = self._places
        numbers = (
            np.zeros(1, int) if self._tree is None else fcluster(self._tree, count, "maxclust")
        )
        for _ in range(_ROUNDS):
            kept = np.flatnonzero(np.bincount(numbers) > _LEAST_SHARE * len(places) / 2)
            centres = np.array([places[numbers == number].mean(axis=0) for number in kept])
            numbers = (places @ centres.T - (centres**2).sum(axis=1) / 2).argmax(axis=1)
        return np.unique(numbers, return_inverse=True)[1]

    def _silhouette(self, numbers: Array) -> float:
        from sklearn.metrics import silhouette_score

        has_score = 1 < numbers.max() + 1 < len(numbers)
        return float(silhouette_score(self._places, numbers)) if has_score else -1


def _typical_words(groups: Sequence[Mapping[str, Instance]], language: str) -> list[list[str]]:
    """For each group, the words near its targets that the other groups have less often."""

    def near(i: Instance) -> set[str]:
        left, right = passage(i, _CHARACTERS_A_SIDE)[::2]
        words = {*plain_words(left), *plain_words(right)} - {*plain_words(i.target)}
        return {word for word in words - stop_words(language) if not word.isdigit()}

    counts = [Counter(word for i in group.values() for word in near(i)) for group in groups]
    overall, total = sum(counts, Counter[str]()), sum(map(len, groups))
    typical = []
    for group, own in zip(groups, counts, strict=True):
        others = total - len(group)
        leads = {
            word: np.sqrt(count)
            * np.log(count / len(group) / ((overall[word] - count + 1) / (others + 1)))
            if others
            else count
            for word, count in own.items()
            if count > 1 or len(group) < 3
        }
        ranked = sorted((word for word in leads if leads[word] > 0), key=lambda w: (-leads[w], w))
        typical.append(ranked[:_TYPICAL_WORDS])
    return typical


def _record(group: Group) -> dict[str, Any]:
    rows = [
        {"id": i.id or key, "document": i.document.id, "text": marked_text(i)}
        for key, i in group.members.items()
    ]
    return {"size": len(rows), "typical_words": group.words, "occurrences": rows}


def _tables(word: str, groups: Sequence[Group], found: int) -> list[Table]:
    total = sum(len(group.members) for group in groups)
    return [
        Table(
            f"{word}, group {number}: {len(members):,} of {'a random ' * (found > total)}{total:,}",
            ["Document", "Context"],
            [(i.document.id or i.id, passage(i)) for i in members.values()],
            f"Typical words: {', '.join(words)}" if words else "",
            brief=_ROWS_SHOWN,
            minor=["Document"],
        )
        for number, (members, words) in enumerate(groups, 1)
    ]
