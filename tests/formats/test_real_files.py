"""Files as shared tasks publish them, and as people's tools save them."""

import csv
import datetime
import io
import json

import openpyxl
import pandas as pd
import pytest
from helpers import CASES

import syntalex
from syntalex import SyntalexError

TABLES = CASES / "tables"
BANKS = [("We fished from the [bank].", "river"), ("The [bank] lent us money.", "money")]


@pytest.fixture
def model_file(tmp_path):
    syntalex.train(BANKS, "fast").save(tmp_path / "m.slx")
    return tmp_path / "m.slx"


@pytest.mark.parametrize(
    ("name", "columns", "starts"),
    [
        ("tokens-and-index.jsonl", "tokens=tokens,index=position,sense=meaning", [19, 4, 2]),
        ("span-with-comma.tsv", "text=context,span=span,word=lemma,sense=gold", [19, 4, 2]),
        ("several-spans.tsv", "text=context,span=positions,sense=gold", [19, 4, 4]),
        ("comments.arff", "", [19, 4, 4]),
    ],
)
def test_other_ways_to_give_a_target(name, columns, starts):
    corpus = syntalex.read(
        TABLES / name, columns=dict(p.split("=") for p in columns.split(",") if p)
    )
    assert [(i.word, i.target, i.start) for i in corpus] == [("bank", "bank", at) for at in starts]
    assert [instance.senses for instance in corpus] == [("river",), ("money",), ("river",)]


@pytest.mark.parametrize(
    "row",
    [
        {"tokens": "['a', 'cold', 'sore']", "index": "[1, 2]"},
        {"tokens": ["a", "cold", "sore"], "index": "DEV-0", "word": "cold sore"},
        {"text": "a cold sore", "span": "2:11"},
        {"text": "a cold sore", "span": '{"start": 2, "end": 11}'},
        {"text": "a [cold sore]", "span": "2019-2020", "document": {"a": 1}, "language": "??"},
        {"text": "a cold sore", "span": [[2, 11], [0, 1]]},
        {"text": "a [cold sore]", "index": 0, "tokens": 3, "span": "a week"},
    ],
)
def test_tokens_and_spans_in_one_cell(row):
    assert syntalex.read([row])[0].target == "cold sore"


def test_offsets_on_a_whole_token_are_believed():
    assert syntalex.read(TABLES / "offsets-on-an-inflection.csv")[0].target == "went"


def test_awkward_rows_are_named_and_keep_their_place(run, model_file, caplog):
    assert [i.id for i in syntalex.read(TABLES / "awkward-rows.csv")] == ["1", "2", "5"]
    assert "No target in 2 rows (line 4, line 5)" in caplog.text
    assert "first occurrence in 1 row (line 3)" in caplog.text
    printed = run("predict", model_file, TABLES / "awkward-rows.csv").stdout
    rows = list(csv.DictReader(io.StringIO(printed)))
    assert [bool(row["predicted_sense"]) for row in rows] == [True, True, False, False, True]
    assert [row["reason"][:17] for row in rows] == [
        "",
        "",
        "the text is empty",
        "'bank' is not in ",
        "",
    ]
    frame = pd.read_csv(TABLES / "awkward-rows.csv")
    assert syntalex.load(model_file).predict(frame) == [r["predicted_sense"] or None for r in rows]


def test_where_many_rows_fail_a_column_is_wrong():
    rows = [{"word": "bank", "text": "the bank" if n % 3 else "the lender"} for n in range(90)]
    with pytest.raises(SyntalexError, match=r"item 1: 'bank' is not in.*30 of 90 rows"):
        syntalex.read(rows)


def test_real_files_with_awkward_rows(corpora):
    assert len(syntalex.read(corpora / "russian/examples.jsonl")) == 3297
    columns = {"text": "sentence", "word": "acronym", "sense": "label"}
    assert 740 < len(syntalex.read(corpora / "sdu22-spanish/dev.json", columns=columns)) < 818


@pytest.mark.parametrize(
    "name",
    [
        "test.csv",
        "wsdTest.csv",
        "wsdtest.csv",
        "my_dev_set.csv",
        "test-v2.csv",
        "test-a.csv",
        "holdout.csv",
        "mytestdata.csv",
    ],
)
def test_a_folders_test_file_is_not_learned_from(name, tmp_path):
    for file, sense in (("labelled.csv", "a"), ("contest.csv", "b"), (name, "c")):
        (tmp_path / file).write_text(f"text,sense\nA [bank],{sense}\n")
    assert syntalex.read(tmp_path, part="train").inventory == {"bank": ("a", "b")}


def test_whole_numbers_that_pandas_made_floats_are_the_same_labels():
    clean = pd.DataFrame({"text": [text for text, _ in BANKS], "sense": [1, 2]})
    blank = pd.concat([clean, pd.DataFrame({"text": ["A [bank]"], "sense": [None]}, dtype=object)])
    blank["sense"] = blank["sense"].astype(float)
    assert syntalex.evaluate(blank, "fast", test=clean)["accuracy"] == 1
    saved = list(csv.DictReader(io.StringIO(blank.to_csv(index=False))))
    assert syntalex.evaluate(saved, "fast", test=clean)["accuracy"] == 1


@pytest.mark.parametrize(
    "label",
    [
        [[11, 16, "fruit"]],
        [11, 16, "fruit"],
        "[11, 16, 'fruit']",
        {"a": 1},
        '{"a": true}',
        "(11, 'x')",
        "{'a': 1}",
    ],
)
def test_a_span_or_an_object_is_no_sense(label):
    with pytest.raises(SyntalexError, match=r"item 1: a sense must be"):
        syntalex.read([{"text": "An [apple]", "sense": label}])


def test_a_list_that_was_saved_as_text_is_several_senses_and_a_transcription_is_one():
    corpus = syntalex.read([("A [bass]", "['fish', 'food']"), ("A [bass]", "['beɪs]")])
    assert [instance.senses for instance in corpus] == [("fish", "food"), ("['beɪs]",)]


def test_a_named_encoding_is_not_applied_to_our_own_utf_8(run, tmp_path):
    data = TABLES / "windows-1252.csv", "--encoding", "cp1252"
    run("train", *data, "--preset", "fast", "-o", "m", cwd=tmp_path)
    run("predict", "m", *data, "-o", "out.csv", cwd=tmp_path)
    assert json.loads(run("score", "out.csv", *data, "--json", cwd=tmp_path).stdout)["recall"] == 1


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("text,sense\nUn [café],x\n".encode("cp1252"), "cp1252"),
        ("text,sense\nCAFÉ» [café],río\n".encode("cp1252"), "cp1252"),
        ("text,sense\nUn [café],x\n".encode() + b"Un [caf\xc3\xa9] \xff,x\n", "utf-8"),
        ("text,sense\nUn [café],x\n".encode("utf-16le"), "utf-16le"),
    ],
)
def test_the_hint_names_the_encoding_that_reads_a_file(content, encoding, tmp_path):
    (path := tmp_path / "a.csv").write_bytes(content)
    with pytest.raises(SyntalexError, match=f"--encoding {encoding}"):
        syntalex.read(path)
    assert list(syntalex.read(path, encoding=encoding).words) == ["café"]


def test_tag_refuses_utf_16_with_no_mark(run, model_file, tmp_path):
    (tmp_path / "a.txt").write_bytes("The bank shut.".encode("utf-16le"))
    assert "UTF-16" in run("tag", model_file, tmp_path / "a.txt", status=2).stderr


def test_a_workbook_keeps_its_merged_cells_numbers_and_dates(run, tmp_path):
    book = TABLES / "merged-and-typed.xlsx"
    assert syntalex.inspect(syntalex.read(book))["senses"] == {"go": {"move": 2, "become": 1}}
    run("train", book, "--preset", "fast", "-o", "m", cwd=tmp_path)
    run("predict", "m", book, "-o", "out.xlsx", cwd=tmp_path)
    price, seen = openpyxl.load_workbook(tmp_path / "out.xlsx").active[2][3:5]
    assert (price.value, price.number_format) == (1234.5678, "0.00")
    assert seen.value == datetime.datetime(2024, 3, 1)
    assert ",1234.5678," in run("predict", "m", book, cwd=tmp_path).stdout


def test_json_objects_may_span_lines(tmp_path):
    text = '{"text": "a { [bank]"}\n{"text": "a [bank]", "meta": {"a": 1}\n, "sense": "x"}'
    (tmp_path / "a.json").write_text(text)
    assert [instance.senses for instance in syntalex.read(tmp_path / "a.json")] == [(), ("x",)]


def test_a_second_file_after_exclude_is_refused(run, model_file):
    done = run("suggest", model_file, "news.txt", "--exclude", "a.csv", "b.csv", status=2)
    assert "b.csv would be searched" in done.stderr


def test_test_files_that_a_shell_named_are_refused(run, tmp_path):
    for name in ("labelled.csv", "test.csv"):
        (tmp_path / name).write_text("text,sense\nA [bank],a\n")
    arguments = "train", "labelled.csv", "test.csv", "--preset", "fast", "-o", "m"
    assert "'test.csv' is test data" in run(*arguments, cwd=tmp_path, status=2).stderr
    assert "from 2 examples" in run(*arguments, "--part", "all", cwd=tmp_path).stderr


def test_an_index_that_keeps_missing_its_word_is_a_wrong_column():
    with pytest.raises(SyntalexError, match="count from 0"):
        syntalex.read([{"tokens": "the bank is", "index": 2, "word": "bank"}] * 5)
    with pytest.raises(SyntalexError, match="an index is a number from 0"):
        syntalex.read([{"tokens": "the bank is a bank", "index": -1, "word": "bank"}])


def test_bad_rows_count_against_the_whole_file():
    rows = [{"word": "bank", "text": "none" if n < 300 else "a bank"} for n in range(2000)]
    assert len(syntalex.read([*rows, {"word": "bank"}])) == 1700


def test_a_sentence_without_its_word_is_unanswered(model_file):
    texts = ["We fished from the bank.", "The lender said no."]
    assert syntalex.load(model_file).predict(texts, word="bank") == ["river", None]


def test_a_test_row_without_a_target_counts_as_wrong(run, tmp_path):
    rows = "word,text,sense\nbank,A bank,a\nbank,The bank,a\n"
    (tmp_path / "a.csv").write_text(rows)
    (tmp_path / "b.csv").write_text(rows + "bank,A lender,a\n")
    done = run("evaluate", "a.csv", "--test", "b.csv", "--preset", "fast", "--json", cwd=tmp_path)
    assert json.loads(done.stdout)["accuracy"] == pytest.approx(2 / 3)


def test_arff_comments_stay_out_of_labels(tmp_path):
    header = "@relation r\n@attribute text string\n@attribute sense {a,b%1}\n@data\n"
    (tmp_path / "a.arff").write_text(
        header + "'a [bank]',a%c\n'it's a [bank]',a % c\n'a [bank]',b%1\n"
    )
    assert [i.senses for i in syntalex.read(tmp_path / "a.arff")] == [("a",), ("a",), ("b%1",)]
