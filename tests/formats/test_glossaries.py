"""The forms that people keep a glossary in."""

import json

import pytest

import syntalex
from syntalex import SyntalexError

MEANINGS = {"multiple sclerosis", "mass spectrometry"}
FILES = {
    "list.json": json.dumps({"MS": sorted(MEANINGS)}),
    "counted.json": json.dumps({"MS": [[meaning, 3] for meaning in MEANINGS]}),
    "named.json": json.dumps({"MS": {"a": "multiple sclerosis", "b": "mass spectrometry"}}),
    "plain.csv": "word,sense,definition\nMS,a,multiple sclerosis\nMS,b,mass spectrometry\n",
    "typed.tsv": "Acronym\tExpansion\r\nMS\tmultiple sclerosis\r\n\r\nMS\tmass spectrometry\r\n",
    "senseval.xml": '<lexelt item="MS">\n<sense id="a" gloss="(multiple sclerosis)"/>\n'
    '<sense id="b" gloss="(mass spectrometry)"/>\n</lexelt>',
}


@pytest.mark.parametrize("name", FILES)
def test_each_form_gives_the_same_definitions(name, tmp_path):
    (tmp_path / name).write_text(FILES[name])
    model = syntalex.train((), "fast", senses=tmp_path / name)
    assert set(model.lexicon.definitions["MS"].values()) == MEANINGS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"MS": [3]}', "expected an expansion"),
        ('{"MS": []}', "expected an expansion"),
        ('{"glossary": {"MS": ["mass spectrometry"]}}', "expected an expansion"),
        ("word,colour\nMS,red\n", "sense or definition"),
        ("word,sense,definition\nMS,a,one thing\nMS,a,another\n", "described twice"),
    ],
)
def test_a_faulty_glossary_names_its_fault(content, message, tmp_path):
    (tmp_path / "glossary").write_text(content)
    with pytest.raises(SyntalexError, match=message):
        syntalex.read_senses(tmp_path / "glossary")


@pytest.mark.parametrize("slip", ["Cell", "CELL", "cell.", "ｃｅｌｌ"])
def test_a_terms_stray_spelling_is_joined(slip):
    terms = {
        "cell": ["unit of life", "prison room"],
        slip: ["battery"],
        "US": ["a land"],
        "us": ["we"],
    }
    model = syntalex.train((), "fast", senses=terms)
    assert {word: len(s) for word, s in model.lexicon.senses.items()} == {
        "cell": 3,
        "US": 1,
        "us": 1,
    }


TWO_TERMS = {
    "merged.csv": "Term,Sense,Definitions\ncell,a,unit of life\n,b,small room\n"
    "bank,a,firm\n,b,slope",
    "nested.json": json.dumps(
        {
            "cell": {"a": {"definition": "unit of life"}, "b": {"definition": "small room"}},
            "bank": [{"sense": "a", "definition": "firm"}, {"sense": "b", "definition": "slope"}],
        }
    ),
    "repeated.json": '{"cell": {"a": "unit of life"}, "cell": {"b": "small room"},'
    '"bank": {"a": "firm", "b": "slope"}}',
}


@pytest.mark.parametrize("name", TWO_TERMS)
def test_no_sense_is_lost(name, tmp_path):
    (tmp_path / name).write_text(TWO_TERMS[name])
    assert syntalex.train((), "fast", senses=tmp_path / name).lexicon.definitions == {
        "cell": {"a": "unit of life", "b": "small room"},
        "bank": {"a": "firm", "b": "slope"},
    }
