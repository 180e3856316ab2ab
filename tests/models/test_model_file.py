import io
import json
import os
import zipfile
from pathlib import Path

import pytest
from helpers import FILES
from hypothesis import given
from hypothesis import strategies as st
from xxhash import xxh3_128

import syntalex
from syntalex import SyntalexError

VERSION_1 = FILES / "version-1.slx"
SENTENCES = ["She waited in [line] for an hour.", "We fished from the river [bank]."]


def entries(path=VERSION_1):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def forged(change, compression=zipfile.ZIP_STORED, sign=True):
    """The file with its JSON changed, and a checksum to match."""
    content = entries()
    description = json.loads(content["model.json"])
    change(description)
    content["model.json"] = json.dumps(description).encode()
    if sign:
        content["checksum"] = xxh3_128(
            content["parameters.bin"] + content["model.json"]
        ).hexdigest()
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", compression) as archive:
        for name, data in content.items():
            archive.writestr(name, data)
    return buffer.getvalue()


@pytest.fixture(scope="module")
def use(tmp_path_factory):
    path = tmp_path_factory.mktemp("forged") / "m.slx"

    def use(content):
        path.write_bytes(content)
        return syntalex.load(path).probabilities(SENTENCES)

    return use


@pytest.mark.slow
def test_a_version_1_file_opens_whole(use):
    expected = json.loads(VERSION_1.with_suffix(".json").read_text())
    assert use(VERSION_1.read_bytes()) == [pytest.approx(row, abs=1e-5) for row in expected]
    assert syntalex.load(VERSION_1).lexicon.senses["bank.n"] == {"finance": 27, "river": 17}


@pytest.mark.slow
def test_saving_a_loaded_model_loses_nothing(use, tmp_path):
    syntalex.load(VERSION_1).save(tmp_path / "again.slx")
    assert use((tmp_path / "again.slx").read_bytes()) == use(VERSION_1.read_bytes())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a syntalex model"),
        (b"\x80\x04a pickle", "not a syntalex model"),
        (VERSION_1.read_bytes()[:-30], "damaged"),
        (forged(lambda d: d.update(format=99), sign=False), "newer syntalex"),
        (forged(lambda d: d.update(seed=1), sign=False), "checksum"),
        (forged(lambda d: None, zipfile.ZIP_DEFLATED), "damaged"),
        (
            forged(lambda d: d.update(state={"$array": 0, "type": "<f8", "shape": [10**6] * 2})),
            "damaged",
        ),
        (forged(lambda d: d.update(state={"$array": 0, "type": "|O", "shape": [1]})), "damaged"),
        (forged(lambda d: d.update(system={"kind": "os.system"})), "no kind of system"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_a_clear_error(use, content, message):
    with pytest.raises(SyntalexError, match=message):
        use(content)


@pytest.mark.parametrize("name", ["trap", "./trap"])
def test_a_pipeline_is_not_imported_because_the_file_names_it(use, name, tmp_path, monkeypatch):
    (tmp_path / "trap.py").write_text("open('sprung', 'w')")
    (tmp_path / "trap-1.dist-info").mkdir()
    (tmp_path / "trap-1.dist-info" / "METADATA").write_text("Name: trap\nVersion: 1\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SyntalexError, match="is not installed"):
        use(forged(lambda d: d.update(pipeline=[name, "1"])))
    assert not (tmp_path / "sprung").exists()


@pytest.mark.slow
@given(st.data())
def test_changed_bytes_give_an_error_or_the_same_answers(use, data):
    whole = VERSION_1.read_bytes()
    near_an_end = st.integers(-300, 70).map(lambda place: place % len(whole))
    place = data.draw(near_an_end | st.integers(0, len(whole) - 1))
    changed = whole[:place] + data.draw(st.binary(max_size=2)) + whole[place + 1 :]
    try:
        result = use(changed)
    except SyntalexError as error:
        assert "m.slx" in str(error)
    else:
        assert result == use(whole)


@pytest.mark.slow
@given(st.data())
def test_a_forged_description_gives_a_result_or_our_own_error(use, data):
    values = st.sampled_from([None, -1, 0, 3, 2**40, 1e300, "", "x", "<f4", [], [1], {}, True])

    def change(node):
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if isinstance(node[key], dict | list) and node[key] and data.draw(st.integers(0, 9)):
            change(node[key])
        else:
            node[key] = data.draw(values)

    try:
        assert len(use(forged(change))) == len(SENTENCES)
    except SyntalexError as error:
        assert str(error)


def same_as_released(model, data):
    released = [json.loads(line) for line in model.with_suffix(".jsonl").read_text().splitlines()]
    answers = syntalex.load(model).answer(syntalex.read(data)[: len(released)])
    assert list(answers.sources) == [row["source"] for row in released]
    assert answers.best() == [row["sense"] for row in released]


@pytest.mark.slow
@pytest.mark.parametrize("model", sorted((FILES / "released").glob("*.slx")), ids=lambda p: p.stem)
def test_a_released_model_gives_the_same_senses(model):
    same_as_released(model, model.with_name("sample-test.xml"))


@pytest.mark.parametrize("name", ["standard", "contextual", "wordnet"])
def test_a_released_all_words_model_gives_the_same_senses(name, corpora, needs_nltk):
    needs_nltk("wordnet")
    if not (
        models := list(
            Path(os.environ.get("SYNTALEX_RELEASED", FILES)).glob(f"*/all-words-{name}.slx")
        )
    ):
        pytest.skip("needs the models trained on SemCor; point SYNTALEX_RELEASED at them")
    for model in models:
        same_as_released(model, corpora / "raganato" / "semeval2007")


def test_a_version_1_model_keeps_the_features_of_text_as_it_was_written(tmp_path):
    syntalex.load(FILES / "version-1-decomposed.slx").save(tmp_path / "again.slx")
    for path in (FILES / "version-1-decomposed.slx", tmp_path / "again.slx"):
        [shares] = syntalex.load(path).probabilities(["Su [banco] esta\u0301 alli\u0301"])
        assert shares["seat"] == pytest.approx(0.9502, abs=1e-4)
