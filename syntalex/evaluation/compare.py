"""Comparing any systems' answers."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from xxhash import xxh3_64_hexdigest

from syntalex.core.answers import Answers
from syntalex.core.corpus import Instance
from syntalex.core.errors import ConfigError, DataError, counted, examples, log
from syntalex.core.files import PathLike
from syntalex.core.key import Key
from syntalex.core.sensemap import SenseMap
from syntalex.evaluation.definitions import Definitions
from syntalex.evaluation.group import Group
from syntalex.evaluation.results import GoldStandard, fingerprint
from syntalex.evaluation.saved_answers import lists_all_tested
from syntalex.evaluation.sections.ensembles import ensembles
from syntalex.evaluation.sections.overview import overview, standing
from syntalex.evaluation.sections.stacking import stacking
from syntalex.evaluation.sections.words import word_report
from syntalex.formats.answers.lines import named_answer_files, read_answers
from syntalex.reports.caveats import keeps_caveats
from syntalex.reports.report import Report
from syntalex.reports.sections import Part
from syntalex.scoring.combiners.base import combine, reordered
from syntalex.scoring.scorer import Scorer, as_key, spelled_like, unused_ids
from syntalex.words.alignment import align
from syntalex.words.glossary import SenseTable
from syntalex.words.names import Names


@keeps_caveats
def compare(
    answers: Mapping[str, Answers] | Iterable[PathLike] | PathLike,
    key: Key | Iterable[Instance] | PathLike,
    *,
    data: Iterable[Instance] | None = None,
    words: Iterable[str] | None = None,
    senses: SenseTable | None = None,
    sense_map: SenseMap | None = None,
    grain: str = "fine",
    seed: int = 0,
    encoding: str | None = None,
) -> Report:
    """Report what systems get right together and apart.

    Args:
        answers: Each system's answers by its name; or answer files, and folders of them.
        key: A key or its file, or labelled instances.
        data: The test instances, if `key` is not, so that errors can be shown in context.
        words: Compare on these words only.
        senses: A table as `read_senses` gives it, for the senses' definitions.
        sense_map: The sense hierarchy, which the mixed and coarse grains need.
        grain: ``fine``, ``mixed`` or ``coarse``.
        seed: The seed of the statistics.
        encoding: The answer files' encoding.
    """
    if not isinstance(key, Key | str | os.PathLike):
        key = list(key)
        data = key if data is None else data
    gold = as_key(key)
    if words:
        chosen = set(Names(gold.words).chosen(words, "the key"))
        gold = gold.take([row for row, word in enumerate(gold.words) if word in chosen])
    given: Iterable[tuple[str, Answers]]
    if isinstance(answers, Mapping):
        given = answers.items()
    else:
        files = named_answer_files([answers] if isinstance(answers, str | os.PathLike) else answers)
        # A file's own ids take most of its memory, so each is let go once it is in the key's order.
        given = ((name, read_answers(path, encoding)) for name, path in files.items())
        if files and all(map(lists_all_tested, files.values())):
            given = list(given)
            gold = _tested(gold, (read for _, read in given))
    systems = dict(_in_order(given, gold, notes_unused=not words))
    if not systems:
        raise ConfigError("there are no answers to compare")
    summed = combine(list(systems.values()))
    scorer = Scorer(spelled_like(gold, [summed]), sense_map, grain)
    standard = GoldStandard(scorer, _instances(gold, data), seed)
    members = [standard.result(name, own) for name, own in systems.items()]
    # A table reads best from the top system down, and the JSON keeps the order given.
    ranked = sorted(members, key=lambda member: -member.accuracy)
    scores = [
        scorer.weighted_credits(m.answers).mean() if m.answers.hedged else m.accuracy
        for m in ranked
    ]
    group = Group(members) if len(members) > 1 else None
    main = standard.result(f"the {group.method}", summed) if group else ranked[0]
    parts = [
        Part([], {"instances": len(gold), "words": len(standard.slices.words)}),
        overview(ranked, scores),
        ensembles(group) if group else Part([], {"pairs": []}, [f"{standing(main)}."]),
        stacking(members),
        word_report(main, ranked, group, Definitions.of(standard.senses(), senses)),
    ]
    signature = standard.signature(
        answers=f"{len(members)}#{fingerprint([_content(member.answers) for member in members])}",
        key=f"{len(gold)}#{fingerprint([gold.ids, gold.senses])}",
    )
    return Report.of(
        f"Comparison of {counted(len(members), 'system')}: {standard}", parts, signature
    )


def _in_order(
    systems: Iterable[tuple[str, Answers]], key: Key, notes_unused: bool
) -> Iterator[tuple[str, Answers]]:
    """Each system's answers in the key's order."""
    unused: dict[str, list[str]] = {}
    for name, answers in systems:
        matches = align(key, answers)
        if max(matches, default=-1) < 0:
            # The scorer's error shows what each side has.
            try:
                Scorer(key).aligned(answers)
            except DataError as error:
                raise DataError(f"{name}: {error}") from None
        if ids := unused_ids(answers, matches):
            unused[name] = ids
        yield name, replace(reordered(answers, key, matches), hedged=answers.hedged)
    if unused and notes_unused:
        ids = [id_ for own in unused.values() for id_ in own]
        log.warning(
            f"Did not score {counted(len(ids), 'answer')} of {examples(unused)}, repeated or not "
            f"in the key: {examples(dict.fromkeys(ids))}"
        )


def _tested(key: Key, systems: Iterable[Answers]) -> Key:
    rows = sorted(
        {row for given in systems for row, found in enumerate(align(key, given)) if found >= 0}
    )
    if 0 < len(rows) < len(key):
        log.info(f"Comparing on the {len(rows):,} of the key's {len(key):,} that `evaluate` tested")
    return key.take(rows) if rows else key


def _instances(key: Key, data: Iterable[Instance] | None) -> Sequence[Instance | None]:
    if data is None:
        return [None] * len(key)
    listed = list(data)
    found = align(key, Key([i.id for i in listed], [i.word for i in listed], [()] * len(listed)))
    lacking = [id_ for id_, row in zip(key.ids, found, strict=True) if row < 0]
    if len(lacking) == len(key):
        raise DataError(f"the data has no instance of the key, whose ids are {examples(key.ids)}")
    if lacking:
        log.warning(f"The data lacks {counted(len(lacking), 'instance')}: {examples(lacking)}")
    return [listed[row] if row >= 0 else None for row in found]


def _content(answers: Answers) -> str:
    matrix = answers.matrix
    arrays = matrix.indptr.astype("<i8"), matrix.indices.astype("<i8"), matrix.data.astype("<f8")
    return fingerprint([answers.senses, *(xxh3_64_hexdigest(a.tobytes()) for a in arrays)])
