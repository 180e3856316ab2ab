"""Labelling tools' files, and Parquet."""

import json
import shutil

import pytest
from helpers import CASES
from hypothesis import given
from hypothesis import strategies as st

import syntalex
from syntalex import SyntalexError

TOOLS = CASES / "tools"
TEXT = "🙂 The bank by the river bank shut."
BANKS = [("bank", (6, 10), ("money",)), ("bank", (24, 28), ("river",))]
SPANS = [(6, 10, "money"), (24, 28, "river")]


def examples(path, **options):
    return [(i.word, i.span, i.senses) for i in syntalex.read(path, **options)]


def region(start, end, **value):
    return {"from_name": "label", "value": {"start": start, "end": end, **value}}


def conllu():
    lines = ["# newdoc id = d1", f"# text = {TEXT}"]
    misc = {3: "Sense=money", 7: "SpaceAfter=Yes|Sense=river", 8: "SpaceAfter=No"}
    for n, form in enumerate(TEXT.replace(".", " .").split(), 1):
        lines.append("\t".join([str(n), form, form.lower(), *"______", misc.get(n, "_")]))
    return "\n".join(lines) + "\n"


RIGHT = {"result": [region(a, b, labels=[sense]) for a, b, sense in SPANS]}
WRONG = {"result": [region(6, 10, labels=["river"])]}
MORE = {
    "min.json": [
        {"body": TEXT, "id": 1, "label": [r["value"] for r in RIGHT["result"]], "annotation_id": 1}
    ],
    "truth.json": [
        {"data": {"text": TEXT}, "annotations": [RIGHT | {"ground_truth": True}, WRONG]},
        {"data": {"text": TEXT}, "annotations": [WRONG | {"was_cancelled": True}]},
    ],
    "choices.json": [
        {
            "data": {"text": TEXT},
            "annotations": [
                {
                    "result": [
                        region(a, b, **value)
                        for a, b, sense in SPANS
                        for value in ({"labels": ["target"]}, {"choices": [sense]})
                    ]
                }
            ],
        }
    ],
    "rated.json": [
        {
            "data": {"text": TEXT, "sense": "unused"},
            "annotations": [{"result": [*RIGHT["result"], {"value": {"choices": ["Good text"]}}]}],
        },
        {"data": {"text": TEXT}, "annotations": [], "predictions": [18]},
    ],
    "chosen-min.json": [
        {"text": TEXT, "label": [{"start": a, "end": b, "labels": ["Target"]}], "sense": sense}
        | {"annotation_id": 1}
        for a, b, sense in SPANS
    ],
    "meta.jsonl": {
        "text": TEXT,
        "meta": {"sense": "unused"},
        "spans": [{"start": a, "end": b, "label": sense} for a, b, sense in SPANS],
    },
    "relations.jsonl": {
        "text": TEXT,
        "entities": [{"start_offset": a, "end_offset": b, "label": s} for a, b, s in SPANS],
    },
    "dragged.jsonl": {"data": TEXT, "label": [[5, 10, "money"], [24, 29, "river"]]},
    "text.conllu": conllu(),
}


@pytest.mark.parametrize("name", sorted({p.name for p in TOOLS.iterdir()} - {"collection.jsonl"}))
def test_each_tool_gives_the_same_two_examples(name):
    assert examples(TOOLS / name) == BANKS


@pytest.mark.parametrize("name", MORE)
def test_so_do_their_other_exports(name, tmp_path):
    content = MORE[name]
    (tmp_path / name).write_text(
        content if isinstance(content, str) else json.dumps(content), "utf-8"
    )
    assert examples(tmp_path / name) == BANKS


def test_rejected_and_ignored_rows_are_counted(caplog):
    examples(TOOLS / "prodigy-spans.jsonl")
    assert "1 row rejected, 1 row ignored" in caplog.text


def test_brat_takes_an_attribute_and_offsets_from_before_a_crlf(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"One.\r\nThe bank shut.")
    (tmp_path / "a.ann").write_text("T1\tTerm 9 13\tbank\nA1\tSense T1 money\n")
    assert examples(tmp_path / "a.txt") == [("bank", (10, 14), ("money",))]


def test_a_table_with_a_column_of_spans_is_still_a_table(tmp_path):
    row = {"text": "A [bank].", "sense": "river", "spans": [{"start": 0, "end": 1, "label": "x"}]}
    (tmp_path / "a.jsonl").write_text(json.dumps(row))
    assert examples(tmp_path / "a.jsonl") == [("bank", (2, 6), ("river",))]


def test_a_contraction_in_conllu_keeps_its_spelling(tmp_path):
    rows = [("1-2", "Don't", "_"), ("1", "Do", "_"), ("2", "n't", "_"), ("3", "bank", "Sense=rely")]
    lines = ("\t".join([n, form, *"_______", misc]) + "\n" for n, form, misc in rows)
    (tmp_path / "a.conllu").write_text("".join(lines))
    [instance] = syntalex.read(tmp_path / "a.conllu")
    assert (instance.document.text, instance.span) == ("Don't bank", (6, 10))


def test_parquet_is_a_table(tmp_path):
    import pandas as pd

    rows = [{"text": TEXT, "start": a, "end": b, "sense": sense} for a, b, sense in SPANS]
    pd.DataFrame(rows).to_parquet(tmp_path / "a.parquet")
    assert examples(tmp_path / "a.parquet") == BANKS


@pytest.mark.parametrize("name", ["a.parquet", "a.spacy", "a.conllu", "a.ann"])
def test_a_damaged_file_gets_a_message(name, tmp_path):
    shutil.copy(TOOLS / "brat" / "one.txt", tmp_path / "a.txt")
    (tmp_path / name).write_text("1 this is not it\n")
    with pytest.raises(SyntalexError, match=name):
        examples(tmp_path / name)


@pytest.mark.parametrize("format", ["prodigy", "docbin"])
@given(st.text("ab -.\n🙂", max_size=12), st.text("ab -.\n🙂", max_size=12))
def test_what_is_written_reads_back(tmp_path_factory, format, left, right):
    path = tmp_path_factory.mktemp("out") / ("a.spacy" if format == "docbin" else "a.jsonl")
    span = len(left) + 1, len(left) + 5
    instance = syntalex.Instance(
        syntalex.Document(f"{left} bank {right}"), *span, "bank.n", "1", ("a",)
    )
    syntalex.write([instance], path, format)
    [read] = syntalex.read(path)
    assert (read.document.text, read.word, read.span) == (instance.document.text, "bank.n", span)
    assert read.senses == ("a",)


def test_label_studio_gets_predictions_which_are_no_labels(tmp_path):
    syntalex.write(syntalex.read(TOOLS / "doccano.jsonl"), tmp_path / "a.json", "label-studio")
    [task] = json.loads((tmp_path / "a.json").read_text("utf-8"))
    values = [result["value"] for result in task["predictions"][0]["result"]]
    assert values == [{"start": a, "end": b, "text": "bank", "labels": [s]} for a, b, s in SPANS]
    assert examples(tmp_path / "a.json") == [(word, span, ()) for word, span, _ in BANKS]


def test_a_long_documents_examples_share_it_and_have_short_contexts(tmp_path):
    text = "A bank. " * 20_000
    labels = [[start, start + 4, "river"] for start in range(2, len(text), 800)]
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": text, "label": labels}))
    corpus = syntalex.read(tmp_path / "a.jsonl")
    assert len({id(i.document) for i in corpus}) == 1
    assert max(len(i.left + i.right) for i in corpus) == 6000
