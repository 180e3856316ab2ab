"""Writing corpora, and predictions for tables."""

import csv
import io
import json
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import syntalex
from syntalex import Document, Instance

TEXT = st.text(st.characters(codec="utf-8") | st.sampled_from("[]<>'\"=,\t\r\n ab"), max_size=12)
FILLED = TEXT.filter(str.strip)
NAME = TEXT.map(str.strip).filter(bool)


@st.composite
def documents_instances(draw):
    """The instances of one document, with any of what a file can supply."""
    tokens = draw(st.lists(FILLED, min_size=1, max_size=5))
    layer = st.none() | st.tuples(*[TEXT] * len(tokens))
    language = draw(st.sampled_from([None, "en", "es"]))
    document = Document.from_tokens(tokens, language=language, tags=draw(layer), lemmas=draw(layer))
    spans = document.tokens
    starts = st.none() | st.just(tuple(start for start, _ in spans))
    document = replace(document, sentences=draw(starts), paragraphs=draw(starts))
    if draw(st.booleans()):
        document = Document(document.text, language)
    return [
        Instance(
            document,
            *span,
            word=draw(NAME),
            id=draw(NAME),
            senses=tuple(draw(st.lists(NAME, max_size=2, unique=True))),
            satellites=tuple(draw(st.lists(st.sampled_from(spans), max_size=2))),
            context=draw(st.sampled_from([None, span, (0, span[1])])),
            lemma=draw(st.none() | TEXT),
            pos=draw(st.none() | TEXT),
        )
        for span in draw(st.lists(st.sampled_from(spans), min_size=1, max_size=3))
    ]


@given(st.lists(documents_instances(), min_size=1, max_size=3))
def test_json_lines_lose_nothing(tmp_path_factory, documents):
    instances = [instance for its in documents for instance in its]
    path = tmp_path_factory.getbasetemp() / "lossless.jsonl"
    syntalex.write(instances, path)
    assert list(syntalex.read(path)) == instances


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
@given(TEXT, FILLED, TEXT, NAME.filter(lambda name: name.isprintable()))
def test_tables_keep_any_text(tmp_path_factory, suffix, left, target, right, name):
    if "\ufffe" in left + target + right or "\uffff" in left + target + right:
        return
    text = left + target + right
    instance = Instance(Document(text), len(left), len(text) - len(right), name, name, (name,))
    path = tmp_path_factory.getbasetemp() / f"any.{suffix}"
    if suffix == "tsv" and "\t" in text and "\n" in text:
        with pytest.raises(syntalex.SyntalexError, match="write CSV"):
            syntalex.write([instance], path)
        return
    syntalex.write([instance], path)
    assert list(syntalex.read(path)) == [instance]


def test_json_lines_keep_a_sense_with_a_line_end(tmp_path):
    instance = Instance(Document("a line"), 2, 6, "line", "1", ("one\ntwo",))
    syntalex.write([instance], tmp_path / "a.jsonl")
    assert list(syntalex.read(tmp_path / "a.jsonl")) == [instance]


@pytest.mark.parametrize("name", ["a.xml", "a.csv.gz", "a.xlsx", "a.jsonl"])
def test_the_sample_survives_each_format(sample_train, tmp_path, name, caplog):
    syntalex.write(sample_train, tmp_path / name)
    assert list(syntalex.read(tmp_path / name)) == list(sample_train)
    assert not caplog.text


def test_a_real_corpus_survives_json_lines(corpora, tmp_path):
    [training] = corpora.glob("senseval2/**/eng-lex-sample.training.xml")
    corpus = syntalex.read(training)[::10]
    syntalex.write(corpus, tmp_path / "a.jsonl")
    assert list(syntalex.read(tmp_path / "a.jsonl")) == list(corpus)


def test_other_writers_name_what_they_cannot_hold(tmp_path, caplog):
    document = Document.from_tokens(["call", "<her>", "up"])
    instance = Instance(document, 0, 4, "call", "1", ("a", "b"), ((11, 13),), row={"note": "x"})
    syntalex.write([instance], tmp_path / "a.csv")
    for lost in ("tokens and tags", "satellites", "senses after the first"):
        assert f"{lost} (1 instance)" in caplog.text
    syntalex.write([instance], tmp_path / "a.xml")
    assert "the column 'note'" in caplog.text
    assert syntalex.read(tmp_path / "a.xml")[0] == replace(
        instance, document=Document(document.text)
    )


def test_convert_keeps_a_tables_own_columns(run, tmp_path):
    (table := tmp_path / "t.csv").write_text("Sentence,text,note\nA [bank],other,=1+1\n")
    record = json.loads(run("convert", table, "--columns", "text=sentence").stdout)
    assert (record["text"], record["input_text"], record["note"]) == ("A bank", "other", "=1+1")


NEW = [
    ["Note", "Sentence", "Label", "note"],
    ["=1+1", "They waited in a long [line] for tickets.", "queue", "b"],
    ["-2", "The [bank] approved the loan.", "finance", "@x"],
    ["", "A [spoon] fell.", "cutlery", ""],
    ["01", "The phone [line] went dead.", "phone", "a"],
]
COLUMNS = "--columns", "text=sentence,sense=label"


@pytest.fixture
def table(tmp_path):
    with open(tmp_path / "new.csv", "w", newline="") as file:
        csv.writer(file, delimiter=";").writerows(NEW)
    return tmp_path / "new.csv"


def test_a_table_comes_back_with_its_columns_and_order(run, fast_model_file, table):
    done = run("predict", fast_model_file, table, *COLUMNS)
    header, *rows = csv.reader(io.StringIO(done.stdout))
    assert header == [*NEW[0], "id", "word", "predicted_sense", "confidence", "unknown"]
    assert [row[1:3] for row in rows] == [row[1:3] for row in NEW[1:]]
    assert [row[0] for row in rows] == ["'=1+1", "-2", "", "01"]
    assert [row[6] for row in rows] == ["queue", "finance", "", "phone"]
    assert "Left 1 instance unanswered" in done.stderr


@pytest.mark.parametrize(
    "how",
    [["a.csv", "--probabilities"], ["a.xlsx"], ["a.jsonl"], ["a.tsv", "--format", "senseval"]],
)
def test_predictions_score_against_the_table(run, fast_model_file, table, tmp_path, how):
    output = tmp_path / how[0]
    run("predict", fast_model_file, table, *COLUMNS, "-o", output, *how[1:])
    result = json.loads(run("score", output, table, *COLUMNS, "--json").stdout)
    assert (result["correct"], result["attempted"], result["total"]) == (3, 3, 4)
    if output.suffix == ".xlsx":
        cell = openpyxl.load_workbook(output).active["A2"]
        assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_answers_are_not_scored_against_other_rows():
    rows = [("A river [bank].", "river"), ("A savings [bank].", "money")]
    answers = syntalex.train(rows, "fast").answer(rows)
    with pytest.raises(syntalex.SyntalexError, match="no answer matches"):
        syntalex.score(answers, rows[::-1])


def test_low_confidence_is_left_unanswered_and_counted(run, fast_model_file, sample):
    done = run("predict", fast_model_file, sample / "test.xml", "--min-confidence", "0.8")
    withheld = 48 - len(done.stdout.splitlines())
    assert 1 < withheld < 48
    assert f"Left {withheld} instances unanswered, under --min-confidence" in done.stderr


def test_one_sentence_gets_a_readable_answer_without_heavy_imports(run, fast_model_file):
    text = "She waited in [line] for an hour."
    done = run("predict", fast_model_file, "--text", text, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.stdout.splitlines()[:2] == [text, "  line.n: queue"]
    assert done.stdout.count("%") == 4
    imported = {line.split()[-1].partition(".")[0] for line in done.stderr.splitlines()}
    assert not imported & {"rich", "sklearn", "spacy", "nltk", "openpyxl", "pandas"}


def test_an_unmarked_sentence_has_its_targets_found(run, fast_model_file):
    text = "A long line of people [sic] waited at the bank."
    done = run("predict", fast_model_file, "--text", text, "--format", "jsonl")
    assert [json.loads(line)["word"] for line in done.stdout.splitlines()] == ["line.n", "bank.n"]
    assert "found none" in run("predict", fast_model_file, "--text", "A spoon.", status=2).stderr


def test_a_table_of_senses_joins_each_answer(run, tmp_path):
    (data := tmp_path / "t.csv").write_text("text,sense\nA [cold] day,M1\nOne [bass] swam,M1\n")
    (senses := tmp_path / "s.csv").write_text("Word;Sense;cui\ncold;M1;007\nbass;M1;008\n")
    run("train", data, "--preset", "fast", "--senses", senses, "-o", model := tmp_path / "m.slx")
    rows = csv.DictReader(io.StringIO(run("predict", model, data).stdout))
    assert [row["cui"] for row in rows] == ["007", "008"]
    assert [t.details for t in syntalex.Tagger(syntalex.load(model)).tag("bass")] == [
        {"cui": "008"}
    ]
    senses.write_text("sense,cui\nM9,1\n")
    assert "none of" in run("predict", model, data, "--senses", senses, status=2).stderr


def test_a_students_answer_is_never_dropped_unseen(tmp_path):
    path, first = tmp_path / "answers.txt", '<answer instance="1" senseid="a"/>\n'
    path.write_text(f"{first}<answer instance=“2” senseid=“b”/>\nTime: 3 s\n", encoding="utf-8")
    answers = syntalex.read_answers(path)
    assert (list(answers.ids), answers.best()) == (["1", "2"], ["a", "b"])
    for broken in ('<answer instance="2" senseid="b"/', 'answer instance="2" senseid="b"/>'):
        path.write_text(first + broken)
        with pytest.raises(syntalex.SyntalexError, match="line 2: expected <answer"):
            syntalex.read_answers(path)


def test_predictions_for_rows_with_blank_ids_can_be_scored(run, fast_model_file, tmp_path):
    (table := tmp_path / "t.csv").write_text("ID,text,sense\n7,A [bank],river\n,My [bank],river\n")
    run("predict", fast_model_file, table, "-o", out := tmp_path / "out.csv")
    assert json.loads(run("score", out, table, "--json").stdout)["attempted"] == 2
