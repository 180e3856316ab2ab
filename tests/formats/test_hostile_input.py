"""Any bytes give a result or our own error, and huge or explosive files are soon dealt with."""

import gzip
import io
import subprocess
import sys
import zipfile
from contextlib import suppress

import pytest
from helpers import SENSEVAL1, write_senseval1
from hypothesis import given, settings
from hypothesis import strategies as st

import syntalex
from syntalex import SyntalexError
from syntalex.wordnet.thesaurus import read_thesaurus

XML = (
    '<?xml version="1.0" encoding="utf-8"?><corpus lang="en"><lexelt item="a.n"><instance id="a.1">'
    '<answer senseid="x"/><context>b &amp; <head>a</head> <sat>c</sat></context>'
    "</instance></lexelt>"
)
ARFF = "@relation r\n@attribute t string\n@attribute c {x,y}\n@data\n"
SEEDS = {
    "a.xml": XML,
    "tagged.xml": XML.replace("<head>a", '<wf pos="X">b</wf> <head>a <p="N"/>'),
    "a.csv": 'sep=,\ntitle\nid,text,word,sense\n1,"b, [a]",a,x\n2,b a,a,y\n',
    "a.tsv": 'text\tstart\tend\tlanguage\tsense\n"é a"\t2\t3\ten\tx\n',
    "kwic.txt": "b c\ta\td e\nf g\ta\th i\n",
    "a.jsonl": '{"text": "b [a]", "sense": [1.0], '
    '"syntalex": {"tokens": [[0, 1]], "context": [0, 3]}}',
    "a.arff": ARFF + '"b <e>a</e>",x\n{0 "<e>a</e>", 1 y}\n',
    "a.data.txt": "1\tb a\n",
    "a.txt": "b [a]\n<e>a</e> c\n",
    "key": "a a.1 x/0.5 y/1e3\na a.2 y !! c\n",
    "tags": '<answer instance="a.1" senseid="x"/>\n',
    "answers.csv": 'id,predicted_sense,probabilities\n1,x,"{""x"": 0.6, ""y"": 0.4}"\n',
    "a.data.xml": '<corpus lang="en"><text id="d"><sentence id="d.s"><wf lemma="b" pos="X">b</wf>'
    '<instance id="d.s.t" lemma="a" pos="NOUN">a</instance></sentence></text></corpus>',
    "map": "x 2 y\ny\n",
}
PIECES = [
    *(bytes([byte]) for byte in b"\"'<>[]{},;\t\r\n\\&/ -09=?\0\xff"),
    *(b"\xef\xbb\xbf", b"\xff\xfe", b"&#xD800;", b"\\ud800", b"null", b"1e999", b"9" * 5000),
    *(b"<head>", b"</head>", b"<!--", b"text", b"start", b"\xc2\xa0", b"\xc4\xb0", b"\xc2\xb2"),
]
EDITS = st.lists(
    st.tuples(
        st.integers(0, 9999), st.integers(0, 9), st.sampled_from([b"", *PIECES]) | st.binary()
    ),
    max_size=4,
)


def mutated(content, edits):
    for place, length, piece in edits:
        place %= len(content) + 1
        content = content[:place] + piece + content[place + length :]
    return content


def read_every_way(path):
    for reader in (syntalex.read_key, syntalex.read_answers, syntalex.read_sense_map):
        with suppress(SyntalexError):
            reader(path)
    with suppress(SyntalexError):
        syntalex.read_senses(path)
    for options in ({}, {"offsets": "bytes", "encoding": "utf-8", "word": "a"}):
        with suppress(SyntalexError):
            for instance in syntalex.read(path, **options):
                assert instance.target.strip() and instance.word and instance.id


@pytest.mark.parametrize("name", SEEDS)
@given(EDITS)
def test_damaged_text_files(tmp_path_factory, name, edits):
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(mutated(SEEDS[name].encode(), edits))
    read_every_way(path)


@given(st.binary(), st.sampled_from(["b", "b.csv", "b.jsonl", "b.xlsx", "b.csv.gz"]))
def test_any_bytes(tmp_path_factory, content, name):
    (path := tmp_path_factory.getbasetemp() / name).write_bytes(content)
    read_every_way(path)


@given(EDITS)
def test_damaged_gzip(tmp_path_factory, edits):
    path = tmp_path_factory.getbasetemp() / "a.xml.gz"
    path.write_bytes(mutated(gzip.compress(XML.encode(), mtime=0), edits))
    read_every_way(path)


@pytest.mark.parametrize("name", SENSEVAL1)
@given(EDITS)
def test_damaged_senseval1_files(tmp_path_factory, name, edits):
    (folder := tmp_path_factory.getbasetemp() / "senseval1").mkdir(exist_ok=True)
    (write_senseval1(folder) / name).write_bytes(mutated(SENSEVAL1[name].encode(), edits))
    for part, key in (("TRAIN", None), ("TEST", folder / "GOLD")):
        with suppress(SyntalexError):
            assert all(
                instance.target.strip() for instance in syntalex.read(folder / part, key=key)
            )


@given(EDITS)
def test_a_damaged_thesaurus(tmp_path_factory, edits):
    path = tmp_path_factory.getbasetemp() / "thesaurus.tsv"
    path.write_bytes(mutated(b"bank.n\tshore.n\t0.5\nbank.n\tfund.n\t0.25\n", edits))
    with suppress(SyntalexError):
        assert all(min(near.values()) >= 0 for near in read_thesaurus(path).values())


@pytest.mark.parametrize(
    "content",
    [
        b'kind="calibrate"\n[system]\nmembers=["svm,C=1:topic",{learner="nb",features=["shape"]}]',
        b'learner={name="tree",min_leaf=2}\nfeatures=["bigram,min_score=1.5","topic,window=9"]',
    ],
)
@given(EDITS)
def test_damaged_system_files(tmp_path_factory, content, edits):
    path = tmp_path_factory.getbasetemp() / "system.toml"
    path.write_bytes(mutated(content, edits))
    assert_trains_or_is_refused(path)


@given(EDITS)
def test_damaged_system_strings(edits):
    text = mutated(b"svm,C=0.1,weight=2:unigram,min_count=1+topic,decay=1", edits)
    assert_trains_or_is_refused(text.decode(errors="surrogateescape"))


def assert_trains_or_is_refused(system):
    with suppress(SyntalexError):
        model = syntalex.train([("b [a]", "x"), ("c [a]", "y")], system)
        assert model.predict(["b [a]"])[0] in "xy"


SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture(scope="module")
def workbook_parts(tmp_path_factory):
    path = tmp_path_factory.mktemp("book") / "a.xlsx"
    syntalex.write(syntalex.read([("b [a]", "x")]), path)
    with zipfile.ZipFile(path) as book:
        return {name: book.read(name) for name in sorted(book.namelist())}


def zipped(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as book:
        for name, part in parts.items():
            book.writestr(name, part)
    return content.getvalue()


@settings(max_examples=30)
@given(st.sampled_from([SHEET, "xl/workbook.xml", "xl/styles.xml"]), EDITS)
def test_damaged_workbooks(tmp_path_factory, workbook_parts, name, edits):
    path = tmp_path_factory.getbasetemp() / "a.xlsx"
    path.write_bytes(zipped({**workbook_parts, name: mutated(workbook_parts[name], edits)}))
    read_every_way(path)


# Time is capped as CPU time, so that a busy machine does not fail the test.
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
import syntalex
try:
    print("read", len(getattr(syntalex, sys.argv[2])(sys.argv[1])))
except syntalex.SyntalexError as error:
    print(error)
"""


def outcome(path, content, reader="read"):
    pytest.importorskip("resource")
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    command = [sys.executable, "-c", CAPPED, str(path), reader]
    one_thread = {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, env=one_thread)
    path.unlink()
    assert done.returncode == 0, done.stderr[-2000:]
    assert len(done.stdout) < 2000
    return done.stdout


MB = 10**6
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
DOCTYPE = f'<!DOCTYPE corpus [<!ENTITY e0 "ha">{LAUGHS}]>'
OPEN = '<lexelt item="a"><instance id="1"><context>'
CLOSE = "<head>a</head></context></instance></lexelt>"
HUGE = {
    "entities.xml": (lambda: f"{DOCTYPE}{OPEN}&e12; {CLOSE}", "read 1"),
    "open-context.xml": (lambda: OPEN + "word " * 20 * MB, "not closed"),
    "open-tag.xml": (lambda: '<lexelt item="a"><instance id="' + "x" * 100 * MB, "no instances"),
    "open-comments.xml": (lambda: OPEN + "<!--" * MB + CLOSE, "no <head>"),
    "long-attribute.xml": (lambda: OPEN.replace("id=", "x" * MB + " id=") + CLOSE, "read 1"),
    "many-attributes.xml": (lambda: OPEN + "<a" + " b=c" * 200_000 + " " + CLOSE, "read 1"),
    "nested.xml": (lambda: OPEN + "<s>" * 300_000 + CLOSE, "read 1"),
    "line.csv": (lambda: "text\n[a] " + "b " * 5 * MB, "8,000,000 characters"),
    "context.csv": (lambda: "text\n[a] " + "b " * MB, "the limit is 1,000,000"),
    "open-quote.csv": (lambda: 'text\n"[a]' + ("b" * 99 + "\n") * MB, "left open"),
    "quotes.tsv": (lambda: "text\tsense\n" + '"[a]\tx\n' * 30_000, "read 30000"),
    "brackets.csv": (lambda: "text\n" + "[<e>" * 200_000, "no target"),
    "wide.csv": (lambda: "text" + ",b" * MB + "\n" + "[a]\n" * 10_000, "columns"),
    "line.jsonl": (lambda: '{"text": "' + "b" * 10 * MB, "8,000,000 characters"),
    "nested.jsonl": (lambda: '{"text": "[a]", "b": ' + "[" * MB, "nest 32 deep"),
    "deep.jsonl": (lambda: '{"text": "[a]", "b": ' + "[" * 40 + "]" * 40 + "}", "nest 32 deep"),
    "line.arff": (lambda: ARFF + '"' + "\\," * 2 * MB, "expected 2 values"),
    "line.txt": (lambda: "[a] " + "b" * 10 * MB, "8,000,000 characters"),
    "bomb.csv.gz": (
        lambda: gzip.compress(b"text\n") + gzip.compress(b" " * 99_999 + b"\n") * 9999,
        "unpacks",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", HUGE)
def test_huge_files(tmp_path, name):
    content, expected = HUGE[name]
    assert expected in outcome(tmp_path / name, content())


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (lambda: "a b " + "c" * 10 * MB, "8,000,000 characters"),
        (lambda: "a b c/" + "1" * MB + "x", "read 1"),
        (lambda: '<answer instance="1" senseid="x" ' + "y" * MB + "/>", "read 1"),
    ],
)
def test_huge_answer_files(tmp_path, content, expected):
    assert expected in outcome(tmp_path / "answers", content(), "read_answers")


FAR_CELL = b'<row r="6000"><c r="XFD6000"><v>1</v></c></row>'


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda sheet: sheet + b" " * 100 * MB, "unpacks"),
        (lambda sheet: sheet.replace(b'<row r="2"', b'<row r="999999999999"'), "CSV"),
        (lambda sheet: DOCTYPE.encode() + sheet.replace(b"b a", b"&e12;"), "not a readable"),
        (lambda sheet: sheet.replace(b'r="C2"', b'r="C2" r="XFD6000"'), "not a readable"),
        (lambda sheet: sheet.replace(b"</sheetData>", FAR_CELL + b"</sheetData>"), "cells under"),
    ],
)
def test_explosive_workbooks(tmp_path, workbook_parts, change, expected):
    content = zipped({**workbook_parts, SHEET: change(workbook_parts[SHEET])})
    assert expected in outcome(tmp_path / "a.xlsx", content)


def test_a_long_string_that_many_cells_share(tmp_path, workbook_parts):
    rows = (b'<row r="%d"><c r="A%d" t="s"><v>0</v></c></row>' % (n, n) for n in range(3, 3000))
    entry = (
        b'<Override PartName="/xl/sharedStrings.xml" ContentType="application/'
        b'vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"/></Types>'
    )
    parts = {
        **workbook_parts,
        SHEET: workbook_parts[SHEET].replace(b"</sheetData>", b"".join(rows) + b"</sheetData>"),
        "[Content_Types].xml": workbook_parts["[Content_Types].xml"].replace(b"</Types>", entry),
        "xl/sharedStrings.xml": b'<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/'
        b'2006/main"><si><t>%s</t></si></sst>' % (b"a" * 5 * MB),
    }
    assert "unpacks" in outcome(tmp_path / "a.xlsx", zipped(parts))
