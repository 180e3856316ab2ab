import csv
import json

import pytest

import syntalex

KEY = "art art.1 a\nart art.2 b c\nart art.3 a1\nbar bar.1 x\n"
SENSE_MAP = "a\na1 2 a\na2 2 a\nb\nc\nx\n"
ANSWERS = "art art.1 a2\nart art.2 b/1 a/3\nart art.3 a\nart art.1 a\nart art.9 a\n"


@pytest.fixture
def files(tmp_path):
    for name, text in {"answers": ANSWERS, "key": KEY, "map": SENSE_MAP}.items():
        (tmp_path / name).write_text(text)
    return [tmp_path / name for name in ("answers", "key", "map")]


@pytest.mark.parametrize(
    ("grain", "minimal", "expected"),
    [
        ("fine", False, (0.25, 3, 4)),
        ("mixed", False, (1.75, 3, 4)),
        ("coarse", False, (2.25, 3, 4)),
        ("coarse", True, (2, 2, 3)),
    ],
)
def test_each_grain_follows_the_senseval_rules(files, grain, minimal, expected):
    answers, key, sense_map = files
    parts = syntalex.read_answers(answers), syntalex.read_key(key)
    result = syntalex.score(*parts, syntalex.read_sense_map(sense_map), grain, minimal)
    assert (result.correct, result.attempted, result.total) == pytest.approx(expected)


def test_the_command_prints_the_contract_keys_and_tells_of_unused_answers(run, files):
    done = run("score", *files, "-g", "coarse", "--json")
    expected = {"correct": 2.25, "attempted": 3, "total": 4, "precision": 0.75, "recall": 0.5625}
    assert json.loads(done.stdout) == pytest.approx({**expected, "f1": 4.5 / 7})
    assert "2 answers, repeated or not in the key" in done.stderr


def test_verbose_and_confusion_show_what_lies_behind_the_score(run, files):
    figures = json.loads(run("score", *files, "-v", "--confusion", "--json").stdout)
    assert [row["score"] for row in figures["instances"]] == [0, 0.25, 0, 0]
    assert figures["by_word"]["art"]["confusions"] == {
        "a": {"a2": 1},
        "a1": {"a": 1},
        "b": {"a": 1},
    }
    lines = run("score", *files, "-v", "--confusion").stdout.splitlines()
    assert "art art.2 0.25 b c a/0.75 b/0.25" in [" ".join(line.split()) for line in lines]
    assert "Confusions of bar" in lines
    assert lines[-1].split() == ["8.3", "6.2", "7.1", "0.25", "3.00", "4"]


def test_a_coarse_grain_needs_a_sense_map(run, files):
    assert "needs a sense map" in run("score", *files[:2], "-g", "coarse", status=2).stderr


def test_scores_equal_scorer2s_for_every_senseval2_system(corpora):
    folder = corpora / "senseval2"
    key, sense_map = syntalex.read_key(folder / "key"), syntalex.read_sense_map(folder / "sensemap")
    answers = {p.name: syntalex.read_answers(p) for p in (folder / "system-answers").iterdir()}
    rows = list(csv.DictReader((folder / "scorer2-scores.tsv").open(), delimiter="\t"))
    assert len(rows) == 222
    for row in rows:
        minimal = row["minimal"] == "yes"
        ours = syntalex.score(answers[row["system"]], key, sense_map, row["grain"], minimal)
        theirs = [float(row[name]) for name in ("correct", "attempted", "total")]
        assert [ours.correct, ours.attempted, ours.total] == pytest.approx(theirs, abs=0.01), row
