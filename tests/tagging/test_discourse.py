"""A target's context, and what the mentions in one document tell each other."""

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

import syntalex
from syntalex.resources.pipelines import default_pipeline, locate

ENZYME, DENTISTS = "adenosine deaminase", "American Dental Association"
FILLER = "It was late. " * 4


def senses(model, text, **settings):
    return [tag.sense for tag in syntalex.Tagger(model, **settings).tag(text)]


def test_an_acronym_keeps_the_sense_that_one_mention_shows(plain_model):
    text = "The ADA backs fluoride. Dentists join the ADA. Then ADA was seen."
    assert senses(plain_model, text, informs=False) == [DENTISTS, DENTISTS, ENZYME]
    assert senses(plain_model, text) == [DENTISTS] * 3


@pytest.mark.parametrize(
    "defined",
    [
        "Adenosine-deaminases (ADA)",
        "ADA (adenosine deaminase)",
        "(adenosine deaminase [ADA]=3)",
        "adenosine deaminase (EC 3.5; ADA)",
        'adenosine deaminase ("ADA")',
        "ADA, adenosine deaminase;",
    ],
)
def test_a_definition_in_the_text_settles_it(plain_model, defined):
    text = f"We study {defined} here. The ADA backs fluoride. Dentists join the ADA."
    assert senses(plain_model, text) == [ENZYME] * 3


def test_a_later_definition_takes_over(plain_model):
    text = f"Take {ENZYME} (ADA). ADA is low. Ask the {DENTISTS} (ADA). Low ADA in blood."
    assert senses(plain_model, text) == [ENZYME, ENZYME, DENTISTS, DENTISTS]


def test_a_definition_that_is_no_sense_makes_it_unknown(plain_model):
    tags = syntalex.Tagger(plain_model).tag("The Anti Doping Agency (ADA) met. The ADA agreed.")
    assert [tag.unknown >= 0.9 for tag in tags] == [True, True]


@pytest.mark.parametrize(
    "text",
    [
        "All died abruptly (ADA, 1.5).",
        "ADA (AUC 0.9, and standard error 0.1) rose.",
        "ADA (at diagnosis and after)",
    ],
)
def test_other_brackets_define_nothing(plain_model, text):
    informed, alone = (
        list(syntalex.Tagger(plain_model, informs=i).tag(text)) for i in (True, False)
    )
    assert [tag.unknown for tag in informed] == [tag.unknown for tag in alone]


def test_a_near_miss_settles_nothing(plain_model):
    [tag] = syntalex.Tagger(plain_model).tag("Ask the American Dietetic Association (ADA).")
    assert tag.unknown >= 0.5


def test_an_ordinary_word_can_still_have_two_senses(plain_model):
    assert senses(plain_model, "The bank lent us money by the river bank.") == ["money", "river"]
    text = "The bank lent us money. " * 6 + "We fished from the bank."
    assert senses(plain_model, text)[-1] == "river"


def test_a_target_gets_as_much_context_as_its_examples_had():
    def model(filler):
        cues = {"money": "Loans and cash.", "river": "Reeds and mud."}
        return syntalex.train(
            [(f"{c} {filler}See the [bank].", s) for s, c in cues.items()] * 2, "fast"
        )

    text = f"Reeds and mud.\n\n{FILLER}See the bank."
    [wide], [narrow] = (list(syntalex.Tagger(model(f)).occurrences(text)) for f in (FILLER, ""))
    assert wide.left.startswith("Reeds")
    assert narrow.left == "It was late. See the "


@given(st.lists(st.sampled_from(["The ADA met.", "Low ADA in blood.", "A bank.", "\n\n", "Mud."])))
def test_a_document_is_answered_as_if_it_were_alone(plain_model, pieces):
    tagger, text = syntalex.Tagger(plain_model), " ".join(pieces)
    alone, (_, among, _) = (
        list(tagger.tag(text)),
        tagger.tag_each(["Dentists join the ADA.", text, "ADA"]),
    )
    assert [t.probabilities for t in among] == [pytest.approx(t.probabilities) for t in alone]
    assert all(sum(tag.probabilities.values()) == pytest.approx(1) for tag in alone)


def test_evaluate_scores_tag_with_what_it_missed_and_added():
    training = [("The [bank] lent money.", "money"), ("A muddy [bank].", "river")]
    test = [
        {"text": "The [bank] lent money to a bank.", "sense": "money", "word": "bank"},
        {"text": "A muddy [shore].", "sense": "river", "word": "bank"},
    ]
    figures = syntalex.evaluate(training, "fast", test=test, tag=True)["tag"]
    assert (figures["accuracy_marked"], figures["accuracy"]) == (1, 0.5)
    assert (figures["missed_forms"], figures["added_forms"]) == ({"shore": 1}, {"bank": 1})


@pytest.mark.slow
def test_the_component_has_a_span_for_each_target(tmp_path):
    labels = [
        (f"{cue} [{word}]", cue) for word in ("New York", "C#", ".NET") for cue in ("in", "by")
    ]
    (model := syntalex.train(labels, "fast")).save(tmp_path / "m.slx")
    nlp, text = spacy.load(locate(default_pipeline("en"))), "We use C#/.NET in New York,C#=2."
    whole = nlp(text)[2].tag_
    nlp.add_pipe("syntalex", config={"model": str(tmp_path / "m.slx")})
    doc = nlp(text)
    spans = doc.spans["syntalex"]
    assert [span.text for span in spans] == ["C#", ".NET", "New York", "C#"]
    assert {token.tag_ for token in doc[2:5]} == {whole}
    given = [(span.label_, span._.sense_confidence) for span in spans]
    assert given == [(tag.sense, tag.confidence) for tag in syntalex.Tagger(model).tag(text)]
