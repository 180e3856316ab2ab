"""Comparing any systems' answers."""

import os
from collections.abc import Iterable, Mapping, Sequence

from syntalex.core.answers import Answers
from syntalex.core.corpus import Instance
from syntalex.core.errors import ConfigError, DataError, counted, examples, log
from syntalex.core.files import PathLike
from syntalex.core.key import Key
from syntalex.core.sensemap import SenseMap
from syntalex.evaluation.results import GoldStandard, Result, fingerprint
from syntalex.evaluation.saved_answers import lists_all_tested
from syntalex.evaluation.sections.ensembles import Group
from syntalex.evaluation.sections.overview import overview
from syntalex.evaluation.sections.words import word_report
from syntalex.formats.answers.lines import named_answer_files, read_answers
from syntalex.reports.report import Report
from syntalex.reports.sections import Part
from syntalex.scoring.combiners.base import combine
from syntalex.scoring.scorer import Scorer, as_key, note_unused, spelled_like
from syntalex.words.alignment import align
from syntalex.words.names import Names


def compare(
    answers: Mapping[str, Answers] | Iterable[PathLike] | PathLike,
    key: Key | Iterable[Instance],
    *,
    data: Iterable[Instance] | None = None,
    words: Iterable[str] | None = None,
    sense_map: SenseMap | None = None,
    grain: str = "fine",
    seed: int = 0,
    encoding: str | None = None,
) -> Report:
    """Report what systems get right together and apart.

    Args:
        answers: Each system's answers by its name; or answer files, and folders of them.
        key: A key, or labelled instances.
        data: The test instances, if `key` is not, so that errors can be shown in context.
        words: Compare on these words only.
        sense_map: The sense hierarchy, which the mixed and coarse grains need.
        grain: ``fine``, ``mixed`` or ``coarse``.
        seed: The seed of the statistics.
        encoding: The answer files' encoding.
    """
    if not isinstance(key, Key):
        key = list(key)
        data = key if data is None else data
    gold = as_key(key)
    if words:
        chosen = set(Names(gold.words).chosen(words, "the key"))
        gold = gold.take([row for row, word in enumerate(gold.words) if word in chosen])
    if isinstance(answers, Mapping):
        systems = dict(answers)
    else:
        files = named_answer_files([answers] if isinstance(answers, str | os.PathLike) else answers)
        systems = {name: read_answers(path, encoding) for name, path in files.items()}
        if files and all(map(lists_all_tested, files.values())):
            gold = _tested(gold, systems.values())
    if not systems:
        raise ConfigError("there are no answers to compare")
    standard = GoldStandard(
        Scorer(spelled_like(gold, systems.values()), sense_map, grain), _instances(gold, data), seed
    )
    members = [_result(standard, name, given) for name, given in systems.items()]
    if not words:
        note_unused(systems.values(), gold)
    # A table reads best from the top system down, and the JSON keeps the order given.
    ranked = sorted(members, key=lambda member: -member.accuracy)
    scores = [
        standard.scorer.weighted_credits(m.answers).mean() if systems[m.name].hedged else m.accuracy
        for m in ranked
    ]
    group, main = Group(members) if len(members) > 1 else None, ranked[0]
    if group:
        main = standard.result(f"the {group.method}", combine([m.answers for m in members]))
    accuracies = overview(ranked, scores)
    together = group.part() if group else Part([], {"pairs": []})
    by_word = word_report(main, ranked, group, senses_shown=False)
    signed = standard.signature(
        answers=f"{len(members)}#{fingerprint([_content(member.answers) for member in members])}",
        key=f"{len(gold)}#{fingerprint([gold.ids, gold.senses])}",
    )
    figures = {
        "signature": signed,
        "instances": len(gold),
        "words": len(standard.slices.words),
        "systems": accuracies.data,
        **together.data,
        **by_word.data,
    }
    sections = [*accuracies.sections, *together.sections, *by_word.sections]
    title = f"Comparison of {counted(len(members), 'system')}: {standard}"
    return Report(title, sections, figures, f"Signature: {signed}")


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


def _result(standard: GoldStandard, name: str, answers: Answers) -> Result:
    try:
        return standard.result(name, standard.scorer.aligned(answers))
    except DataError as error:
        raise DataError(f"{name}: {error}") from None


def _content(answers: Answers) -> object:
    matrix = answers.matrix
    return answers.senses, [a.tolist() for a in (matrix.indptr, matrix.indices, matrix.data)]
