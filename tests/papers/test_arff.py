import os
import re
import shutil
import subprocess
from pathlib import Path

import arff
import pytest

import syntalex
from syntalex import Document, Instance

JAR = os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar")


@pytest.fixture(scope="module")
def j48():
    """Gives the gold class and J48's answer for each row of a test file."""
    if not Path(JAR).is_file() or not shutil.which("java"):
        pytest.skip("needs Weka: apt-get install weka, or point WEKA_JAR at weka.jar")

    def j48(train, test):
        command = ["java", "-cp", JAR, "weka.classifiers.trees.J48", "-t", train, "-T", test]
        done = subprocess.run([*command, "-p", "0"], capture_output=True, text=True)
        assert "Exception" not in done.stderr + done.stdout
        # Weka cuts the names short, but numbers them.
        numbers = re.findall(r"^ +\d+ +(\d+):\S+ +(\d+):", done.stdout, re.MULTILINE)
        names = load(test)["attributes"][-1][1]
        return [(names[int(gold) - 1], names[int(answer) - 1]) for gold, answer in numbers]

    return j48


def instance(word, clue, *senses):
    document = Document.from_tokens([clue, "target", "of", "the", "day"], language="en")
    return Instance(document, len(clue) + 1, len(clue) + 7, word, clue, senses)


def load(path):
    return arff.loads(path.read_text(), return_type=arff.LOD)


def test_j48_learns_from_the_files(run, j48, sample, sample_test, tmp_path):
    test = ["--test", sample / "test.xml", "--test-key", sample / "test.key"]
    features = "unigram,min_count=2+collocation+pos3"
    run("export-arff", sample / "train.xml", *test, "--features", features, "-o", tmp_path)
    assert len(list(tmp_path.iterdir())) == 8
    files = tmp_path / "hard.a.train.arff", tmp_path / "hard.a.test.arff"
    assert load(files[0])["attributes"] == load(files[1])["attributes"]
    rows = j48(*files)
    assert [gold for gold, _ in rows] == [i.senses[0] for i in sample_test if i.word == "hard.a"]
    assert {answer for _, answer in rows} == {"difficult", "firm"}


def test_odd_words_and_senses_stay_text(j48, tmp_path):
    clues = ["n't", 'a"b', "a\\", "{a}", "a,b", "5%", "é", "è", "?a", "@data", "a b"]
    senses = ["a%1:06:00::", "?", "{x}", "a,b", "it's", 'q"', "a\\", "é", "è", "a\nb", "a c"]
    examples = [instance("w", *pair) for pair in zip(clues, senses, strict=True)]
    [files] = syntalex.export_arff(examples * 5, "unigram", tmp_path, examples).values()
    rows = j48(*files)
    assert len({gold for gold, _ in rows}) == len(senses)
    assert [answer for _, answer in rows] == [gold for gold, _ in rows]
    assert "a%1:06:00::" in load(files[0])["attributes"][-1][1]


def test_words_with_one_sense_or_no_feature_load(j48, tmp_path):
    examples = [instance("w", "clue", "only")] * 2
    [files] = syntalex.export_arff(examples, "unigram", tmp_path, examples[:1]).values()
    assert j48(*files) == [("only", "only")]


def test_columns_come_from_training_and_every_row_has_its_class(tmp_path):
    train = [instance("w.n", "red", "a"), instance("w.n", "blue", "a", "b")]
    test = [instance("w", "green", "new"), instance("w", "red"), instance("w", "red", "new", "b")]
    files = syntalex.export_arff(train, "unigram,min_count=1,window=1", tmp_path, test)["w.n"]
    trained, tested = map(load, files)
    names = [name for name, _ in tested["attributes"]]
    assert sorted(names) == ["sense", "unigram=blue", "unigram=red", "unigram=target"]
    assert [row[3] for row in trained["data"]] == ["a", "a", "b"]
    assert [row[3] for row in tested["data"]] == ["new", None, "b"]
    assert {names[column] for column in tested["data"][1]} == set(names) - {"unigram=blue"}


def test_each_word_gets_its_own_file_inside_the_folder(tmp_path):
    words = ["../up", "a/b", "a%2Fb", "US", "us", "..", "é" * 300, "é" * 301]
    syntalex.export_arff([instance(w, "clue", "s") for w in words], "surface", tmp_path / "out")
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {path.parent for path in files} == {tmp_path / "out"}
    assert len({path.name.casefold() for path in files}) == len(words)


def test_a_second_test_file_is_not_trained_on(run, sample, tmp_path):
    data = [sample / "train.xml", "--test", sample / "test.xml", sample / "test.xml"]
    done = run("export-arff", *data, "--features", "surface", "-o", tmp_path, status=2)
    assert "would be trained on" in done.stderr
