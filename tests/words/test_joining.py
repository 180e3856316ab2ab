"""Spellings of one word or label."""

import json

import pytest
from helpers import CASES

import syntalex


def table(*cells):
    return [
        {"word": w, "text": f"The [{w.strip()}] {n}", "sense": s} for n, (w, s) in enumerate(cells)
    ]


def test_spellings_are_joined_with_a_note(caplog):
    report = syntalex.inspect(syntalex.read(CASES / "tables/spellings.csv"))
    assert report["senses"] == {"bank": {"river": 3, "money": 2}}
    for joined in ("'Bank' as 'bank'", "'River' as 'river'", "'river\\u200b' as 'river'"):
        assert joined in caplog.text


@pytest.mark.parametrize(
    ("words", "names"),
    [
        (["Bass", "bass", "BASS"], ["bass"]),
        (["re\u0301sume\u0301", "résumé"], ["résumé"]),
        (["cold\xa0 sore", "cold sore"], ["cold sore"]),
        (["cold sore", "cold-sore", "cold sore"], ["cold sore"]),
        (["US", "us", "Us"], ["US", "us"]),
        (["AIDS", "aids"], ["AIDS", "aids"]),
        (["mRNA", "mRNA", "MRNA"], ["mRNA"]),
    ],
)
def test_which_words_are_one(words, names):
    rows = table(*((word, "a") for word in words))
    assert sorted(syntalex.read(rows).words) == names


def test_targets_name_no_word_that_they_only_look_like():
    corpus = syntalex.read([f"The [{form}] again" for form in ("news", "new", "lines", "line")])
    assert [instance.word for instance in corpus] == ["news", "new", "line", "line"]


def test_labels_stay_apart_if_they_are_listed_or_all_there_is():
    two = [("polish", "Polish"), ("polish", "polish")]
    assert syntalex.read(table(*two)).inventory == {"polish": ("Polish", "polish")}
    three = table(*two, ("polish", "other"))
    assert syntalex.read(three).inventory == {"polish": ("other", "polish")}
    senses = syntalex.read_senses([{"sense": "Polish"}, {"sense": "polish"}])
    assert syntalex.read(three, senses=senses).inventory == {
        "polish": ("Polish", "other", "polish")
    }


def test_a_test_set_and_a_key_are_spelled_as_the_model_spells():
    rows = [("A [bass] swims", "fish"), ("A [bass] plays", "music")]
    test = [{"word": "Bass", "text": text, "sense": sense.title()} for text, sense in rows]
    assert syntalex.evaluate(rows, "fast", test=test)["accuracy"] == 1
    assert syntalex.score(syntalex.train(rows, "fast").answer(test), test).recall == 1


def test_the_commands_join_and_keep_apart(run, tmp_path):
    (tmp_path / "a.csv").write_text(
        "text,sense\nA [bass] 1,Fish\nA [bass] 2,fish\nA [bass] 3,music\n"
    )
    (tmp_path / "senses.csv").write_text("sense,note\nFish,a\nfish,b\nmusic,c\n")
    assert (
        "'Fish' as 'fish'"
        in run("train", "a.csv", "--preset", "fast", "-o", "m", cwd=tmp_path).stderr
    )
    listed = run("inspect", "a.csv", "--senses", "senses.csv", "--json", cwd=tmp_path)
    assert len(json.loads(listed.stdout)["senses"]["bass"]) == 3


def test_a_table_of_senses_may_spell_a_label_otherwise():
    model = syntalex.train([("A [bass] swims", "fish"), ("A [bass] plays", "music")], "fast")
    rows = [{"word": "Bass", "sense": sense, "say": sense[0]} for sense in ("Fish", "Music")]
    assert model.with_senses(syntalex.read_senses(rows)).details("fish", "bass") == {"say": "F"}


def test_a_cell_in_capitals_is_no_acronym_if_its_text_has_none():
    rows = [{"word": word, "text": "A [bow] here", "sense": "a"} for word in ("bow", "BOW", "bow")]
    assert list(syntalex.read(rows).words) == ["bow"]
    assert list(syntalex.read(["A [BANK]", "The [banks]", "The [bank's] door"]).words) == ["bank"]


def test_words_that_a_model_keeps_apart_stay_apart_in_what_it_answers():
    rows = table(("Polish", "nation"), ("polish", "wax"))
    senses = syntalex.read_senses([{"word": row["word"], "sense": row["sense"]} for row in rows])
    model = syntalex.train(syntalex.read(rows, senses=senses), "fast")
    assert model.answer(syntalex.read(rows)).best() == model.predict(rows) == ["nation", "wax"]


def test_answers_score_against_a_table_with_other_spellings(run, tmp_path):
    syntalex.train([("A [bass] swims", "fish"), ("A [bass] plays", "music")], "fast").save(
        tmp_path / "m"
    )
    (tmp_path / "t.csv").write_text(
        "word,text,sense\nBass,A bass swims,Fish\nbass,The bass swims,Fish\n"
    )
    run("predict", "m", "t.csv", "-o", "a.csv", cwd=tmp_path)
    assert json.loads(run("score", "a.csv", "t.csv", "--json", cwd=tmp_path).stdout)["recall"] == 1
