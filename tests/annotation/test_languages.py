"""Real pipelines and encoders of other languages."""

from functools import partial

import pytest
import spacy
from helpers import instance

import syntalex
from syntalex.annotation.annotator import PARSE, Annotator
from syntalex.annotation.context import Context, Sentence
from syntalex.annotation.encoder.encoding import load_encoder
from syntalex.annotation.encoder.spec import EncoderSpec
from syntalex.resources.downloads import kept_folder
from syntalex.resources.pipelines import unpack_pipeline
from syntalex.words.tokens import tokeniser

pytestmark = pytest.mark.slow

PIPELINES = {
    "de_core_news_sm": "5b21a34874c4b6c77b34f3df43e5c95c6215551d92961ddaaf208f4887ab9dfc",
    "zh_core_web_sm": "d206b612314bb9d67e0e8a9ce616086f8a34a093979c7ac534b3fa55a8d1d282",
}


def pipeline(name):
    return kept_folder(f"tests-{name}", partial(unpack_pipeline, name, PIPELINES[name]))


def features(name, sentence):
    context = Context(instance("[w]"), tokeniser("en"))
    context.sentence = sentence
    return set(syntalex.FEATURE_SETS.create(name).features(context))


def test_a_chinese_pipeline_reads_its_own_words():
    folder = pipeline("zh_core_web_sm")
    own = spacy.load(folder)("我昨天去银行办理了贷款。")
    [sentence] = Annotator.create("zh", spacy_model=folder).sentences(
        [instance("我昨天去[银行]办理了贷款。")], PARSE
    )
    assert list(zip(sentence.tokens, sentence.tags, strict=True)) == [(t.text, t.tag_) for t in own]
    assert sentence.tokens[sentence.target] == "银行"


def test_a_german_preposition_is_looked_through():
    annotator = Annotator.create("de", spacy_model=pipeline("de_core_news_sm"))
    [sentence] = annotator.sentences([instance("Sie hat großes [Interesse] an Kunst.")], PARSE)
    assert "kunst" in features("related", sentence)
    assert "has 'an' with \"kunst\"" in features("dependency", sentence)


def test_a_universal_dependencies_preposition_is_seen():
    words, pos = ["interés", "en", "arte"], ["NOUN", "ADP", "NOUN"]
    sentence = Sentence(words, 0, 1, pos, pos, words, ["ROOT", "case", "nmod"], [0, 2, 0])
    assert "has 'en' with \"arte\"" in features("dependency", sentence)


def test_long_thai_text_reaches_the_encoder_as_its_pieces():
    encoder = load_encoder(EncoderSpec("bert-base-multilingual-cased", layers=1), may_fetch=True)
    [window] = encoder.windows([instance("เขามีความสุขมากในวันนี้" * 6 + "[ตา]" + "ของเธอสวยมาก" * 9)])
    assert len(set(window.pieces)) > 15
    assert window.end - window.start <= 2


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Ayer fuimos al [banco] para pedir un préstamo, pero estaba cerrado por la tarde.", "es"),
        ("Вчера мы пошли в [банк], чтобы взять кредит, но он был закрыт.", "ru"),
        ("Pt c/o [cold] x3d, afebrile, BP wnl, hx HTN, rx ASA qd, f/u prn.", "en"),
    ],
)
def test_data_that_names_no_language_gets_the_one_that_it_reads_as(text, language):
    assert syntalex.train([(text, sense) for sense in "abc"], "fast").annotator.language == language


def test_a_mistyped_language_is_refused():
    with pytest.raises(syntalex.SyntalexError, match="no language 'Spansh'"):
        syntalex.train([("El [banco]", "a")], "fast", language="Spansh")
