import json
from dataclasses import replace
from math import log

import pytest

import syntalex
from syntalex.formats.marked import marked_instance

TEXT = "She waited in [line] for an hour."


@pytest.fixture(scope="module")
def planted():
    """Each sense has a clue of its own, and the filler says nothing."""
    clues = {"fish": "trout", "music": "guitar", "voice": "choir"}
    texts = [(s, f"{c} filler{n} the [bass] again") for s, c in clues.items() for n in range(8)]
    return labelled(texts, "bass")


@pytest.mark.parametrize("learner", ["svm", "nb", "ridge"])
def test_each_senses_strongest_feature_is_its_clue(planted, learner):
    report = syntalex.explain(syntalex.train(planted, f"{learner}:unigram"), "bass")
    [classifier] = report["words"]["bass"]["classifiers"]
    strongest = {sense: its[0]["feature"] for sense, its in classifier["features"].items()}
    assert strongest["fish"] == '"trout" is in the context'
    assert strongest["voice"] == '"choir" is in the context'


def labelled(texts, word):
    return [
        replace(marked_instance(text, str(number), word), senses=(sense,))
        for number, (sense, text) in enumerate(texts)
    ]


def test_punctuation_that_nearly_every_example_has_is_no_strong_feature():
    # The comma stands nearer in one sense, which earns it a large weight on a tiny value.
    texts = [("fish", f"trout{n % 5} the , [bass]") for n in range(20)]
    texts += [("music", f", {'so ' * 30} guit{n % 5} the [bass]") for n in range(19)]
    texts += [("music", "the [bass]")]
    model = syntalex.train(labelled(texts, "bass"), "ridge:topic,stem=0")
    [classifier] = syntalex.explain(model, top=5)["words"]["bass"]["classifiers"]
    assert all("trout" in entry["feature"] for entry in classifier["features"]["fish"])


@pytest.mark.parametrize(
    ("text", "before", "after"),
    [
        ("We like modern [art] gallery", "art%1:06:00::", "art_gallery%1:06:00::"),
        ("They opened an [art] shop", "art_gallery%1:06:00::", "art%1:06:00::"),
    ],
)
def test_a_sentence_says_when_the_multiword_rule_changed_its_answer(text, before, after):
    texts = [("art%1:06:00::", "We like [art] a lot"), ("art%1:06:00::", "It is [art] now")]
    texts += [("art_gallery%1:06:00::", "They opened the [art] gallery")]
    learner = {"learner": "ridge,sharpness=2", "features": ["topic"]}
    corpus = labelled(texts, "art.n")
    assert syntalex.train(corpus, learner).predict([text]) == [before]
    model = syntalex.train(corpus, {"kind": "multiwords", "system": learner})
    report, spelled = syntalex.explain(model, text=text), "gallery" in text
    assert report["sense"] == after and f"from {before} to {after}" in report.summary[-1]
    assert report["multiwords"] == [
        {"sense": "art_gallery%1:06:00::", "spelled": spelled, "factor": 8 if spelled else 0.05}
    ]
    assert "changed" not in syntalex.explain(model, text="We like [art] a lot").note


def test_following_the_rules_in_order_gives_the_trees_answers(sample_train, sample_test):
    model = syntalex.train(sample_train, "tree,confidence=0.5:unigram,min_count=2,stop=false")
    report, lengths = syntalex.explain(model), set()
    for instance, answer in zip(sample_test, model.predict(sample_test), strict=True):
        [tree] = report["words"][instance.word]["classifiers"]
        [way] = syntalex.explain(model, text=instance)["classifiers"]
        held = {step["test"] for step in way["path"] if step["holds"]}
        assert all(test.split('"')[1] in instance.document.text.lower() for test in held)
        rule = next(rule for rule in tree["rules"] if held.issuperset(rule["if"]))
        assert rule["sense"] == way["sense"] == answer
        lengths.add(len(rule["if"]))
    assert len(lengths) > 1


def test_a_sentences_evidence_adds_up_to_the_models_odds(sample_train):
    model = syntalex.train(sample_train, "svm:unigram,min_count=1+collocation")
    report, [probabilities] = syntalex.explain(model, text=TEXT), model.probabilities([TEXT])
    odds = probabilities[report["sense"]] / probabilities[report["runner_up"]]
    evidence = report["classifiers"][0]["evidence"]
    assert sum(entry["weight"] for entry in evidence) == pytest.approx(log(odds), abs=1e-4)
    assert 'the text reads "in _"' in [entry["feature"] for entry in evidence]


def test_an_ensemble_shows_each_member_and_a_featureless_one_says_so(planted):
    model = syntalex.train(planted, ["tree:unigram", "majority"])
    shown = syntalex.explain(model, text="A trout and a [bass].").render()
    assert "bass means fish here" in shown and "tree:unigram" in shown
    assert "reads no features" in shown


def test_a_selection_is_explained_by_the_member_that_it_chose(planted):
    model = syntalex.train(planted, {"kind": "select", "members": ["nb:surface", "nb:unigram"]})
    for part in (
        syntalex.explain(model)["words"]["bass"],
        syntalex.explain(model, text=planted[0]),
    ):
        assert [classifier["system"] for classifier in part["classifiers"]] == ["nb:unigram"]


def test_the_command_explains_a_saved_model(run, fast_model_file):
    figures = json.loads(run("explain", fast_model_file, "--word", "line", "--json").stdout)
    assert list(figures["words"]) == ["line.n"]
    assert "line.n means queue here" in run("explain", fast_model_file, "--text", TEXT).stdout
    assert (
        "not trained on 'pen'" in run("explain", fast_model_file, "--word", "pen", status=2).stderr
    )
    assert "no word 'pen'" in run("explain", fast_model_file, "--text", "A [pen].", status=2).stderr
