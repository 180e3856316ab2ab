"""Learning a combination from answers, and the report of it."""

import json

import numpy as np
import pytest
from scipy.optimize import approx_fprime

from syntalex.core.answers import Answers
from syntalex.core.key import Key
from syntalex.core.sensemap import SenseMap
from syntalex.evaluation.results import GoldStandard
from syntalex.evaluation.sections.stacking import stacking
from syntalex.reports.report import Report
from syntalex.scoring.combiners.base import combine
from syntalex.scoring.scorer import Scorer
from syntalex.scoring.stacking import fit_stack, stack, summing

SENSES = "abcd"


def key_of(size, seed=0, times=1):
    gold = np.random.default_rng(seed).choice(list(SENSES), size).tolist()
    ids, words = [str(n) for n in range(size)], [f"w{n % 3}" for n in range(size)]
    return Key(ids * times, words * times, [(sense,) for sense in gold] * times)


def tool(key, accuracy, seed):
    """A system that names one sense, and whose errors are its own."""
    random, rows = np.random.default_rng(1000 + seed), {}
    for id_, [gold] in zip(key.ids, key.senses, strict=True):
        wrong = SENSES.replace(gold, "")[random.integers(3)]
        rows.setdefault(id_, {gold if random.random() < accuracy else wrong: 1.0})
    return Answers.from_rows(key.ids, key.words, [rows[id_] for id_ in key.ids])


def weighing(key, seed):
    rows = np.random.default_rng(seed).dirichlet(np.ones(4), len(key)).tolist()
    return Answers.from_rows(key.ids, key.words, [dict(zip(SENSES, r, strict=True)) for r in rows])


def silent(key):
    return Answers.from_rows(key.ids, key.words, [{}] * len(key))


def reported(key, systems, **grain):
    standard = GoldStandard(Scorer(key, **grain), [None] * len(key))
    return stacking([standard.result(name, answers) for name, answers in systems.items()])


def test_a_stack_trusts_the_good_member_that_a_sum_outvotes():
    def members(key, seed):
        poor = tool(key, 0.4, seed + 1)
        return [tool(key, 0.9, seed), poor, poor, poor]

    known, new = key_of(400), key_of(400, seed=1)
    weights = fit_stack(members(known, 0), Scorer(known), [1, 1, 1, 1])
    stacked = stack(members(new, 5), weights)
    assert Scorer(new).credits(combine(members(new, 5))).mean() < 0.5
    assert Scorer(new).credits(stacked).mean() > 0.85
    assert stacked.matrix.sum(axis=1) == pytest.approx(1)


def test_the_weights_are_the_likeliest_given_the_examples():
    key = key_of(2000)
    members = [combine([tool(key, 0.6, n), weighing(key, n)], weights=[1, 3]) for n in range(2)]

    def loss(weights):
        stacked = stack(members, weights.reshape(2, 2))
        return -np.log(Scorer(key).weighted_credits(stacked)).mean()

    def slope(weights):
        return np.abs(approx_fprime(weights.ravel(), loss, 0.01)).max()

    assert slope(fit_stack(members, Scorer(key), [1, 1])) < slope(summing([1, 1])) / 10


def test_with_nothing_to_learn_from_it_is_the_weighted_sum():
    key = key_of(50)
    members = [weighing(key, n) for n in range(3)]
    unanswerable = Key(key.ids, key.words, [("z",)] * len(key))
    weights = fit_stack(members, Scorer(unanswerable), [3, 1, 2])
    assert stack(members, weights).best() == combine(members, weights=[3, 1, 2]).best()


def test_a_row_is_answered_if_any_member_answers_it_and_a_tie_goes_to_the_first_sense():
    rows = [[{"b": 1}, {}, {}], [{"a": 1}, {"c": 0.5}, {}]]
    members = [Answers.from_rows("123", "www", each) for each in rows]
    assert stack(members, summing([1, 1])).best() == ["a", "c", None]


def test_the_report_finds_the_few_that_matter_and_passes_over_a_copy():
    key = key_of(900)
    systems = {f"guess {n}": tool(key, 0.25, 10 + n) for n in range(6)}
    systems |= {f"good {n}": tool(key, 0.75, n) for n in range(3)}
    systems["good 0 again"] = systems["good 0"]
    part = reported(key, systems)
    figures = json.loads(json.dumps(part.data))["stack"]
    assert sorted(name[:6] for name in figures["few"]["systems"]) == ["good 0", "good 1", "good 2"]
    assert figures["accuracy"] > figures["best_single"] + 0.08
    assert figures["few"]["accuracy"] == pytest.approx(figures["accuracy"], abs=0.02)
    assert figures["over_best_single"]["p_value"] < 0.001
    assert "all 10 systems" in Report("", part.sections, part.data).render("full")


@pytest.mark.slow
@pytest.mark.parametrize("times", [1, 3])
def test_the_report_finds_no_gain_among_many_guesses(times):
    picked, figures = [], []
    for seed in range(6):
        key = key_of(100, seed, times)
        systems = {str(n): tool(key, 0.25, 40 * seed + n) for n in range(30)}
        own = reported(key, systems).data["stack"]
        picked.append(own["best_single"])
        figures.append([own["accuracy"], own["few"]["accuracy"]])
    # Picked with the key in hand, even one of them looks better than chance.
    assert np.mean(picked) > 0.32
    assert np.mean(figures, axis=0) == pytest.approx(0.25, abs=0.045)


def test_systems_that_answer_different_instances_add_up():
    key = key_of(200)
    right, half = tool(key, 1, 0), np.arange(200) % 2 == 0
    rows = right.probabilities()
    halves = {
        name: Answers.from_rows(
            key.ids, key.words, [row if kept else {} for row, kept in zip(rows, mask, strict=True)]
        )
        for name, mask in (("even", half), ("odd", ~half), ("odd again", ~half))
    }
    steps = reported(key, halves).data["stack"]["few"]["steps"]
    assert steps[0]["accuracy"] <= 0.5
    assert [step["accuracy"] for step in steps[1:]] == [1]


def test_the_report_scores_at_the_keys_grain():
    key = key_of(60)
    one_family = SenseMap(dict.fromkeys(SENSES, ((4, "top"),)))
    systems = {str(n): tool(key, 0.3, n) for n in range(2)}
    figures = reported(key, systems, sense_map=one_family, grain="coarse").data["stack"]
    assert figures["accuracy"] == 1


@pytest.mark.parametrize(("size", "count"), [(1, 2), (29, 3), (100, 1)])
def test_there_is_no_report_on_too_little(size, count):
    key = key_of(size)
    part = reported(key, {str(n): tool(key, 0.5, n) for n in range(count)})
    assert (part.sections, part.data) == ([], {"stack": None})


@pytest.mark.parametrize("accuracy", [0, 1])
def test_systems_that_are_alike_or_silent_do_no_harm(accuracy):
    key = key_of(30)
    same = tool(key, accuracy, 0)
    figures = reported(key, {"a": same, "b": same, "silent": silent(key)}).data["stack"]
    assert (figures["accuracy"], figures["few"]["systems"]) == (accuracy, ["a"])
    assert reported(key, {"a": silent(key), "b": silent(key)}).data["stack"]["accuracy"] == 0
