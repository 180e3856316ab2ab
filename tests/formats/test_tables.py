"""Users' own tables: CSV, TSV, JSON Lines, xlsx, ARFF, concordances, frames and lists."""

import csv
import gzip
import io
import json
from datetime import date, datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest

import syntalex
from syntalex import SyntalexError

HEADER = ["text", "sense"]
ROWS = [
    ["We sat on the [bank], by the café.", "01"],
    ['The [bank] said "no"; twice.', "NA"],
    ["Both [banks] were muddy [sic].", "1.0"],
]
EXPECTED = [
    ("bank", "We sat on the ", "bank", ", by the café.", ("01",)),
    ("bank", "The ", "bank", ' said "no"; twice.', ("NA",)),
    ("bank", "Both ", "banks", " were muddy [sic].", ("1.0",)),
]


def seen(corpus):
    return [(i.word, i.left, i.target, i.right, i.senses) for i in corpus]


def delimited(rows, separator=",", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **dialect).writerows(rows)
    return text.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content, name="t.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return syntalex.read(path, **options)

    return read


@pytest.fixture
def workbook(tmp_path):
    def workbook(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        return book, tmp_path / "t.xlsx"

    return workbook


PLAIN = delimited([HEADER, *ROWS])
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
SAVED = {
    "plain.csv": PLAIN,
    "semicolons.csv": delimited([HEADER, *ROWS], ";"),
    "declared.csv": "sep=|\r\n" + delimited([HEADER, *ROWS], "|"),
    "bom.csv": PLAIN.encode("utf-8-sig"),
    "unicode.txt": delimited([HEADER, *ROWS], "\t").encode("utf-16"),
    "mac.csv": PLAIN.replace("\r\n", "\r"),
    "title.csv": delimited([["Text", ""], ["My labels, May", ""], [], HEADER, *ROWS]),
    "gaps.csv": delimited([HEADER, ["", ""], ROWS[0], [], *ROWS[1:], [" ", ""]]),
    "padded.csv": delimited([[f" {cell} " for cell in row] for row in (HEADER, *ROWS)]),
    "spaced.csv": delimited([HEADER, *ROWS], quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "capitals.CSV": delimited([["TEXT", "Sense"], *ROWS]),
    "spare-columns.csv": delimited([["", *row, "", ""] for row in (HEADER, *ROWS)]),
    "joined.csv": delimited([HEADER, ROWS[0], HEADER, *ROWS[1:]]),
    "quoted.tsv": delimited([HEADER, *ROWS], "\t", quoting=csv.QUOTE_ALL),
    "bare.tsv": "\n".join("\t".join(row) for row in (HEADER, *ROWS)),
    "packed.csv.gz": gzip.compress(PLAIN.encode()),
    "no-suffix": PLAIN,
    "lines.jsonl": "\r\n\r\n".join(map(json.dumps, RECORDS)).replace('"1.0"', "1.0"),
    "array.json": json.dumps(RECORDS, indent=2),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_a_table_reads_alike(read, name):
    corpus = read(SAVED[name], name)
    assert seen(corpus) == EXPECTED
    assert [i.id for i in corpus] == [i.id for i in read(PLAIN)]


@pytest.mark.parametrize(
    "data",
    [
        pd.DataFrame(ROWS, columns=["Text", "SENSE"]),
        pd.DataFrame([*ROWS, [None, None]], columns=HEADER),
        RECORDS,
        ROWS,
        list(pd.DataFrame(RECORDS).itertuples()),
        {"text": [row[0] for row in ROWS], "sense": [row[1] for row in ROWS]},
    ],
)
def test_frames_and_lists_read_like_files(data):
    assert seen(syntalex.read(data)) == EXPECTED


def test_frames_are_taken_wherever_data_is():
    frame = pd.DataFrame(ROWS * 2, columns=HEADER)
    model, labels = syntalex.train(frame, "fast"), list(frame["sense"])
    assert model.predict(frame) == model.predict(frame["text"]) == labels
    assert syntalex.score(model.answer(frame), frame).recall == 1
    assert list(syntalex.Disambiguator("fast").fit(frame).predict(frame)) == labels
    assert syntalex.inspect(frame)["instances"] == 6


def test_missing_values_of_a_frame_are_empty():
    frame = pd.DataFrame(
        {
            "text": ["a bank", "the [bank]"],
            "start": [2, None],
            "end": [6, None],
            "sense": [None, "x"],
        }
    )
    assert [(i.target, i.senses) for i in syntalex.read(frame)] == [("bank", ()), ("bank", ("x",))]


def test_a_workbook_reads_as_its_author_saw_it(workbook):
    rows = [["Labels"], [], HEADER, [ROWS[0][0], 1], ROWS[1], [ROWS[2][0], 1]]
    book, path = workbook(notes=[["About"], ["nothing"]], labels=rows)
    book["labels"]["B4"].number_format, book["labels"]["B6"].number_format = "00", "0.0"
    book.save(path)
    assert seen(syntalex.read(path)) == EXPECTED


@pytest.mark.parametrize("number_format", ["General", "00"])
def test_cells_read_alike_whether_or_not_a_workbook_has_number_formats(workbook, number_format):
    cells = {
        "7": 7, "2.5": 2.5, "01": "01", "TRUE": True, "#N/A": "#N/A", " a\rb ": " a_x000D_b ",
        "2024-03-01": date(2024, 3, 1), "2024-03-01 09:30:00": datetime(2024, 3, 1, 9, 30),
        "": None,
    }  # fmt: skip
    rows = [[], [None, "text", "own"], *([None, "A [bank]", cell] for cell in cells.values())]
    book, path = workbook(labels=rows, old=[["text"], ["An old [bank]"]])
    book["old"].sheet_state, book["old"]["A2"].number_format = "hidden", number_format
    book.create_chartsheet("chart").add_chart(openpyxl.chart.BarChart())
    book.save(path)
    found = [(i.row.number, i.row["own"]) for i in syntalex.read(path)]
    assert found == list(enumerate(cells, 3))


def test_sheets_are_joined_unless_they_are_parts(workbook):
    book, path = workbook(monday=[HEADER, ROWS[0]], tuesday=[HEADER, *ROWS[1:]])
    book.save(path)
    assert seen(syntalex.read(path)) == EXPECTED
    book, path = workbook(Train=[HEADER, ROWS[0]], Test=[HEADER, *ROWS[1:]])
    book.save(path)
    assert seen(syntalex.read(path, part="train")) == EXPECTED[:1]
    with pytest.raises(SyntalexError, match="must not be mixed"):
        syntalex.read(path)


def test_quotes_that_a_tsv_leaves_bare_are_text(read):
    corpus = read('text\tsense\n"No," said the [bank].\ta\n"The [bank]\tb\nA [bank]"\tc\n', "t.tsv")
    assert [i.document.text for i in corpus] == ['"No," said the bank.', '"The bank', 'A bank"']


def test_a_quoted_cell_may_run_over_lines(read):
    for separator, name in ((",", "t.csv"), ("\t", "t.tsv")):
        corpus = read(delimited([HEADER, ["One\nsteep [bank]", "a"], ROWS[0]], separator), name)
        assert [(i.left, i.row.number) for i in corpus] == [("One\nsteep ", 2), (EXPECTED[0][1], 4)]


@pytest.mark.parametrize(
    ("text", "word", "target", "left"),
    [
        ("The <e>yellow fever</e> spread [1].", "", "yellow fever", "The "),
        ("A <HEAD>bank</HEAD> [in town]", "", "bank", "A "),
        ("They [the owners] sold the bank.", "bank", "bank", "They [the owners] sold the "),
        ("[Laughs] A bank by the [bank]", "bank", "bank", "[Laughs] A bank by the "),
        ("Banks fail.", "bank", "Banks", ""),
        ("A bank by the [“bank.”]", "bank", "bank", "A bank by the “"),
        ("She called up a friend.", "call_up.v", "called up", "She "),
        ("Tell us about the US.", "US", "US", "Tell us about the "),
        ("An article on art.", "art.n", "art", "An article on "),
        ("She [went] home.", "go", "went", "She "),
        ("我去银行了", "银行", "银行", "我去"),
    ],
)
def test_targets_by_mark_or_by_word(text, word, target, left):
    [instance] = syntalex.read([{"text": text, "word": word}])
    assert (instance.target, instance.left) == (target, left)


def test_a_remark_in_brackets_loses_to_the_tables_usual_target():
    corpus = syntalex.read(["A [bank].", "The [bank].", "It [the firm] is a [bank]."])
    assert corpus[2].left == "It [the firm] is a "


HOMOGRAPHS = delimited(
    [
        ["homograph", "wordid", "sentence", "start", "end"],
        ["bass", "fish", "Café, né: bass.", 12, 16],
    ],
    "\t",
    quoting=csv.QUOTE_NONNUMERIC,
)
MAPPED = {"text": "sentence", "sense": "WordID", "word": "homograph"}


def test_byte_offsets_are_read_when_asked_for_and_named_otherwise(read):
    [instance] = read(HOMOGRAPHS, "h.tsv", columns=MAPPED, offsets="bytes")
    assert (instance.word, instance.target, instance.senses) == ("bass", "bass", ("fish",))
    with pytest.raises(SyntalexError, match=r"line 2.*--offsets bytes"):
        read(HOMOGRAPHS, "h.tsv", columns=MAPPED)


@pytest.mark.parametrize("offsets", ["5,9", "4,7", "3,8", "4,99", "8,4", "x,8", "-4,8"])
@pytest.mark.parametrize(("name", "word"), [("t.csv", "bank"), ("bank.csv", "")])
def test_offsets_that_miss_the_word_are_named(read, offsets, name, word, caplog):
    good = f"text,start,end,word\nThe bank shut.,4,8,{word}\n"
    assert len(read(f"{good}The bank shut.,{offsets},{word}\n", name)) == 1
    assert "No target in 1 row (line 3)" in caplog.text


def test_a_target_unlike_its_word_is_reported(read, caplog):
    assert read("text,word,start,end\nShe went.,go,4,8\n")[0].target == "went"
    assert not caplog.text
    assert read("text,word,start,end\nShe left.,go,4,8\n")[0].target == "left"
    assert "'left' for 'go'" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("sentence,label\nA [bank],x\n", "no column called text.*'sentence'.*--columns"),
        ("text,sense\nA [bank], shut,x\n", "line 2: there are 3 cells"),
        ('text,sense\nA [bank],"x\nA [bank],y\n', "line 2: a quote is left open"),
        ("text,Text\nA [bank],B\n", "two columns"),
        ("text,sense\nA bank,x\n", "line 2: no target is marked"),
        ("text,word\nA line,bank\n", "'bank' is not in"),
        ("text\nA [bank] or a [line]\n", "several words are in brackets"),
        ("text,sense\n,x\n", "the text is empty"),
        ("text,sense\n", "no instances"),
        ("text\nA café [bank]\n".encode("cp1252"), "line 2.*--encoding"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(read, content, message):
    with pytest.raises(SyntalexError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"text": "a [bank]"}\n{"text": "a [bank]"\n', "line 2: this is not a JSON object"),
        ('{"text": "a [bank]"}\n\n"a [bank]"\n', "line 3: expected an object"),
        ('{"text": "a [bank]", "sense": "\\ud800"}', "half a character"),
        ('{"text": ["a"]}', "text must be text"),
        ('{"text": "a [bank]", "syntalex": {"tokens": [[0, 99]]}}', "inside the text"),
    ],
)
def test_bad_json_lines_are_refused_with_their_cause(read, content, message):
    with pytest.raises(SyntalexError, match=message):
        read(content, "t.jsonl")


def test_columns_can_be_numbered_where_there_is_no_header(read):
    assert seen(read(delimited(ROWS), columns={"text": "1", "sense": "2"})) == EXPECTED


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("be.csv", {}, ["be", "be", "be"]),
        ("be.v_train.csv", {}, ["be.v"] * 3),
        ("train.csv", {}, ["be", "was", "be"]),
        ("train.csv", {"word": "copula"}, ["copula"] * 3),
    ],
)
def test_the_word_of_a_table_that_names_none(read, name, options, words):
    corpus = read("text\nLet it [be].\nIt [was] so.\n[Be] good.\n", name, **options)
    assert [instance.word for instance in corpus] == words


def test_a_files_name_finds_unmarked_targets(read):
    for name in ("bank.csv", "bank.txt"):
        header = "text\n" * name.endswith("csv")
        corpus = read(f"{header}The bank shut.\nTwo banks met.\n", name)
        assert [(i.word, i.target) for i in corpus] == [("bank", "bank"), ("bank", "banks")]


def test_tables_that_name_no_word_work_together(read):
    rows = [*ROWS, ["Tell [us] more.", "pronoun"], ["The [US] voted.", "country"]]
    model = syntalex.train(read(delimited([HEADER, *rows]), "train.csv"), "fast")
    assert sorted(model.words) == ["US", "bank", "us"]
    test = read(
        "text\nBoth [banks] were muddy.\n[Banked] it.\nA [US] law.\nA [line].\n", "test.csv"
    )
    first, unseen, capitals, unknown = model.answer(test).best()
    assert (first, capitals, unknown) == ("1.0", "country", None)
    assert unseen in ("01", "NA", "1.0")


def test_capitals_and_punctuation_in_a_mark_make_no_new_word():
    forms = ["BANK", "bank.", "bank", "“Banks”,", "bank's", "St.", "AIDS", "Yahoo!"]
    corpus = syntalex.read([(f"The [{form}] again", "a") for form in forms])
    assert [i.word for i in corpus] == ["bank"] * 5 + ["st.", "AIDS", "yahoo!"]
    assert [i.target for i in corpus[:5]] == ["BANK", "bank", "bank", "Banks", "bank's"]
    assert [i.target for i in corpus[5:]] == forms[5:]
    model = syntalex.train(corpus[2:3], "fast")
    assert model.answer(["By the [bank.]", "A [BANK]"]).best() == ["a", "a"]


def test_a_mistyped_column_of_senses_is_named(read, caplog):
    read("text,label\nA [bank],a\n", columns={"sense": "lable"})
    assert "no column 'lable'" in caplog.text


def test_a_sentence_needs_no_mark_where_its_word_is_named():
    texts, senses = ["A muddy river bank.", "Loans from banks."], ["river", "money"]
    estimator = syntalex.Disambiguator("fast", word="bank").fit(texts, senses)
    assert list(estimator.predict(texts)) == senses


def test_a_frames_named_index_and_arrays_are_read():
    frame = pd.DataFrame({"id": ["q"], "text": ["A [bank]"], "sense": [np.array(["a", "b"])]})
    [instance] = syntalex.read(frame.set_index("id"))
    assert (instance.id, instance.senses) == ("q", ("a", "b"))
    assert seen(syntalex.read(np.array(ROWS))) == EXPECTED


def test_own_columns_that_share_a_name_are_both_written(read, tmp_path):
    syntalex.write(read("text,note,note\nA [bank],one,two\n"), path := tmp_path / "out.json")
    record = json.loads(path.read_text())
    assert (record["note"], record["note_2"]) == ("one", "two")


def test_a_frame_is_written_but_never_under_a_misleading_name(tmp_path):
    frame = pd.DataFrame(ROWS, columns=HEADER)
    syntalex.write(frame, tmp_path / "out.xlsx")
    assert seen(syntalex.read(tmp_path / "out.xlsx")) == EXPECTED
    for name in ("out.xls", "out.xlsx.gz"):
        with pytest.raises(SyntalexError, match=r"must end in \.xlsx"):
            syntalex.write(frame, tmp_path / name)


def test_a_word_that_a_table_names_is_not_second_guessed():
    model = syntalex.train([("Tell [us] more.", "pronoun")], "fast")
    rows = [{"text": "The [US] voted.", "word": "US"}, {"text": "Tell [us].", "word": "us"}]
    assert model.answer(rows).best() == [None, "pronoun"]


@pytest.mark.parametrize("header", ["", "Left context\tKWIC\tRight context\n"])
def test_concordances(read, header):
    lines = "we sat on the \tbank\t, by the weir\nthe central\tbanks\t cut their rates\n"
    assert seen(read(header + lines, "export.txt")) == [
        ("bank", "we sat on the ", "bank", ", by the weir", ()),
        ("bank", "the central ", "banks", " cut their rates", ()),
    ]


def test_three_other_columns_are_no_concordance(read):
    with pytest.raises(SyntalexError, match="--columns"):
        read("We sat on the bank,bank,river side\nThe bank shut,bank,money lender\n")


ARFF = r"""% Abstracts
@RELATION C1_C2
@ATTRIBUTE PMID integer
@attribute 'the citation' string
@ATTRIBUTE class {M1, M2}

@DATA
1,"A case of <e>yellow fever</e>, \"mild\" [1]",M2
2,"In C:\data the <e>Yellow fever</e> file\",M1
3,'No <e>yellow fever</e> yet',?
{0 4, 1 "More <e>yellow fever</e>"}
"""


def test_text_arff(read):
    assert seen(read(ARFF, "Yellow Fever_pmids_tagged.arff")) == [
        ("Yellow Fever", "A case of ", "yellow fever", ', "mild" [1]', ("M2",)),
        ("Yellow Fever", "In C:\\data the ", "Yellow fever", " file\\", ("M1",)),
        ("Yellow Fever", "No ", "yellow fever", " yet", ()),
        ("Yellow Fever", "More ", "yellow fever", "", ("M1",)),
    ]


def test_broken_bytes_are_replaced_and_counted_once_an_encoding_is_named(read, caplog):
    broken = ARFF.encode().replace(b"case", b"c\xe9se")
    with pytest.raises(SyntalexError, match=r"line 8.*--encoding"):
        read(broken, "t.arff")
    assert read(broken, "t.arff", encoding="utf-8")[0].left == "A c\ufffdse of "
    assert "1 character not in utf-8 replaced" in caplog.text


def test_a_file_of_marked_sentences(read):
    corpus = read("\n\n".join(row[0] for row in ROWS), "new.txt")
    assert seen(corpus) == [(*row[:4], ()) for row in EXPECTED]


def test_sentences_with_commas_are_no_table(read):
    assert read("It was cold, however, on the [bank] today.\n", "new.txt")[0].target == "bank"
