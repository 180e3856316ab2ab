import random
from dataclasses import replace

import numpy as np
import pytest
from helpers import instance

import syntalex
from syntalex import Corpus, Document, Instance, SyntalexError

LEARNERS = ["tree", "svm", "nb", "ridge", "majority"]


def many(count, words=4, seed=0):
    """Noisy examples in which a cue word usually gives the sense away."""
    rng = random.Random(seed)

    def example(number):
        sense = rng.choice("aabc")
        noise = [f"n{rng.randrange(500)}" for _ in range(12)]
        cue = sense if rng.random() < 0.8 else rng.choice("abc")
        text = f"the {' '.join(noise[:6])} cue{cue} [w] {' '.join(noise[6:])} of"
        return instance(text, sense, f"w{number % words}", str(number))

    return Corpus(map(example, range(count)))


@pytest.mark.slow
@pytest.mark.parametrize("system", ["fast", "standard", "syntalex", "contextual"])
def test_presets_beat_the_majority_and_survive_saving(system, sample_train, sample_test, tmp_path):
    model = syntalex.train(sample_train, system)
    answers = model.answer(sample_test)
    majority = syntalex.train(sample_train, "majority").answer(sample_test)
    assert (
        syntalex.score(answers, sample_test).recall > syntalex.score(majority, sample_test).recall
    )
    model.save(tmp_path / "m.slx")
    assert (
        syntalex.load(tmp_path / "m.slx").answer(sample_test).probabilities()
        == answers.probabilities()
    )


@pytest.mark.slow
@pytest.mark.parametrize("system", ["fast", "standard", "contextual"])
def test_an_answer_depends_on_its_instance_alone(system, sample_train, sample_test):
    model = syntalex.train(sample_train, system)
    together = model.probabilities(sample_test)
    assert model.probabilities(sample_test[::-1])[::-1] == [pytest.approx(row) for row in together]
    for position in range(0, len(sample_test), 5):
        [alone] = model.probabilities([sample_test[position]])
        assert alone == pytest.approx(together[position], abs=1e-4)


@pytest.mark.parametrize("learner", LEARNERS)
def test_learners_give_every_sense_a_probability(learner):
    corpus = [instance(f"on the river [bank] {n}", "river") for n in range(4)]
    corpus += [instance(f"the savings [bank] lent {n}", "money") for n in range(3)]
    corpus += [instance("a steep [bank] turn", "tilt")]
    model = syntalex.train(corpus, f"{learner}:collocation")
    [shares] = model.probabilities([instance("the savings [bank] lent it")])
    assert set(shares) == {"river", "money", "tilt"}
    assert min(shares.values()) > 0.001
    assert sum(shares.values()) == pytest.approx(1)
    assert next(iter(shares)) == ("river" if learner == "majority" else "money")


@pytest.mark.slow
@pytest.mark.parametrize(
    "system", [*(f"{name}:unigram+bigram" for name in LEARNERS), "fast", "standard"]
)
def test_words_with_nothing_to_learn_from(system):
    corpus = [
        instance("[one]", "only", "one-example"),
        *(instance(f"{n} [same]", "only", "one-sense") for n in range(3)),
        *(
            instance("[bare]", sense, "no-features", sense + str(n))
            for n, sense in enumerate("zzy")
        ),
    ]
    answers = syntalex.train(corpus, system).answer(corpus)
    assert answers.best() == ["only"] * 4 + ["z"] * 3


def test_a_tie_goes_to_the_sense_that_sorts_first():
    corpus = [instance("x [w]", "b"), instance("y [w]", "a")]
    assert syntalex.train(corpus, "majority").predict(corpus) == ["a", "a"]


@pytest.mark.slow
def test_an_unknown_word_is_left_unanswered(sample_train, sample_test, caplog):
    model = syntalex.train(sample_train[sample_train.words["line.n"]], "fast")
    answers = model.answer(sample_test)
    assert [sense is None for sense in answers.best()] == [i.word != "line.n" for i in sample_test]
    assert "36 instances unanswered" in caplog.text
    with pytest.raises(SyntalexError, match="knows none of these words"):
        model.answer(sample_test[sample_test.words["bank.n"]])
    assert model.predict(["A [zebra] ran by."]) == [None]


def test_word_names_match_with_or_without_a_part_of_speech(fast_model_file, sample_test):
    model, line = syntalex.load(fast_model_file), sample_test[sample_test.words["line.n"][0]]
    renamed = [replace(line, word=word) for word in ("line.n", "Line", "line-n", "line.v")]
    assert model.predict(renamed) == [*model.predict([line]) * 3, None]


@pytest.mark.slow
def test_marked_sentences(fast_model_file):
    model = syntalex.load(fast_model_file)
    texts = [
        "She waited in [line] for an hour.",
        "They [sic] waited in <head>line</head> for hours [1].",
        "He [the clerk] waited in [LINE] for an hour.",
    ]
    assert model.predict(texts) == ["queue"] * 3
    with pytest.raises(SyntalexError, match="no target is marked"):
        model.predict(["She waited in line."])


@pytest.mark.slow
def test_the_number_of_jobs_does_not_change_the_model(tmp_path):
    corpus = many(8000)
    for jobs in (1, 2):
        system = [
            "tree,max_depth=4:topic+subword+collocation+nearby+unigram+bigram",
            "svm:topic",
            "ridge:topic",
        ]
        syntalex.train(corpus, system, jobs=jobs, seed=3).save(tmp_path / str(jobs))
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


@pytest.mark.parametrize("count", [500, 3000])
def test_ridge_solves_least_squares_at_any_size(count):
    from sklearn.linear_model import Ridge

    corpus = many(count, words=1)
    model = syntalex.train(corpus, "ridge,balance=0,sharpness=1:topic")
    data, record = model.data(corpus), model.state["words"]["w0"]
    data.prepare(model.system.features, ["w0"])
    x = np.hstack(
        [model.system.matrix(record, data, "w0").stacked().toarray(), np.ones((count, 1))]
    )
    gold = [[i.senses == (sense,) for sense in "abc"] for i in corpus]
    expected = Ridge(alpha=1, fit_intercept=False).fit(x, np.array(gold, float)).coef_.T
    assert record["weights"] == pytest.approx(expected[:-1], abs=0.01)


@pytest.mark.parametrize("sharpness", [0.5, 20])
def test_calibration_brings_confidence_to_accuracy(sharpness):
    system = {"kind": "calibrate", "system": f"ridge,sharpness={sharpness},alpha=5:nearby"}
    test = many(2000, seed=1)
    answers = syntalex.train(many(2000), system).answer(test)
    assert answers.confidence().mean() == pytest.approx(
        syntalex.score(answers, test).recall, abs=0.05
    )


def test_a_sense_key_that_names_a_multiword_is_a_clue():
    corpus = [instance(f"modern [art] {n} sells", "art%1:06:00::", "art.n") for n in range(6)]
    corpus.append(instance("visit the [art] gallery", "art_gallery%1:06:00::", "art.n"))
    tests = [
        instance(text, word="art.n") for text in ("two [art] galleries", "visit our [art] fair")
    ]
    plain = syntalex.train(corpus, "majority").predict(tests)
    helped = syntalex.train(corpus, {"kind": "multiwords", "system": "majority"}).predict(tests)
    assert plain == ["art%1:06:00::"] * 2
    assert helped == ["art_gallery%1:06:00::", "art%1:06:00::"]


def test_supplied_tags_are_used_and_required(sample_test):
    def tagged(tag, sense):
        return Instance(
            Document.from_tokens(["a", "w"], tags=("DT", tag)), 2, 3, "line.n", tag, (sense,)
        )

    corpus = [tagged("ONE", "x"), tagged("TWO", "y")] * 3
    model = syntalex.train(corpus, "svm:pos3", tags="supplied")
    assert model.predict(corpus[:2]) == ["x", "y"]
    with pytest.raises(SyntalexError, match="no tags of its own"):
        model.answer(sample_test)


def spanish():
    texts = {
        "dinero": "El [banco] me prestó dinero para comprar una casa",
        "asiento": "Nos sentamos en un [banco] del parque junto al río",
    }
    return [
        instance(f"{text} {n}", sense, "banco") for sense, text in texts.items() for n in range(4)
    ]


def test_a_language_without_a_pipeline_trains_on_lexical_features(caplog, sample_test):
    model = syntalex.train(spanish(), language="spanish")
    assert "no spaCy pipeline for the language 'es'" in caplog.text
    assert model.predict(["Ese [banco] prestó mucho dinero."]) == ["dinero"]
    with pytest.raises(SyntalexError, match="language 'en'"):
        model.answer(sample_test)
    with pytest.raises(SyntalexError, match="no spaCy pipeline"):
        syntalex.train(spanish(), "tree:pos3", language="es")


def test_english_tools_are_not_run_silently_on_other_text(caplog):
    syntalex.train(spanish(), "fast")
    assert "reads as 'es'" in caplog.text


@pytest.mark.parametrize(
    ("system", "message"),
    [
        ("forest:unigram", "no learner called 'forest'"),
        ("svm:unigrams", "no feature set called 'unigrams'"),
        ("svm,c=1:unigram", "no setting 'c'"),
        ("svm,C=-1:unigram", "C='-1' is not valid"),
        ("svm,C=nan:unigram", "C='nan' is not valid"),
        ("svm,C=\udc80:unigram", "is not valid"),
        ("svm,C:unigram", "name=value"),
        ("svm", "needs feature sets"),
        ("nb:contextual", "cannot use contextual"),
        ("fastest", "neither a preset"),
        ({"members": []}, "is empty"),
        ({"kind": "calibrate"}, "'system'"),
        ({"members": ["majority"], "method": "mean"}, "no combiner called"),
    ],
)
def test_a_bad_system_is_explained(system, message, sample_train):
    with pytest.raises(SyntalexError, match=message):
        syntalex.train(sample_train, system)


@pytest.mark.slow
def test_the_example_system_files(sample, sample_train, sample_test):
    files = sorted((sample.parent / "models").glob("*.toml"))
    assert files
    for file in files:
        assert (
            syntalex.score(
                syntalex.train(sample_train, file).answer(sample_test), sample_test
            ).recall
            > 0.7
        )


def test_senseval2_with_the_fast_preset(corpora):
    folder = corpora / "senseval2"
    model = syntalex.train(syntalex.read(folder / "eng-lex-sample.training.xml"), "fast")
    test = syntalex.read(folder / "eng-lex-samp.evaluation.xml", key=folder / "key")
    score = syntalex.score(model.answer(test), test)
    assert (score.attempted, score.total) == (4328, 4328)
    assert score.recall >= 0.653


def test_a_column_of_ids_is_not_learned_as_senses():
    with pytest.raises(SyntalexError, match="600 senses"):
        syntalex.train([instance(f"{n} [w]", f"id{n}") for n in range(600)], "fast")


def test_a_linear_learner_follows_the_tie_rule():
    corpus = [instance(f"{sense} [w]", sense) for sense in "cba"]
    for ordered in (corpus, corpus[::-1]):
        assert syntalex.train(ordered, "fast").predict([instance("[w]")]) == ["a"]


def test_a_particle_that_stands_apart_is_not_held_against_its_verb():
    senses = ["carry_out%2:36:00::", "carry_out%2:36:00::", "carry%2:35:00::"]
    corpus = [instance(f"{n} [carry]", sense, "carry.v") for n, sense in enumerate(senses)]
    model = syntalex.train(corpus, {"kind": "multiwords", "system": "majority"})
    assert model.predict(["They [carry] the plan out.", "They [carry] the bag."]) == senses[1:]


def test_a_large_words_tree_finds_the_telling_features_among_many():
    test = many(1000, words=1, seed=1)
    answers = syntalex.train(many(6000, words=1), "tree:collocation").answer(test)
    # The cue is right 87% of the time.
    assert syntalex.score(answers, test).recall > 0.83
