import json
from dataclasses import replace

import pytest

import syntalex
from syntalex.models.training import set_up
from syntalex.systems.base import out_of_fold
from syntalex.systems.config import as_system

PAIR = ["nb:unigram,min_count=1", "svm:collocation"]


def test_a_test_set_scores_what_train_and_predict_score(sample_train, sample_test):
    # The test names its words without a part of speech, as a model allows.
    test = [replace(instance, word=instance.word[:-2]) for instance in sample_test]
    report = syntalex.evaluate(sample_train, PAIR, test=test)
    for name, system in {"accuracy": PAIR, "majority": "majority"}.items():
        answers = syntalex.train(sample_train, system).answer(test)
        assert report[name] == pytest.approx(syntalex.score(answers, test).recall)
    by_word = [its["accuracy"] for its in report["by_word"].values()]
    assert report["word_accuracy"] == pytest.approx(sum(by_word) / 4)
    assert list(report["systems"]) == ["sum", *PAIR, "majority"]
    assert report["accuracy"] == report["pairs"][0]["summed_ensemble"]


@pytest.mark.slow
def test_folds_score_the_out_of_fold_answers(sample_train):
    report = syntalex.evaluate(sample_train, "syntalex", folds=3, seed=7)
    [system], data = set_up(sample_train, ["syntalex"], seed=7)
    answers = out_of_fold(system, data, syntalex.Folds(3, 7).split(sample_train))
    assert report["accuracy"] == pytest.approx(syntalex.score(answers, sample_train).recall)
    right = sum(fold["accuracy"] * fold["instances"] for fold in report["folds"])
    assert right == pytest.approx(report["accuracy"] * len(sample_train))
    assert list(report["group"]["members"]) == [member.label for member in system.members]


@pytest.mark.parametrize("design", [{"folds": 3}, {"split": 0.3}])
def test_repeats_are_runs_with_the_next_seeds_and_claim_no_more_instances(sample_train, design):
    runs = [syntalex.evaluate(sample_train, PAIR[1], seed=seed, **design) for seed in (4, 5)]
    both = syntalex.evaluate(sample_train, PAIR[1], seed=4, repeats=2, **design)
    assert both["accuracy"] == pytest.approx((runs[0]["accuracy"] + runs[1]["accuracy"]) / 2)
    assert runs[0]["instances"] <= both["instances"] <= len(sample_train)
    assert len(both["folds"]) == 2 * len(runs[0]["folds"])


@pytest.mark.parametrize(
    ("systems", "design"),
    [
        (PAIR, {}),
        ([*PAIR, "tree:surface"], {"split": 0.25}),
        (["nb,weight=5:unigram,min_count=1", "svm,weight=0.5:collocation"], {"folds": 2}),
    ],
)
def test_compare_on_saved_answers_gives_evaluates_figures(sample_train, tmp_path, systems, design):
    # A word with one example goes unanswered when that example is tested.
    corpus = [*sample_train, replace(sample_train[0], word="lone", id="lone.1")]
    ours = syntalex.evaluate(corpus, systems, save_answers=tmp_path, **design)
    theirs = syntalex.compare(sorted(tmp_path.iterdir()), corpus)

    def figures(part):
        pairs = [[v for v in pair.values() if isinstance(v, float)] for pair in part["pairs"]]
        alone = [member["alone"] for member in part["group"]["members"].values()]
        return pairs, alone, part["group"]["summed_ensemble"]

    assert theirs["group"]["summed_ensemble"] == ours["accuracy"]
    assert figures(theirs) == figures(ours)
    assert [*map(figures, theirs["by_word"].values())] == [*map(figures, ours["by_word"].values())]


def test_saved_answers_replace_no_other_file(sample_train, tmp_path):
    (tmp_path / "fast.answers").write_text("mine")
    for _ in range(2):
        syntalex.evaluate(sample_train, "fast", split=0.2, save_answers=tmp_path)
    assert (tmp_path / "fast.answers").read_text() == "mine"
    assert len(list(tmp_path.iterdir())) == 2


def test_ablation_equals_evaluating_the_smaller_system(sample_train):
    report = syntalex.evaluate(sample_train, ["nb:unigram+surface", PAIR[1]], ablate=True, folds=3)
    smaller = {
        "unigram": ["nb:surface", PAIR[1]],
        "surface": ["nb:unigram", PAIR[1]],
        "collocation": "nb:unigram+surface",
    }
    assert {row["without"] for row in report["ablation"]} == set(smaller)
    for row in report["ablation"]:
        accuracy = syntalex.evaluate(sample_train, smaller[row["without"]], folds=3)["accuracy"]
        assert row["accuracy"] == accuracy
        assert row["difference"] == pytest.approx(accuracy - report["accuracy"])
        assert 0 < row["p_value"] <= row["p_corrected"] <= 1


def test_without_its_only_feature_set_a_system_is_the_majority(sample_train):
    report = syntalex.evaluate(sample_train, PAIR[1], ablate=True, folds=2)
    assert [row["accuracy"] for row in report["ablation"]] == [report["majority"]]


def test_the_learning_curve_rises_to_the_systems_accuracy(sample_train):
    report = syntalex.evaluate(sample_train, "fast", learning_curve=True, folds=3)
    curve = report["learning_curve"]
    assert curve["examples"] == sorted(curve["examples"]) and curve["examples"][-1] == 128
    assert curve["accuracy"]["fast"][0] + 0.1 < curve["accuracy"]["fast"][-1] == report["accuracy"]
    assert "█" in report.render() and "<svg" in report.render("html")


def test_the_signature_changes_with_whatever_changes_the_run(sample_train):
    def signed(corpus=sample_train, system="majority", **options):
        return syntalex.evaluate(corpus, system, **options)["signature"]

    edited = [replace(sample_train[0], senses=("other",)), *sample_train[1:]]
    renamed = {"majority": as_system("nb:surface")}
    others = [signed(edited), signed(system=renamed), signed(seed=1), signed(folds=3)]
    assert len({signed(), *others, signed(split=0.2), signed(repeats=2)}) == 7
    assert signed(jobs=1, cache=False) == signed()


def test_on_all_words_data_the_baseline_backs_off_too(corpora, needs_nltk):
    needs_nltk("wordnet")
    folder = corpora / "raganato" / "semeval2007"
    corpus = syntalex.read(folder / "semeval2007.data.xml", key=folder / "semeval2007.gold.key.txt")
    systems = syntalex.evaluate(corpus, "fast", split=0.3)["systems"]
    assert systems["majority"]["answered"] == systems["fast"]["answered"] == 1


def test_presets_stand_side_by_side_under_their_names(run, sample):
    done = run(
        "evaluate", sample / "train.xml", "--preset", "fast", "--preset", "syntalex", "--json"
    )
    figures = json.loads(done.stdout)
    assert list(figures["systems"]) == ["fast", "syntalex", "majority"]
    assert figures["accuracy"] == figures["systems"]["fast"]["accuracy"] > figures["majority"]
    assert 0 <= figures["calibration_error"] < 0.5


def test_the_keys_extra_instances_are_reported(run, sample, tmp_path):
    key = tmp_path / "key"
    lines = (sample / "test.key").read_text().splitlines()
    key.write_text("\n".join([*lines, f"{lines[0].split()[0]} extra.1 a", "pen pen.1 a"]))
    test = "--test", sample / "test.xml", "--test-key", key
    done = run("evaluate", sample / "train.xml", *test, "--preset", "fast")
    assert "extra.1" in done.stderr and "'pen.1'" in done.stderr
    assert "48 instances of 4 words" in done.stdout and "majority" in done.stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--test", "test.xml", "train.xml"], "train.xml would be trained on"),
        (["--test=test.xml", "train.xml"], "train.xml would be trained on"),
        (["--test", "test.xml"], "--test-key"),
        (["--folds", "3", "--split", "0.2"], "choose one of"),
        (["--split", "20"], "between 0 and 1"),
        (["--html", "train.xml"], "also an input"),
    ],
)
def test_mistakes_get_one_message(run, sample, options, message):
    done = run("evaluate", "train.xml", "--preset", "fast", *options, cwd=sample, status=2)
    assert message in done.stderr
