import json

import pytest

import syntalex
from syntalex import SyntalexError

FILES = {
    "DICT/drum.dic": (
        "<entry done=TRUE>drum\n<sen uid=100001  ord=1 tag=music>\n<gr>nc</gr>\n"
        "<sen tag=oil.can uid=100002>\n<gr>nc</gr>\n<sen ord=2 uid=100003 tag=tap>\n<gr>vi</gr>\n"
        "<sen uid=100004 tag=up>\n<idi>drum up</idi>\n<gr>phr/v</gr>\n"
    ),
    "TRAIN/drum.cor": (
        '800001\nThe cafe&acute. was full &dash. as ever. \nRene &and. I heard a <tag "100001-p">'
        "drum</> &ellip \n\n"
        '800002\n\nThey <guess>rolled</guess> the <tag "100002? or 100001">drums</> away.\n\n'
        '800003\nRain <tag "100003">drummed</> on the roof.\n\n'
        '800004\nWe <tag "100004">drum</> up trade.\n\n'
        '800005\nThe <tag "100003-n">drumming</> stopped.\n'
    ),
    "TEST/drum-n.eval": "n\n700001\nShe bought a <tag>drum</>.\n\n700002\nA <tag>Drum</> Lane.\n",
    "TEST/drum-v.eval": "700001\nHis fingers <tag>drummed</>.\n",
    "GOLD/drum-n": "700001:music or oil.can\n700002:P\n",
    "GOLD/drum-v": "700001:tap\n",
}


def write(folder, change=lambda text: text):
    for name, text in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(change(text).encode())
    return folder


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
    train = syntalex.read(write(tmp_path, change) / "TRAIN")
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
    write(tmp_path)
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
    (write(tmp_path) / name).write_text(FILES[name].replace(old, new))
    with pytest.raises(SyntalexError, match=message):
        syntalex.read_key(tmp_path / name)


def test_the_gold_files_need_the_dictionary(tmp_path):
    (write(tmp_path) / "DICT/drum.dic").unlink()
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
