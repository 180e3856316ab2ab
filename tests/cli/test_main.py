import json
import subprocess
import sys

import pytest


def imported(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "syntalex", *map(str, arguments)]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return {line.rpartition("|")[2].strip() for line in log.splitlines()}


def test_train_predict_and_score(run, sample, tmp_path):
    model, answers = tmp_path / "m.slx", tmp_path / "answers"
    run(
        "train",
        sample / "train.xml",
        "-o",
        model,
        "--system",
        "svm,weight=2:topic+pos3",
        "--system",
        "nb:nearby",
    )
    run("predict", model, sample / "test.xml", "-o", answers)
    assert all(len(line.split(" ")) == 3 for line in answers.read_text().splitlines())
    score = json.loads(run("score", answers, sample / "test.key", "--json").stdout)
    assert score["attempted"] == score["total"] == 48
    assert score["recall"] > 0.75


def test_unknown_words_are_counted_and_none_known_is_an_error(run, sample, tmp_path):
    run(
        "train",
        sample / "train.xml",
        "-o",
        tmp_path / "m.slx",
        "--preset",
        "fast",
        "--words",
        "line",
    )
    done = run("predict", tmp_path / "m.slx", sample / "test.xml", "--format", "jsonl")
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert sum(record["sense"] is None for record in records) == 36
    assert {record["source"] for record in records} == {"model", None}
    assert "36 instances unanswered" in done.stderr
    arguments = tmp_path / "m.slx", sample / "test.xml", "--words", "bank", "-o", tmp_path / "out"
    assert "knows none" in run("predict", *arguments, status=2).stderr
    assert not (tmp_path / "out").exists()


def test_help_and_fast_answers_import_nothing_heavy(fast_model_file):
    assert not {"numpy", "rich"} & imported("--help")
    answering = imported("predict", fast_model_file, "--text", "She waited in [line].")
    assert "numpy" in answering
    assert not {"sklearn", "spacy", "nltk", "joblib", "matplotlib"} & answering


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("train missing.xml -o m.slx", "missing.xml: there is no such file"),
        ("train {}/test.xml -o m.slx", "no instance has a sense"),
        ("train {}/train.xml -o m.slx --preset quick", "choose from"),
        ("train {}/train.xml -o m.slx --config {}/test.key", "test.key"),
        ("train {}/train.xml -o m.slx --spacy-model nowhere", "spaCy pipeline"),
        ("predict {}/train.xml {}/test.xml", "not a syntalex model"),
    ],
)
def test_a_mistake_gets_one_message(run, sample, tmp_path, arguments, message):
    done = run(*(word.format(sample) for word in arguments.split()), status=2, cwd=tmp_path)
    assert message in done.stderr
    assert len(done.stderr.splitlines()) == 1
    assert not list(tmp_path.iterdir())


def test_a_pipeline_folder_must_be_named_again(run, sample, tmp_path):
    import spacy

    from syntalex.resources.pipelines import default_pipeline, locate

    nlp = spacy.load(locate(default_pipeline("en")))
    nlp.meta["name"] = "our_own"
    nlp.to_disk(tmp_path / "own")
    own = "--spacy-model", tmp_path / "own"
    run("train", sample / "train.xml", "-o", tmp_path / "m.slx", "--system", "svm:pos3", *own)
    asking = "predict", tmp_path / "m.slx", sample / "test.xml"
    assert "--spacy-model" in run(*asking, status=2).stderr
    assert len(run(*asking, *own).stdout.splitlines()) == 48


def test_a_note_cannot_drive_the_terminal(run, tmp_path):
    done = run("train", "\x1b[2Jgone.xml", "-o", tmp_path / "m.slx", status=2)
    assert "\\x1b[2Jgone.xml" in done.stderr


def test_each_command_has_its_own_summary(run):
    lines = run("--help").stdout.partition("Commands:")[2].strip().splitlines()
    assert len({line.split(None, 1)[1] for line in lines}) == len(lines) > 15
