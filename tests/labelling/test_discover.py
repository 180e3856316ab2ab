import csv
import json

import pytest
from bank_texts import GLOSSARY, THEMES, sense_of, sentences

import syntalex


@pytest.mark.parametrize("system", ["fast", pytest.param("contextual", marks=pytest.mark.slow)])
def test_groups_are_the_senses_with_their_words(system):
    texts = list(sentences(river=50, money=30, tilt=10))
    groups = syntalex.discover(texts, words="bank", system=system)["words"]["bank"]["groups"]
    assert [group["size"] for group in groups] == [50, 30, 10]
    for group, (sense, words) in zip(groups, THEMES.items(), strict=True):
        assert {sense_of(row["text"]) for row in group["occurrences"]} == {sense}
        assert group["typical_words"] and set(group["typical_words"]) <= set(words.split())


@pytest.mark.parametrize("count", [1, 2, 5])
@pytest.mark.parametrize("language", ["en", "es"])
def test_a_few_occurrences_are_all_kept(count, language):
    texts = list(sentences(river=count))
    for groups in (None, 4):
        found = syntalex.discover(
            texts, words="bank", system="fast", groups=groups, language=language
        )
        assert sum(group["size"] for group in found["words"]["bank"]["groups"]) == count


def test_the_command_gives_the_same_groups(run, tmp_path):
    (tmp_path / "t.txt").write_text("\n".join(texts := list(sentences())))
    command = "discover", "t.txt", "--lines", "--preset", "fast"
    printed = json.loads(run(*command, "--words", "bank", "--json", cwd=tmp_path).stdout)
    called = syntalex.discover(texts, words="bank", system="fast")
    ours, theirs = (
        [
            [row["text"] for row in group["occurrences"]]
            for group in found["words"]["bank"]["groups"]
        ]
        for found in (printed, called)
    )
    assert ours == theirs and len(ours) == 2
    assert "--words" in run(*command, cwd=tmp_path, status=2).stderr
    assert "none of the words" in run(*command, "--words", "crane", cwd=tmp_path, status=2).stderr


def test_suggest_starts_cold_and_is_varied():
    texts = list(sentences(river=100, money=50, tilt=10))
    rows = syntalex.suggest(None, texts, words="bank", count=3, system="fast")
    assert {sense_of(row["text"]) for row in rows} == set(THEMES)
    assert {row["suggested_sense"] for row in rows} == {""}
    rows = syntalex.suggest(None, texts, senses=GLOSSARY, count=3, system="fast")
    assert {row["suggested_sense"] for row in rows} <= {"river", "money"}


def test_suggest_offers_no_row_twice_though_it_was_left_empty(run, tmp_path):
    (tmp_path / "t.txt").write_text("\n".join(sentences(river=8, money=7)))
    done, offered = [], []
    for name in ("a.csv", "b.csv", "c.csv"):
        cold = "t.txt", "--lines", "--words", "bank", "--preset", "fast"
        run("suggest", *cold, "-n", 5, *done, "-o", name, cwd=tmp_path)
        with open(tmp_path / name, newline="") as file:
            rows = list(csv.DictReader(file))
        offered += [row["text"] for row in rows]
        rows[0]["sense"] = sense_of(rows[0]["text"])
        with open(tmp_path / name, "w", newline="") as file:
            csv.writer(file).writerows([rows[0].keys(), *map(dict.values, rows)])
        done += ["--exclude", name]
    assert len(set(offered)) == 15
