"""Learning from a glossary and from unlabelled text. Most use `fast`, which needs no download."""

import json
import random

import numpy as np
import pytest

import syntalex
from syntalex import SyntalexError
from syntalex.words.harvesting import Expansions

GLOSSARY = [
    {"word": "bank", "sense": "money", "definition": "a firm that keeps deposits and gives loans"},
    {"word": "bank", "sense": "river", "definition": "the muddy slope beside a stream"},
]
TEXTS = ["The [bank] refused us the loans.", "A heron stood in the stream by the [bank]."]
CUES = {"money": "loans deposits cash teller cheque", "river": "stream muddy heron reeds willow"}
FILLER = "we saw it there on that day when all was quiet again"


def sentences(count, seed=0, cues=2):
    rng = random.Random(seed)
    for sense in rng.choices(list(CUES), k=count):
        words = rng.sample(CUES[sense].split(), cues) + rng.sample(FILLER.split(), 6)
        rng.shuffle(words)
        yield {"word": "bank", "sense": sense, "text": f"[bank] {' '.join(words)}"}


def trained(labels=(), senses=GLOSSARY, **options):
    return syntalex.train(list(labels), "fast", senses=senses, **options)


def test_definitions_alone_make_a_model_that_can_be_saved(tmp_path):
    trained().save(tmp_path / "m.slx")
    assert syntalex.load(tmp_path / "m.slx").predict(TEXTS) == ["money", "river"]


def test_a_sense_with_no_example_can_win():
    labels = [row for row in sentences(6) if row["sense"] == "money"]
    assert trained(labels).predict(["A [bank] is the muddy slope beside a stream."]) == ["river"]


def test_labels_overrule_definitions_that_are_wrong():
    swapped = [
        row | {"sense": other["sense"]} for row, other in zip(GLOSSARY, GLOSSARY[::-1], strict=True)
    ]
    assert trained(sentences(60), swapped).predict(TEXTS) == ["money", "river"]


@pytest.mark.parametrize("column", ["definition", "colour"])
def test_a_table_that_defines_nothing_changes_no_probability(column):
    table = [{"word": "bank", "sense": f"s{n}", column: f"sense {n}"} for n in (1, 2)]
    labels = [row | {"sense": "s1" if row["sense"] == "money" else "s2"} for row in sentences(20)]
    models = trained(labels, table), trained(labels, None)
    with_table, without = (m.answer(m.instances(TEXTS)).probabilities() for m in models)
    assert with_table == without


def test_a_glossarys_examples_are_learned_from():
    examples = ["The teller at the bank smiled.", "A willow leans over the bank."]
    glossary = [row | {"example": text} for row, text in zip(GLOSSARY, examples, strict=True)]
    assert trained(senses=glossary).predict(["One willow by the [bank]"]) == ["river"]


def test_unlabelled_text_teaches_words_that_no_definition_has():
    text = [row["text"].replace("[bank]", "bank") for row in sentences(200, cues=4)]
    unseen = ["[bank] heron reeds willow", "[bank] cash teller cheque"]
    assert trained().predict(unseen) == ["money", "money"]
    assert trained(unlabelled=text).predict(unseen) == ["river", "money"]


def test_an_expansion_in_the_text_is_a_label_that_the_model_does_not_need(tmp_path):
    terms = {"ADA": ["American Dental Association", "adenosine deaminase"]}
    (tmp_path / "terms.json").write_text(json.dumps(terms))
    text = [
        "Children who lack adenosine deaminase (ADA) have weak immune cells.",
        "The American Dental Association (ADA) recommends fluoride toothpaste.",
    ]
    model = trained(senses=tmp_path / "terms.json", unlabelled=text)
    asked = ["Does the [ADA] back fluoride?", "Weak immune cells lack [ADA]."]
    assert model.predict(asked) == terms["ADA"]


def test_a_model_holds_no_context(tmp_path):
    secret = "my account 4471 at the bank holds deposits"
    trained(unlabelled=[secret]).save(tmp_path / "m.slx")
    assert secret.encode() not in (tmp_path / "m.slx").read_bytes()


@pytest.mark.parametrize("senses", [("money",), ("money", "river")])
def test_an_unfamiliar_context_is_more_likely_of_an_unknown_sense(senses):
    model = trained((row for row in sentences(80) if row["sense"] in senses), None)
    texts = [
        "[bank] we saw cash there on that day",
        "Pilots [bank] aircraft steeply before landing",
    ]
    answers = model.answer(model.instances(texts))
    assert 0 < answers.unknown[0] < answers.unknown[1]
    assert answers.confidence() == pytest.approx(answers.largest() * (1 - answers.unknown))
    assert np.allclose(answers.matrix.sum(axis=1), 1)


def test_no_context_gives_the_prior():
    labels = list(sentences(40))
    model, share = trained(labels, None), np.mean([row["sense"] == "money" for row in labels])
    [probabilities] = model.answer(model.instances(["[bank]"])).probabilities()
    assert probabilities["money"] == pytest.approx(share)


def test_evaluate_measures_with_few_labels_and_with_none():
    rows = list(sentences(100))
    none, some = (syntalex.evaluate(rows, "fast", senses=GLOSSARY, labels=n) for n in (0, 30))
    assert none["majority"] == np.mean([row["sense"] == "money" for row in rows])
    assert none["majority"] < none["accuracy"] < some["accuracy"]
    curve = syntalex.evaluate(rows, "fast", senses=GLOSSARY, learning_curve=True)["learning_curve"]
    assert (curve["examples"][0], curve["accuracy"]["fast"][0]) == (0, none["accuracy"])
    with pytest.raises(SyntalexError, match="glossary"):
        syntalex.evaluate(rows, "fast", labels=0)


@pytest.mark.parametrize("count", [0, 10])
def test_explain_tells_the_definitions_part_from_the_labels(count):
    model = trained(sentences(count))
    report = syntalex.explain(model, text=TEXTS[1])
    [classifier], given = report["classifiers"], report["probabilities"]
    assert classifier["sources"]["definitions"] > 0
    assert ("labels" in classifier["sources"]) == bool(count)
    odds = np.log(given["river"] / given["money"])
    assert sum(classifier["sources"].values()) == pytest.approx(odds, abs=1e-3)
    assert sum(push["weight"] for push in classifier["evidence"]) == pytest.approx(odds, abs=1e-3)
    assert "muddy slope" in syntalex.explain(model).render()


def test_the_command_trains_from_a_glossary_and_tags(run, tmp_path):
    rows = ["Word;Sense;Definition", *(";".join(row.values()) for row in GLOSSARY)]
    (tmp_path / "glossary.csv").write_text("\r\n".join(rows), "utf-8-sig")
    (tmp_path / "notes.txt").write_text("Both banks of the stream were muddy.")
    train = "train", "--senses", "glossary.csv", "--unlabelled", "notes.txt", "--preset", "fast"
    assert "2 definitions" in run(*train, "-o", "m.slx", cwd=tmp_path).stderr
    [line] = run("tag", "m.slx", "notes.txt", cwd=tmp_path).stdout.splitlines()
    assert json.loads(line)["sense"] == "river"
    assert not run("tag", "m.slx", "notes.txt", "--min-confidence", "0.999", cwd=tmp_path).stdout


def test_a_quoted_sentence_in_a_definition_is_an_example():
    quoted = GLOSSARY[1] | {"definition": 'the side of a stream. "A willow leans over the bank"'}
    assert trained(senses=[GLOSSARY[0], quoted]).predict(["One willow by the [bank]"]) == ["river"]


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["contextual", "best"])
def test_an_encoder_matches_meanings_that_share_no_word(preset, sample, tmp_path):
    glossary = sample / "glossary" / "glossary.csv"
    syntalex.train((), preset, senses=glossary).save(tmp_path / "m.slx")
    model = syntalex.load(tmp_path / "m.slx")
    texts = {
        "The warden searched his [cell] for weapons.": "prison",
        "Bacteria invade the [cell] through its membrane.": "biology",
        "The [ADA] says to floss your teeth.": "American Dental Association",
        "Wheelchair access is required by the [ADA].": "Americans with Disabilities Act",
    }
    assert model.predict(list(texts)) == list(texts.values())
    alone = [model.probabilities([text])[0] for text in texts]
    assert model.probabilities(list(texts)) == [pytest.approx(each, abs=1e-6) for each in alone]
    strange = "Type the formula into the first [cell] of the spreadsheet."
    unknown = model.answer(model.instances([*texts, strange])).unknown
    assert unknown[-1] > unknown[:2].max()


@pytest.mark.slow
def test_gibberish_gets_no_confidence(sample_train):
    model = syntalex.train(sample_train, "contextual")
    texts = ["She waited in [line] for an hour.", "qzx vlorp [line] brrt nnfg wubba"]
    real, gibberish = model.answer(model.instances(texts)).confidence()
    assert gibberish < 0.6 < real


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["fast", "standard", "ensemble", "syntalex", "oe1", "majority"])
def test_every_system_tells_of_unknown_senses(preset, sample_train, sample_test):
    unknown = syntalex.train(sample_train, preset).answer(sample_test).unknown
    assert ((unknown > 0) & (unknown < 1)).all()


@pytest.mark.slow
def test_the_passage_takes_part_in_ablation():
    report = syntalex.evaluate(list(sentences(30)), "contextual", ablate=True, folds=2)
    assert any(row["without"].startswith("passage") for row in report["ablation"])


def test_wordnet_is_a_glossary_of_every_word(needs_nltk, tmp_path):
    needs_nltk("wordnet")
    syntalex.train(senses="wordnet").save(tmp_path / "en.slx")
    tagger = syntalex.Tagger(syntalex.load(tmp_path / "en.slx"))
    assert tagger.model.predict(["[bank]"], "bank.n") == ["bank%1:17:01::"]
    [classifier] = syntalex.explain(tagger.model, text="The [bank] lent money.")["classifiers"]
    assert classifier["sources"]["definitions"] > 0
    tags = tagger.tag("The canoe drifted to the muddy bank of the river.")
    synsets = {tag.text: tag.details["synset"] for tag in tags}
    assert (synsets["bank"], synsets["canoe"]) == ("bank.n.01", "canoe.n.01")


TERMS = {"MS": ["multiple sclerosis", "mass spectrometry"]}


@pytest.mark.slow
def test_repeated_examples_do_not_make_every_context_strange():
    labels = [("The patient has [MS].", TERMS["MS"][0])] * 3 + [
        ("We weighed ions by [MS].", TERMS["MS"][1])
    ]
    model = syntalex.train(labels, "contextual", senses=TERMS)
    asked = model.instances(["Her [MS] relapsed, and the MRI showed new brain lesions."])
    assert model.answer(asked).confidence()[0] > 0.9


@pytest.mark.parametrize(
    "definition", ["multiple sclerosis, a disease", "The Multiple Sclerosis - a disease"]
)
def test_no_mention_of_an_expansion_stays_in_its_example(definition):
    text = "Multiple sclerosis (MS; n=3) is bad. Multiple sclerosis harms nerves."
    model = trained(senses={"MS": {"a": definition, "b": "mass spectrometry"}}, unlabelled=[text])
    [example] = Expansions(model.lexicon, "en").labelled(text)
    assert (example.document.text, example.senses) == ("MS (n=3) is bad. MS harms nerves.", ("a",))


def test_an_example_may_have_another_form_of_its_word(caplog):
    trained(senses=[GLOSSARY[0] | {"forms": "bnk", "example": "The [old] bnk shut."}, GLOSSARY[1]])
    assert "without their word" not in caplog.text


def test_a_mistyped_file_is_not_taken_for_text(tmp_path):
    (tmp_path / "notes.txt").write_text("A muddy bank.")
    with pytest.raises(SyntalexError, match="no such file"):
        trained(unlabelled=[str(tmp_path / "notes.txt"), "notes/bank.txt"])


def test_a_folder_of_tables_and_prose_is_read_whole(tmp_path, caplog):
    (tmp_path / "a.csv").write_text("text\nA muddy bank.\n")
    (tmp_path / "b.txt").write_text("The bank gives loans.")
    with caplog.at_level("INFO", "syntalex"):
        trained(unlabelled=[str(tmp_path)])
    assert "2 occurrences" in caplog.text


def test_a_model_with_no_labels_can_be_inspected():
    assert "from 2 definitions" in syntalex.inspect(trained()).render()


def test_a_bare_word_gets_the_first_sense_listed():
    assert trained(senses=GLOSSARY[::-1]).predict(["[bank]"]) == ["river"]


def test_a_system_that_reads_no_glossary_gains_no_word_from_it():
    glossary = [*GLOSSARY, {"word": "cell", "sense": "room", "definition": "a small room"}]
    assert syntalex.train(list(sentences(9)), "nb:topic", senses=glossary).words == ["bank"]


def test_a_few_all_words_labels_only_refine_wordnet(corpora, needs_nltk):
    needs_nltk("wordnet")
    rows = syntalex.read(corpora / "raganato" / "semeval2007")
    model = syntalex.train(rows[:20], "contextual", senses="wordnet")
    assert syntalex.score(model.answer(rows[20:]), rows[20:]).recall > 0.6


def test_wordnet_cannot_replace_a_models_glossary():
    with pytest.raises(SyntalexError, match="only in training"):
        trained().with_senses(syntalex.read_senses("wordnet"))
