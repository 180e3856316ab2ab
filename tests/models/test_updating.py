"""Adding and retraining words."""

import pytest
from helpers import FILES

import syntalex
from syntalex import SyntalexError

BASS = [("We caught a [bass].", "fish"), ("She plays [bass].", "music")]
BANK = [("The [bank] lent money.", "firm"), ("A muddy [bank].", "slope")]
GLOSSARY = {"cell": {"room": "a room in a prison", "unit": "the unit of life"}}


@pytest.mark.parametrize("system", ["fast", ["nb:topic", "svm:nearby"], "oe1"])
@pytest.mark.slow
def test_other_words_stay_as_they_were(system, sample_train, sample_test, tmp_path):
    model = syntalex.train(sample_train, system)
    others = [instance for instance in sample_test if instance.word != "bank.n"]
    before = model.probabilities(others)
    model.update([*BASS, *BANK, ("An [oar].", "only")]).save(tmp_path / "m.slx")
    model = syntalex.load(tmp_path / "m.slx")
    assert model.probabilities(others) == before
    assert set(model.lexicon.senses["bank.n"]) == {"firm", "slope"}
    assert [set(p) for p in model.probabilities(["A muddy [bank].", "The [oar] broke."])][1] == {
        "only"
    }
    assert model.predict(["A muddy [bank]."])[0] in ("firm", "slope")


def test_an_added_word_is_as_if_it_had_been_there_from_the_start():
    asked = ["He caught a [bass] too.", "That [bank] has money."]
    together = syntalex.train([*BANK, *BASS], "fast")
    assert syntalex.train(BANK, "fast").update(BASS).probabilities(asked) == together.probabilities(
        asked
    )


def test_a_retrained_word_keeps_its_glossary():
    model = syntalex.train((), "fast", senses=GLOSSARY).update([("A living [cell].", "unit")])
    assert model.predict(["His [cell] was a room in the prison."]) == ["room"]


def test_a_whole_glossary_wipes_no_labels():
    model = syntalex.train(BANK, "fast").update(senses=GLOSSARY | {"bank": {"firm": "a lender"}})
    assert model.lexicon.senses == {"bank": {"firm": 1, "slope": 1}, "cell": {"room": 0, "unit": 0}}


def test_an_update_that_fails_changes_nothing():
    model = syntalex.train(BANK, "fast")
    with pytest.raises(SyntalexError, match="nothing new"):
        model.update([])
    assert model.words == ["bank"]


def test_the_command_updates_a_released_model_in_place(run, tmp_path):
    (tmp_path / "m.slx").write_bytes((FILES / "version-1.slx").read_bytes())
    syntalex.write(BASS, tmp_path / "new.csv")
    words = syntalex.load(tmp_path / "m.slx").words
    run("train", "new.csv", "--update", "m.slx", "-o", "m.slx", cwd=tmp_path)
    model = syntalex.load(tmp_path / "m.slx")
    assert (model.words, model.predict(["We caught a [bass]."])) == ([*words, "bass"], ["fish"])


def test_a_word_with_a_part_of_speech_does_not_replace_one_without():
    verb = [{"text": "We [bank] on it.", "word": "bank.v", "sense": "rely"}]
    assert syntalex.train(BANK, "fast").update(verb).words == ["bank", "bank.v"]


def test_a_new_sense_joins_a_glossarys_others():
    model = syntalex.train((), "fast", senses=GLOSSARY).update(
        senses={"cell": {"phone": "a mobile"}}
    )
    assert list(model.lexicon.definitions["cell"]) == ["room", "unit", "phone"]
