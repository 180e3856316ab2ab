"""Training the best-system predictor on one corpus, or on answer files, for use on another."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from syntalex.core.answers import Answers
from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import ConfigError, DataError, counted, examples, log
from syntalex.core.files import PathLike, atomic_write
from syntalex.core.key import Key
from syntalex.formats.reading import as_corpus
from syntalex.models.training import labelled, set_up
from syntalex.scoring.scorer import Scorer, as_key
from syntalex.scoring.slices import Slices
from syntalex.systems.base import ambiguous_words
from syntalex.systems.config import SystemLike, as_system, to_config
from syntalex.systems.select import Select
from syntalex.systems.word_factors import LEAST_WORDS, Factors, Profile
from syntalex.words.alignment import key_word
from syntalex.words.names import Names

_DIGITS = 4


def train_predictor(
    corpus: Iterable[Instance],
    system: SystemLike = "oe2",
    *,
    answers: Mapping[str, Answers] | Sequence[tuple[str, Answers]] = (),
    key: Key | Iterable[Instance] | None = None,
    output: PathLike | None = None,
    **training: Any,
) -> Select:
    """Learn which system suits which words, and give a system to `train` on other words.

    Args:
        corpus: Labelled instances, which give the words' factors.
        system: A selection, such as ``oe1`` or ``oe2``. Without `answers`, its members are
            cross-validated on `corpus`.
        answers: Test answers of any systems that were trained on `corpus`, each under the name of
            the learner that it stands for, such as ``svm``. Those of one learner are averaged.
        key: The gold senses for `answers`.
        output: A system file to write, for ``--config``.
        **training: The options of `train`.
    """
    node, words = as_system(system), labelled(as_corpus(corpus))
    named = list(answers.items() if isinstance(answers, Mapping) else answers)
    if not isinstance(node, Select):
        raise ConfigError('a predictor needs a system of kind "select", such as oe1 or oe2')
    if bool(named) != (key is not None):
        raise ConfigError("answer files and their key go together: give --answers and --test-key")
    node = replace(node, by="factors", profiled=(), profiles=())
    _check_enough(len(ambiguous_words(words)), "the data")
    if key is not None:
        profiles = _from_answers(node, words, named, as_key(key))
        _check_enough(len(profiles), "what the data, the key and the answers share")
    else:
        [settled], data = set_up(words, [node], **{**training, "backoff": "none"})
        assert isinstance(settled, Select)
        profiles = [settled.by_candidate(word) for word in settled.cross_validated(data)]
    node = replace(node, profiled=node.candidates, profiles=tuple(map(_rounded, profiles)))
    if output is not None:
        import tomli_w

        with atomic_write(output) as stream:
            stream.write("# Optimal Ensembling with a trained predictor. Use it with --config.\n")
            stream.write(tomli_w.dumps(to_config(node)))
    return node


def _check_enough(count: int, place: str) -> None:
    if count < LEAST_WORDS:
        raise DataError(f"a predictor needs {LEAST_WORDS} ambiguous words, and {place} has {count}")


def _from_answers(
    node: Select, corpus: Corpus, named: Sequence[tuple[str, Answers]], key: Key
) -> list[Profile]:
    members = np.array([_stands_for(name, node.candidates) for name, _ in named]).T
    if lacking := [c for c, files in zip(node.candidates, members, strict=True) if not files.any()]:
        raise ConfigError(
            f"no answers stand for {examples(lacking)}; add --answers {lacking[0]}=FILE"
        )
    scorer, slices = Scorer(key), Slices(key, [None] * len(key))
    given = [scorer.aligned(answers) for _, answers in named]
    accuracies = np.array([slices.means(scorer.credits(answers)) for answers in given])
    # A system that skipped a word says nothing about it.
    attempted = np.array([slices.means(answers.answered) > 0 for answers in given])
    names, ambiguous = Names(corpus.words), set(ambiguous_words(corpus))
    spelled = {key_word(instance.word, instance.id): instance.word for instance in corpus}
    profiles, left_out = [], []
    for name, slice_ in slices.words.items():
        word, counts = spelled.get(name) or names.own(name), members * attempted[:, slice_]
        if word in ambiguous and counts.any(axis=1).all():
            means = (counts @ accuracies[:, slice_] / counts.sum(axis=1)).tolist()
            tested = int(slices.sizes[slice_])
            profiles.append(Profile(word, Factors.of(corpus, word), tested, tuple(means)))
        else:
            left_out.append(name)
    if left_out:
        log.warning(
            f"Left out {counted(len(left_out), 'word')} of the key without answers, or without "
            f"two senses in the data: {examples(left_out)}"
        )
    return profiles


def _stands_for(name: str, candidates: Sequence[str]) -> list[bool]:
    """``svm-pos3.answers`` stands for ``svm``, and plain ``svm`` for ``svm,C=0.1`` too."""
    ours, *theirs = (
        " ".join([*re.findall(r"[^\W_]+", n.lower()), ""]) for n in (name, *candidates)
    )
    longest = max((other for other in theirs if ours.startswith(other)), key=len, default=None)
    matches = [other == longest if longest else other.startswith(ours) for other in theirs]
    if not ours or not any(matches):
        raise ConfigError(
            f"cannot tell which of {examples(candidates, 8)} the answers {name!r:.60} stand for; "
            f"name it, as in --answers {candidates[0]}=FILE"
        )
    return matches


def _rounded(profile: Profile) -> Profile:
    return profile._replace(
        factors=Factors(*(round(factor, _DIGITS) for factor in profile.factors)),
        accuracies=tuple(round(accuracy, _DIGITS) for accuracy in profile.accuracies),
    )
