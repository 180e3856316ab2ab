"""Tagging documents as people store them."""

import csv
import io
import json
import subprocess
import sys

import pytest
from helpers import CASES

import syntalex
from syntalex import SyntalexError

ROWS = [{"key": 7, "body": "Café talk:\nThe bank lent money."}, {"key": 8, "body": "No target."}]
ROWS += [{"key": 9, "body": "=We fished from the bank."}]
EXPECTED = [("7", 15, "money"), ("9", 20, "river")]


def tagged(model, *data, **options):
    pairs = syntalex.Tagger(model).tag_collection(syntalex.read_collection(*data, **options))
    return [(text.id, tag.start, tag.sense) for text, tags in pairs for tag in tags]


def test_answers_have_the_documents_id_and_offsets(plain_model):
    found = tagged(plain_model, CASES / "tools" / "collection.jsonl")
    assert [place[:2] for place in found] == [("d1", 17), ("d3", 19)]


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet", "json"])
def test_every_kind_of_table_gives_the_same(suffix, plain_model, tmp_path):
    import pandas as pd

    frame, path = pd.DataFrame(ROWS), tmp_path / f"docs.{suffix}"
    frame["body"] = frame["body"].str.replace("=", " ")
    write = getattr(frame, {"xlsx": "to_excel"}.get(suffix, f"to_{suffix}"))
    write(path, **({"orient": "records"} if suffix == "json" else {"index": False}))
    for data in (path, frame):
        found = tagged(plain_model, data, columns={"text": "body", "id": "key"})
        assert [(str(id_), *rest) for id_, *rest in found] == EXPECTED
    with pytest.raises(SyntalexError, match="--columns text="):
        tagged(plain_model, path)


def test_a_folder_gives_each_text_and_names_what_it_skips(plain_model, tmp_path, caplog):
    (tmp_path / "inner").mkdir()
    (tmp_path / "a.txt").write_text("The bank lent money.")
    (tmp_path / "inner" / "b.jsonl").write_text('{"id": "b", "text": "A muddy bank."}')
    (tmp_path / "c.log").write_text("A muddy bank.")
    assert tagged(plain_model, tmp_path) == [
        (str(tmp_path / "a.txt"), 4, "money"),
        ("b", 8, "river"),
    ]
    assert "'c.log'" in caplog.text
    assert len(tagged(plain_model, tmp_path / "*.log")) == 1


def test_lines_are_not_each_others_context(plain_model, tmp_path):
    (tmp_path / "a.txt").write_bytes(b"the river was muddy, we fished\r\n\r\nthe bank lent\r\n")
    [(text, [tag])] = [
        pair
        for pair in syntalex.Tagger(plain_model).tag_collection(
            syntalex.read_collection(tmp_path / "a.txt", lines=True)
        )
        if pair[1]
    ]
    assert (text.id, tag.start) == (3, 4)
    assert [tag.probabilities] == [pytest.approx(plain_model.probabilities(["the [bank] lent"])[0])]


@pytest.mark.slow
def test_workers_give_what_one_process_gives(plain_file, tmp_path):
    text = "".join(f"The bank lent {n} money. {'Nothing more. ' * 40}\n\n" for n in range(2000))
    (tmp_path / "a.txt").write_text(text)
    alone, spread = (tagged(syntalex.load(plain_file, jobs=n), tmp_path / "a.txt") for n in (1, 2))
    assert alone == spread
    assert [text[start : start + 4] for _, start, _ in spread] == ["bank"] * 2000


def test_the_command_writes_each_format(run, plain_file, tmp_path):
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, ROWS)))
    (tmp_path / "senses.csv").write_text("label,colour\nmoney,green\nriver,=blue\n")
    tag = "tag", plain_file, "in.jsonl", "--columns", "text=body,id=key,sense=label"
    run(*tag, "--senses", "senses.csv", "-o", "out.csv", cwd=tmp_path)
    rows = list(csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text())))
    assert [(row["id"], int(row["start"]), row["sense"]) for row in rows] == EXPECTED
    assert [row["colour"] for row in rows] == ["green", "'=blue"]
    for name, format_ in (("out.jsonl", "prodigy"), ("out.spacy", "docbin")):
        run(*tag, "-o", name, "--format", format_, cwd=tmp_path)
        read = syntalex.read(tmp_path / name)
        assert [(i.document.id, i.start, *i.senses) for i in read] == EXPECTED
    tasks = json.loads(run(*tag, "--format", "label-studio", cwd=tmp_path).stdout)
    assert [len(task["predictions"][0]["result"]) for task in tasks] == [1, 0, 1]


@pytest.mark.slow
@pytest.mark.parametrize("as_json", [False, True])
def test_another_program_can_drive_it_line_by_line(plain_file, as_json):
    command = [sys.executable, "-m", "syntalex", "tag", plain_file, "-", "--lines"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--format", "documents"], **pipes) as process:
        for text, senses in (
            ("", []),
            ("The bank lent.", ["money"]),
            ("No.", []),
            ("A muddy bank.", ["river"]),
        ):
            print(json.dumps({"text": text}) if as_json else text, file=process.stdin, flush=True)
            assert [tag["sense"] for tag in json.loads(process.stdout.readline())["tags"]] == senses
        process.stdin.close()
    assert process.returncode == 0


def test_a_collection_with_a_tools_keys_is_still_a_table(plain_model, tmp_path):
    (tmp_path / "a.jsonl").write_text(
        '{"pmid": 5, "text": "A muddy bank", "spans": [], "meta": "x"}'
    )
    assert tagged(plain_model, tmp_path / "a.jsonl") == [(5, 8, "river")]
