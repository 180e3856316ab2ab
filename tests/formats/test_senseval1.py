import json

import pytest
from helpers import SENSEVAL1, write_senseval1

import syntalex
from syntalex import SyntalexError


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: f"\ufeff\n{text}\n\n",
        lambda text: text.replace("\n\n", "\n").rstrip(),
    ],
)
def test_training_instances_go_to_the_task_of_their_part_of_speech(tmp_path, change):
    train = syntalex.read(write_senseval1(tmp_path, change) / "TRAIN")
    assert [(i.word, i.id, i.target, i.senses) for i in train] == [
        ("drum-n", "800001", "drum", ("100001",)),
        ("drum-n", "800002", "drums", ("100002", "100001")),
        ("drum-v", "800003", "drummed", ("100003",)),
        ("drum-v", "800004", "drum", ("100004",)),
        ("drum-n", "800005", "drumming", ("100003",)),
    ]
    assert train[0].document.text == "The café was full — as ever.\nRene & I heard a drum ..."
    assert train[0].document.sentences == (0, 29)
    assert train[1].left == "They rolled the "
    test = syntalex.read(tmp_path / "TEST", key=tmp_path / "GOLD")
    assert [(i.word, i.id, i.senses) for i in test] == [
        ("drum-n", "700001", ("100001", "100002")),
        ("drum-n", "700002", ("P",)),
        ("drum-v", "700001", ("100003",)),
    ]


def test_train_predict_and_score(run, tmp_path):
    write_senseval1(tmp_path)
    run("train", "TRAIN", "--system", "tree:surface", "-o", "model", cwd=tmp_path)
    run("predict", "model", "TEST", "-o", "answers", cwd=tmp_path)
    score = json.loads(run("score", "answers", "GOLD", "--json", cwd=tmp_path).stdout)
    assert (score["correct"], score["attempted"]) == (2, 3)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("TRAIN/drum.cor", '<tag "100004">drum</>', "drum", "line 12: instance 800004: it has 0"),
        ("TRAIN/drum.cor", "100004", "up", "expected a sense number"),
        ("TRAIN/drum.cor", "800001\n", 'A <tag "100001">drum</>.\n800001\n', "line 1: .* no id"),
        ("GOLD/drum-n", "P", "bongo", "line 2: DICT has no sense called 'bongo'"),
        ("GOLD/drum-n", ":P", "", "line 2: a gold line is"),
    ],
)
def test_mistakes_name_their_place(tmp_path, name, old, new, message):
    (write_senseval1(tmp_path) / name).write_text(SENSEVAL1[name].replace(old, new))
    with pytest.raises(SyntalexError, match=message):
        syntalex.read_key(tmp_path / name)


def test_the_gold_files_need_the_dictionary(tmp_path):
    (write_senseval1(tmp_path) / "DICT/drum.dic").unlink()
    with pytest.raises(SyntalexError, match=r"DICT/drum\.dic, which is missing"):
        syntalex.read_key(tmp_path / "GOLD")


def test_the_real_corpus(corpora):
    folder = corpora / "senseval1"
    train, test = (
        syntalex.read(folder / "TRAIN"),
        syntalex.read(folder / "TEST", key=folder / "GOLD"),
    )
    assert (len(train), len(train.words)) == (13_127, 36)
    assert (len(test), len(test.labelled()), len(test.words)) == (8_452, 8_447, 41)
    assert set(train.words) < set(test.words)


def test_a_tag_may_hold_no_break_spaces(tmp_path):
    text = '800001\nA <tag\xa0"1\xa0or\xa02">bet</> was laid.\n'
    (path := tmp_path / "bet.cor").write_text(text, encoding="utf-8")
    assert syntalex.read(path)[0].senses == ("1", "2")
