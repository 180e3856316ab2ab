"""inspect, audit and suggest."""

import csv
import json
from dataclasses import replace

import pytest

import syntalex


def test_inspect_counts_data_and_models(run, sample, fast_model_file):
    data = json.loads(run("inspect", sample / "train.xml", sample / "test.xml", "--json").stdout)
    assert (data["words"], data["instances"], data["labelled"]) == (4, 240, 192)
    model = json.loads(run("inspect", fast_model_file, "--json").stdout)
    assert (model["words"], model["instances"], model["language"]) == (4, 192, "en")
    assert model["senses"] == data["senses"]
    assert data["senses"]["bank.n"] == {"finance": 27, "river": 17}


def test_inspect_flags_what_would_hold_a_model_back():
    rows = [(f"A [bank] on river {n}.", "river side") for n in range(5)]
    rows += [("a  [bank] on river 0.", "Riverside"), rows[1], ("A bank by a [bank].", "money")]
    report = syntalex.inspect([*rows, ("A [bank] by a bank.", "river side")])
    [conflict] = report["conflicting_duplicates"]
    assert conflict["senses"] == [("river side",), ("Riverside",)]
    assert report["similar_labels"] == [{"word": "bank", "labels": ["river side", "Riverside"]}]
    assert [row["sense"] for row in report["rare_senses"]] == ["Riverside", "money"]
    assert report["repeats"] == 1
    assert "item 1 / item 6" in report.render()


def test_audit_puts_a_wrong_label_first_and_says_where_it_is(run, tmp_path):
    rows = [[f"Otter {n} swam to the muddy river [bank].", "river"] for n in range(15)]
    rows += [[f"Client {n} took a loan from the [bank].", "money"] for n in range(15)]
    rows[3][1] = "money"
    with open(table := tmp_path / "t.csv", "w", newline="") as file:
        csv.writer(file).writerows([["text", "sense"], *rows, ["Planes [bank] left.", "tilt"]])
    [suspect] = json.loads(run("audit", table, "--preset", "fast", "--json").stdout)["suspects"]
    assert (suspect["place"], suspect["suggested_sense"]) == (f"{table}, line 5", "river")


def test_audit_finds_flipped_labels_of_line(needs_nltk):
    needs_nltk("senseval")
    corpus = syntalex.read("nltk:line")
    senses = corpus.inventory["line-n"]
    noisy = [replace(instance, id=str(n)) for n, instance in enumerate(corpus)]
    for n in (flipped := range(0, len(noisy), 20)):
        others = [sense for sense in senses if sense not in noisy[n].senses]
        noisy[n] = replace(noisy[n], senses=(others[n // 20 % len(others)],))
    # The default preset does better, but would have to parse the corpus first.
    suspects = syntalex.audit(noisy, "fast", top=len(flipped))["suspects"]
    assert sum(int(suspect["id"]) in flipped for suspect in suspects) >= 0.75 * len(flipped)


KNOWN = [("Otters swam to the river [bank].", "river"), ("A loan from the [bank].", "money")]
SURE = "Otters swam to the river bank again."
UNSURE = "=Nobody [he said] mentioned any bank."


@pytest.fixture(scope="module")
def model():
    return syntalex.train(KNOWN, "fast")


@pytest.mark.parametrize("data", [[SURE, UNSURE, UNSURE], {"text": [SURE, UNSURE, "No target."]}])
def test_suggest_puts_the_least_sure_first_and_each_once(model, data):
    texts = [row["text"] for row in syntalex.suggest(model, data)]
    assert texts == [UNSURE.replace("bank", "<head>bank</head>"), SURE.replace("bank", "[bank]")]


def test_suggest_passes_over_what_is_labelled_and_its_near_copies(model):
    texts = [SURE, "A loan from the bank.", "Ducks and otters nest in the bank of a river."]
    [row] = syntalex.suggest(model, texts, exclude=KNOWN)
    assert row["suggested_sense"] == "river"
    with pytest.raises(syntalex.SyntalexError, match="no unlabelled occurrence"):
        syntalex.suggest(model, KNOWN)


def test_suggest_reads_all_the_prose_of_a_folder(model, tmp_path, caplog):
    (folder := tmp_path / "articles").mkdir()
    for name in ("a.txt", "b.md", "c", ".hidden.txt", "d.pdf"):
        (folder / name).write_text(f"The bank of {name}")
    (done := tmp_path / "done.csv").write_text("text,sense\nThe [bank] of c,river\n")
    rows = syntalex.suggest(model, folder, words="bank", exclude=done)
    assert sorted(row["text"] for row in rows) == ["The [bank] of a.txt", "The [bank] of b.md"]
    assert "d.pdf" in caplog.text


def test_suggestions_are_filled_in_and_trained_on_but_never_overwritten(run, model, tmp_path):
    model.save(tmp_path / "m.slx")
    (tmp_path / "notes.txt").write_text(f"{SURE}\n\n{UNSURE}\n")
    command = "suggest", "m.slx", "notes.txt", "-n", 1, "-o", "next.csv"
    run(*command, cwd=tmp_path)
    table = tmp_path / "next.csv"
    assert ",'=Nobody" in table.read_text()
    table.write_text(table.read_text().replace(".,,", ".,money,"))
    [instance] = syntalex.read(table)
    assert (instance.document.text, instance.word, instance.senses) == (UNSURE, "bank", ("money",))
    assert "filled in" in run(*command, cwd=tmp_path, status=2).stderr


def test_an_audits_figures_are_one_distribution(sample_train):
    report = syntalex.audit(syntalex.Corpus(i for i in sample_train if i.word == "bank.n"), "fast")
    assert len(report["suspects"]) == report["disagreements"] > 0
    for row in report["suspects"]:
        assert row["probability"] + row["suggested_probability"] == pytest.approx(1)
        assert row["probability"] < row["suggested_probability"]
