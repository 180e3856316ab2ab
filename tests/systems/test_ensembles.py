"""The `stack` node and the `ensemble` preset."""

import json
import random
import subprocess
import sys

import pytest
from helpers import instance

import syntalex
from syntalex import SyntalexError
from syntalex.papers.datasets import DATASETS
from syntalex.systems.config import as_system

STACK = {"kind": "stack", "members": ["tree:collocation", "nb:surface"]}


def planted(count, seed):
    """The target's form tells the sense four times in five, and the word before it nothing."""
    pick, corpus = random.Random(seed), []
    for number in range(count):
        sense = pick.choice("ab")
        form = sense if pick.random() < 0.8 else "ab".replace(sense, "")
        text = f"t{seed}x{number} name{pick.randrange(40)} [form{form}]"
        corpus.append(instance(text, sense, f"w{number % 2}"))
    return corpus


def accuracy(system, train, test):
    return syntalex.score(syntalex.train(train, system).answer(test), test).recall


def test_a_stack_sees_through_a_member_that_has_learned_its_examples_by_heart():
    train, test = planted(300, 0), planted(300, 1)
    members = ["svm,C=100:collocation", "nb:surface"]
    assert accuracy(members[0], train, train) == 1
    assert accuracy(members, train, test) < 0.72
    assert accuracy({"kind": "stack", "members": members}, train, test) > 0.75


@pytest.mark.slow
def test_a_saved_stack_answers_alike_and_without_scikit_learn(tmp_path):
    model, texts = syntalex.train(planted(120, 0), STACK), ["name1 [forma]", "name2 [formb]"]
    model.save(tmp_path / "stack.slx")
    code = (
        "import json, sys, syntalex\n"
        f"print(json.dumps(syntalex.load(sys.argv[1]).probabilities({texts}, word='w0')))\n"
        "assert 'sklearn' not in sys.modules and 'scipy.optimize' not in sys.modules"
    )
    printed = subprocess.check_output([sys.executable, "-c", code, tmp_path / "stack.slx"])
    assert json.loads(printed) == model.probabilities(texts, word="w0")


def test_an_answer_does_not_depend_on_the_others_and_an_unknown_word_gets_none():
    model, test = syntalex.train(planted(120, 0), STACK), planted(6, 1)
    together = model.answer([*test, instance("a [thing]", word="thing")]).probabilities()
    assert together == [*(model.answer([one]).probabilities()[0] for one in test), {}]


@pytest.mark.parametrize("senses", ["a", "aaa", "ab", "aab", "abababa"])
def test_a_stack_trains_on_next_to_nothing(senses):
    corpus = [instance(f"text{n} [form{sense}]", sense) for n, sense in enumerate(senses)]
    assert syntalex.train(corpus, STACK).predict([instance("new [forma]")]) == ["a"]


def test_a_stack_trains_on_one_text():
    corpus = [instance("the same [text]", sense, id_=str(n)) for n, sense in enumerate("abb")]
    assert syntalex.train(corpus, STACK).predict([instance("a [text]")]) == ["b"]


def test_a_stack_is_explained_by_its_members():
    model = syntalex.train(planted(120, 0), STACK)
    report = syntalex.explain(model, word="w0", text="name1 [forma]")
    assert (report["sense"], len(report["classifiers"])) == ("a", 2)


def test_a_stack_needs_two_folds():
    with pytest.raises(SyntalexError, match="folds=1"):
        syntalex.train(planted(10, 0), STACK | {"folds": 1})


def test_members_get_short_names_that_differ():
    assert list(as_system("ensemble").named_members) == ["svm", "nb", "tree"]
    named = as_system(["standard", "fast", "nb:bigram"]).named_members
    assert list(named) == ["ridge", "ridge'", "nb:bigram"]


def test_balance_lets_the_svm_answer_a_rare_sense():
    corpus = [instance(f"{n} [plain]", "common") for n in range(40)]
    corpus += [instance(f"{n} [odd]", "rare") for n in range(2)]
    systems = "svm,C=0.03:surface", "svm,C=0.03,balance=1:surface"
    answers = [syntalex.train(corpus, system).predict([instance("[odd]")]) for system in systems]
    assert answers == [["common"], ["rare"]]


@pytest.mark.slow
def test_evaluate_shows_the_presets_members(sample_train):
    report = syntalex.evaluate(sample_train, "ensemble")
    assert list(report["group"]["members"]) == ["svm", "nb", "tree"]
    assert report["group"]["summed_ensemble"] == report["accuracy"] > report["majority"]


def test_the_preset_and_a_stack_on_senseval_2(corpora):
    train, test = DATASETS["Senseval-2"].load(corpora)
    four = ["tree:unigram", "tree:pos3", "nb:bigram", "svm:collocation"]
    systems = {"preset": "ensemble", "stack": {"kind": "stack", "members": four}, "sum": four}
    systems = {name: as_system(s) for name, s in (systems | {m: m for m in four}).items()}
    report = syntalex.evaluate(train, systems, summed=False, test=test, jobs=1)
    accuracies = {name: figures["accuracy"] for name, figures in report["systems"].items()}
    assert accuracies["preset"] >= 0.70
    assert accuracies["stack"] >= max(accuracies[name] for name in ["sum", *four]) + 0.02


@pytest.mark.parametrize("count", [2, 3])
def test_a_few_examples_a_sense_mislead_neither_a_stack_nor_calibration(count):
    pick = random.Random(0)

    def examples(count):
        return [
            instance(f"t{pick.random()} [form{sense if pick.random() < 0.8 else ''}]", sense, word)
            for word in map("w{}".format, range(60))
            for sense in "ab" * count
        ]

    train, test, members = examples(count), examples(5), ["nb:surface", "svm:collocation"]
    stacked = {"kind": "stack", "members": members}
    assert accuracy(stacked, train, test) == accuracy(members, train, test)
    calibrated = syntalex.train(train, {"kind": "calibrate", "system": "fast"})
    assert calibrated.state["power"] == 1


def test_reports_say_what_a_stack_gained_and_learned():
    corpus, members = planted(300, 0), ["svm,C=100:collocation", "nb:surface"]
    system = {"kind": "stack", "members": members}
    report = syntalex.evaluate(corpus, system)
    gain = report["accuracy"] - report["group"]["summed_ensemble"]
    assert report["over_sum"]["difference"] == pytest.approx(gain) and gain > 0
    assert "above the plain sum of its members" in report.summary[1]
    [weights] = syntalex.explain(syntalex.train(corpus, system))["stacks"]
    poor, good, _ = (sum(pair) for pair in weights.values())
    assert good > poor
