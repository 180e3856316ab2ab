"""Folders, patterns and CoarseWSD-20."""

import gzip
import json

import pytest

import syntalex
from syntalex import SyntalexError


@pytest.fixture
def coarse(tmp_path):
    for word in ("bass", "train"):
        folder = tmp_path / "coarse" / word
        folder.mkdir(parents=True)
        (folder / "classes_map.txt").write_text(json.dumps({"0": f"{word}_a", "1": f"{word}_b"}))
        (folder / "train.data.txt").write_text(f"1\tthe {word} isn 't here\n0\t{word} , {word}")
        (folder / "train.gold.txt").write_text("1\r\n0\r\n")
        (folder / "test.data.txt").write_text(f"1\tthe {word} isn 't there")
        (folder / "test.gold.txt").write_text("1")
    return tmp_path / "coarse"


def test_coarsewsd_keeps_its_tokens_and_names_its_senses(coarse):
    first, second = syntalex.read(coarse / "bass" / "train.data.txt")
    assert (first.word, first.left, first.senses) == ("bass", "the ", ("bass_b",))
    assert (len(first.document.tokens), second.start, second.senses) == (5, 0, ("bass_a",))


def test_labels_that_do_not_pair_off_are_refused(coarse):
    (coarse / "bass" / "train.gold.txt").write_text("1\n")
    with pytest.raises(SyntalexError, match=r"2 sentences, and train\.gold\.txt 1 label"):
        syntalex.read(coarse / "bass" / "train.data.txt")


def test_parts_are_never_mixed_unasked(coarse, caplog):
    for name in (coarse, coarse / "train", coarse / "*" / "*.data.txt"):
        with pytest.raises(SyntalexError, match="must not be mixed"):
            syntalex.read(name)
    sizes = [len(syntalex.read(coarse, part=part)) for part in ("train", "test", "all")]
    assert sizes == [4, 2, 6]
    assert len(syntalex.read(coarse / "*" / "test.data.txt")) == 2
    assert "skipped" not in caplog.text


def test_each_command_takes_its_own_part_of_a_folder(coarse, run, tmp_path):
    model, answers = tmp_path / "m.slx", tmp_path / "answers"
    assert "from 4 examples" in run("train", coarse, "--preset", "fast", "-o", model).stderr
    run("predict", model, coarse, "-o", answers)
    result = json.loads(run("score", answers, coarse, "--json").stdout)
    assert (result["total"], result["correct"]) == (2, 2)


def test_a_folder_skips_what_is_no_corpus_and_says_so(tmp_path, caplog):
    (tmp_path / "train.v.csv").write_text("text,sense\nWe [train] daily.,a\n")
    (tmp_path / "test.v.tsv").write_text("text\tsense\nWe [test] daily.\tb\n")
    (tmp_path / "senses.csv").write_text("sense,gloss\na,practise\n")
    (tmp_path / "README.md").write_text("See [the paper] for more.\n")
    (tmp_path / "~$open.xlsx").write_bytes(b"\0")
    assert list(syntalex.read(tmp_path).words) == ["test.v", "train.v"]
    assert "skipped 2 files" in caplog.text


def test_a_file_of_no_part_is_named_when_it_joins_the_training_part(sample, sample_train, caplog):
    corpus = syntalex.read(sample, part="train")
    assert "which takes in 'tutorial/labelled.csv'" in caplog.text
    assert [i for i in corpus if i.word in sample_train.words] == list(sample_train)


def test_all_words_data_finds_its_gzipped_key(tmp_path):
    sentence = '<sentence><instance id="t0" lemma="bank" pos="NOUN">bank</instance></sentence>'
    (tmp_path / "a.data.xml.gz").write_bytes(gzip.compress(f"<text>{sentence}</text>".encode()))
    (tmp_path / "a.gold.key.txt.gz").write_bytes(gzip.compress(b"t0 bank%1:17:01::\n"))
    assert syntalex.read(tmp_path)[0].senses == ("bank%1:17:01::",)


def test_an_output_that_a_pattern_reads_is_refused(run, tmp_path):
    (table := tmp_path / "a.csv").write_text("text\nA [bank]\n")
    assert "also an input" in run("convert", tmp_path / "*.csv", "-o", table, status=2).stderr


def test_the_real_coarsewsd(corpora):
    train, test = (syntalex.read(corpora / "coarsewsd-20", part=p) for p in ("train", "test"))
    assert (len(train.words), len(train.labelled()), len(test.labelled())) == (20, 23_370, 10_196)
    assert all(instance.target.startswith(instance.word) for instance in test)
