import json
import logging
import random
from dataclasses import replace

import pytest

import syntalex
from syntalex import Corpus, Document, Instance, SyntalexError
from syntalex.systems.config import as_system
from syntalex.systems.word_factors import Factors

BY_FORM, BY_CONTEXT = "tree:surface", "nb:collocation"
SELECT = {"kind": "select", "folds": 3, "members": [BY_FORM, BY_CONTEXT]}


def word(name, senses, clue, seed, size=24):
    """Made-up instances whose sense shows in the target's `form`, the `context`, or `both`."""
    draw = random.Random(f"{seed} {name}")
    for number in range(size):
        sense = number % senses
        shown = {
            place: sense if clue in (place, "both") else draw.randrange(senses)
            for place in ("form", "context")
        }
        left, target = f"n{seed}x{number} the clue{shown['context']} ", f"form{shown['form']}"
        if clue == "form":
            left = f"n{seed}x{number} the "
        document = Document(f"{left}{target} of the {name}", "en")
        end = len(left) + len(target)
        yield Instance(document, len(left), end, name, f"{name}.{number}", (f"s{sense}",))


def lexicon(prefix, seed, count=12):
    """Words with two senses need their form, and those with four their context."""
    kinds = [(2, "form"), (4, "context")]
    return Corpus(i for n in range(count) for i in word(f"{prefix}{n}", *kinds[n % 2], seed))


def accuracy(model, test):
    return syntalex.score(model.answer(test), test).recall


def write_corpus(path, corpus):
    body = "".join(
        f'<lexelt item="{i.word}"><instance id="{i.id}"><answer senseid="{i.senses[0]}"/>'
        f"<context>{i.left}<head>{i.target}</head>{i.right}</context></instance></lexelt>\n"
        for i in corpus
    )
    path.write_text(f'<corpus lang="en">{body}</corpus>')
    return path


def test_word_factors():
    senses = ["a"] * 6 + ["b"] * 4 + ["c"] * 2
    pairs = zip(word("w", 2, "form", 0, 12), senses, strict=True)
    corpus = Corpus(replace(instance, senses=(sense,)) for instance, sense in pairs)
    assert Factors.of(corpus, "w") == Factors(grain=3, posex=4, negex=8, dominance=0.5)


def test_selection_beats_each_member_and_reports_its_gains():
    train, test = lexicon("w", 0), lexicon("w", 1)
    report = syntalex.evaluate(train, SELECT, test=test)
    gains = report["optimal_ensembling"]
    best_base = max(accuracy(syntalex.train(train, member), test) for member in SELECT["members"])
    assert best_base < 0.8
    assert report["accuracy"] == gains["selected"]["accuracy"] == 1
    assert gains["by"] == "factors"
    assert gains["best_base"]["accuracy"] == pytest.approx(best_base)
    assert gains["net_gain"] == gains["gross_gain"] == pytest.approx(1 - best_base)
    assert gains["picked_best"] == 1
    [plot] = [section for section in report.sections if section.title == "Who wins where"]
    assert {name: set(points) for name, points in plot.groups.items()} == {
        "tree": {(12, 12)},
        "nb": {(6, 18)},
    }


def test_a_misled_predictor_reports_a_negative_net_gain():
    taught = syntalex.train_predictor(lexicon("w", 0), SELECT)
    train, test = (
        Corpus([*word("a", 2, "context", seed), *word("b", 4, "form", seed)]) for seed in (0, 1)
    )
    gains = syntalex.evaluate(train, taught, test=test)["optimal_ensembling"]
    assert gains["net_gain"] < 0 < gains["gross_gain"]
    assert gains["picked_best"] == 0
    assert gains["cross_validation"]["picked_best"] == gains["cross_validation"]["accuracy"] == 1


def test_the_test_key_changes_no_answer(tmp_path):
    train, test = lexicon("w", 0), lexicon("w", 1)
    for name, its in {"true": test, "false": [replace(i, senses=("s0",)) for i in test]}.items():
        syntalex.evaluate(train, SELECT, test=its, save_answers=tmp_path / name)
    [true], [false] = (list((tmp_path / name).iterdir()) for name in ("true", "false"))
    assert true.read_text() == false.read_text()


def test_few_words_are_selected_by_cross_validation_with_one_note(caplog):
    with caplog.at_level(logging.WARNING, "syntalex"):
        report = syntalex.evaluate(lexicon("w", 0, count=2), SELECT, folds=3)
    assert caplog.text.count("Selecting by cross-validation") == 1
    assert report["optimal_ensembling"]["by"] == "cross-validation"
    assert report["accuracy"] == 1


@pytest.mark.parametrize("size", [1, 2, 3])
def test_tiny_data_still_trains(size):
    corpus = Corpus(word("w", 2, "form", 0, size))
    assert syntalex.train(corpus, SELECT).answer(corpus).answered.all()


def test_a_close_second_joins_a_multifset_with_an_equal_vote():
    members = ["nb:surface", BY_CONTEXT]
    train = Corpus([*word("close", 2, "both", 0), *word("far", 4, "context", 0)])
    test = Corpus([*word("close", 2, "form", 1, 2), *word("far", 4, "context", 1, 2)])
    system = {**SELECT, "members": members, "multifset": 0.05}
    given = syntalex.train(train, system).probabilities(test)
    summed, single = (syntalex.train(train, s).probabilities(test) for s in (members, BY_CONTEXT))
    assert given == [pytest.approx(row) for row in summed[:2] + single[2:]]


def test_the_model_saves_predicts_and_explains_only_what_was_chosen(tmp_path):
    train, test = Corpus([*lexicon("w", 0), *word("one", 1, "form", 0)]), lexicon("w", 1)
    model = syntalex.train(train, SELECT)
    model.save(tmp_path / "oe.slx")
    loaded = syntalex.load(tmp_path / "oe.slx")
    assert loaded.probabilities(test) == model.probabilities(test)
    assert loaded.predict([*word("one", 1, "form", 1, 1), *word("new", 1, "form", 1, 1)]) == [
        "s0",
        None,
    ]
    assert len(syntalex.explain(loaded, "w0")["words"]["w0"]["classifiers"]) == 1


def test_a_model_is_no_larger_for_a_member_that_it_never_chose(tmp_path):
    train, sizes = Corpus(word("w", 2, "form", 0, 400)), []
    for name, members in {"one": [BY_FORM], "two": [BY_FORM, "nb:topic"]}.items():
        syntalex.train(train, {**SELECT, "members": members}).save(tmp_path / name)
        sizes.append((tmp_path / name).stat().st_size)
    assert sizes[1] < sizes[0] + 1000


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["oe1", "oe2"])
def test_presets(preset, sample_train, sample_test):
    report = syntalex.evaluate(sample_train, preset, test=sample_test)
    gains = report["optimal_ensembling"]
    assert report["accuracy"] > report["majority"]
    assert report["accuracy"] == pytest.approx(gains["best_base"]["accuracy"] + gains["net_gain"])


def test_a_predictor_file_is_the_system_itself(tmp_path):
    corpus = Corpus([*lexicon("w", 0), *word('odd "\\ \x7f é', 2, "form", 0)])
    taught = syntalex.train_predictor(corpus, SELECT, output=tmp_path / "oe.toml")
    assert as_system(tmp_path / "oe.toml") == taught


def test_a_predictor_forgets_the_words_that_it_is_used_on(tmp_path):
    taught = syntalex.train_predictor(lexicon("w", 0), SELECT)
    syntalex.train(word("w3.n", 2, "form", 0), taught).save(tmp_path / "oe.slx")
    model = syntalex.load(tmp_path / "oe.slx")
    assert {p.word for p in taught.profiles} - {p.word for p in model.system.profiles} == {"w3"}
    with pytest.raises(SyntalexError, match="train it on another corpus"):
        syntalex.train(lexicon("w", 1), taught)


def test_a_predictor_from_answer_files_serves_another_corpus(run, tmp_path):
    train, test = (write_corpus(tmp_path / f"{s}.xml", lexicon("w", s)) for s in (0, 1))
    other = write_corpus(tmp_path / "other.xml", lexicon("v", 2, count=2))
    saved, config, taught = tmp_path / "saved", tmp_path / "select.toml", tmp_path / "oe.toml"
    config.write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in SELECT.items()))
    syntalex.evaluate(
        syntalex.read(train), SELECT["members"], test=syntalex.read(test), save_answers=saved
    )
    [bayes], [tree] = saved.glob("nb*"), saved.glob("tree*")
    tree = tree.rename(tmp_path / "run=1")
    teach = ["train-predictor", train, "--config", config, "--test-key", test, "-o", taught]
    run(*teach, "--answers", bayes, "--answers", f"tree={tree}")
    report = json.loads(run("evaluate", other, "--config", taught, "--json").stdout)
    assert (report["optimal_ensembling"]["by"], report["accuracy"]) == ("factors", 1)
    assert "no answers stand for 'tree'" in run(*teach, "--answers", bayes, status=2).stderr
    assert "cannot tell which" in run(*teach, "--answers", tree, status=2).stderr


@pytest.mark.parametrize(
    ("system", "count", "message"),
    [
        ("fast", 12, 'kind "select"'),
        (SELECT, 4, "needs 10 ambiguous words"),
        ({**SELECT, "factors": ["size"]}, 12, "factors"),
        ({**SELECT, "profiles": [["w", [2, 1, 1, 0.5], 3, [1, 1]]]}, 12, "train-predictor again"),
    ],
)
def test_predictor_mistakes(system, count, message):
    with pytest.raises(SyntalexError, match=message):
        syntalex.train_predictor(lexicon("w", 0, count), system)
