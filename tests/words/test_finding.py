"""One rule finds words, for every way in."""

import json
import random
import unicodedata

import pytest
import spacy
from helpers import CASES
from hypothesis import given
from hypothesis import strategies as st

import syntalex

LINES = [json.loads(line) for line in (CASES / "words/found.jsonl").read_text("utf-8").splitlines()]


@pytest.fixture(scope="module")
def model():
    return syntalex.train(syntalex.read(CASES / "words/terms.csv"), "fast")


@pytest.fixture(scope="module")
def model_file(model, tmp_path_factory):
    model.save(path := tmp_path_factory.mktemp("terms") / "terms.slx")
    return path


def model_of(*words, **options):
    rows = [{"word": w, "text": f"a <head>{w}</head> {s}", "sense": s} for w in words for s in "xy"]
    return syntalex.train(rows, "fast", **options)


def found(model, text):
    return [tag.text for tag in syntalex.Tagger(model).tag(text)]


@pytest.mark.parametrize("line", LINES, ids=range(len(LINES)))
def test_tag_suggest_and_spacy_find_the_same(line, model, model_file):
    text, targets = line["text"], line["targets"]
    tags = list(syntalex.Tagger(model).tag(text))
    assert [text[tag.start : tag.end] for tag in tags] == targets
    assert len(syntalex.suggest(model, [text, "Bank on it."])) == len(targets) + 1
    nlp = spacy.blank("en")
    nlp.add_pipe("syntalex", config={"model": str(model_file)})
    doc = nlp(text)
    covered = {t.i for g in tags for t in doc.char_span(g.start, g.end, alignment_mode="expand")}
    assert {token.i for token in doc if token._.sense} == covered
    for tag in tags:
        marked = f"{text[: tag.start]}<head>{tag.text}</head>{text[tag.end :]}"
        assert model.instances([marked])[0].word == tag.word


def test_predict_finds_them_too(run, model_file):
    lines = [line for line in LINES if line["targets"]]
    texts = [argument for line in lines for argument in ("--text", line["text"])]
    answers = run("predict", model_file, *texts, "--format", "jsonl").stdout.splitlines()
    assert len(answers) == sum(len(line["targets"]) for line in lines)
    run("predict", model_file, "--text", "The [news] spread.", status=2)


@pytest.mark.parametrize(
    ("word", "forms", "others"),
    [
        ("new", "newer NEWEST", "news newt"),
        ("see", "sees seen seeing", "seed seer"),
        ("even", "evens", "evening event"),
        ("unit", "units", "united uniting"),
        ("play", "plays played playing", "player"),
        ("life", "lives", "lifer"),
        ("child", "children", "childish"),
        ("safe", "safes", "saves"),
        ("kubelet", "kubelets Kubelet", "kube"),
        ("aid", "aids Aids", "AIDS"),
        ("us", "Us", "US uses"),
        ("US", "US", "us Us"),
        ("AIDS", "AIDS", "aids Aids"),
        ("COVID", "covid Covid", ""),
        ("A", "A", "As a"),
        ("IL-2", "IL2 il-2", "IL IL-21"),
        ("H", "H", "H2O °H H&M H&amp;M H++ H.M."),
        ("won", "won", "won't"),
        ("s", "s", "it's"),
        ("file", "ﬁle ｆｉｌｅ", "file_id my_file file.com x.de/file https://x.org/a_(b)/file"),
        ("Apple", "apple apples APPLE", ""),
        ("doe", "doe", "does"),
    ],
)
def test_forms_are_found_and_none_is_invented(word, forms, others):
    model = model_of(word)
    for form in forms.split():
        assert found(model, f"and the {form} was there") == [form]
        assert model.predict([f"and the <head>{form}</head> was there"]) != [None]
    for other in others.split():
        assert found(model, f"and the {other} was there") == []
        assert model.predict([f"and the <head>{other}</head> was there"]) == [None]


def test_capitals_are_read_by_the_words_around_them():
    model = model_of("bow", "US", "us")
    assert found(model, "TAKE A BOW NOW\nand the BOW index") == ["BOW"]
    assert found(model_of("aid", "us"), "The UK, US, EU and HIV/AIDS, TB care") == []
    assert [tag.word for tag in syntalex.Tagger(model).tag("Tell us of the US.")] == ["us", "US"]


def test_a_name_that_always_had_its_capital_keeps_it():
    assert found(model_of("May", "New York"), "It may be May in new york.") == ["May", "new york"]


def test_a_word_may_be_broken_at_the_end_of_a_line():
    text = "The state-\r\nbank, the ba-\nnks and the see-\ndling"
    assert found(model_of("bank", "see"), text) == ["bank", "ba-\nnks"]
    assert found(model_of("bank"), "a ba\xad\nnk") == ["ba\xad\nnk"]


@pytest.mark.parametrize(
    ("language", "word", "text", "targets"),
    [
        ("ru", "замок", "У за́мка два замка, но замкнутый замком.", ["за́мка", "замка", "замком"]),
        (None, "ключ", "Ключи и ключица.", ["Ключи"]),
        ("es", "banco", "Los bancos y la bancarrota.", ["bancos"]),
        ("de", "Schloss", "Zwei Schlösser, ein Schlosser.", ["Schlösser"]),
        ("de", "Schloss", "des Schlosses", ["Schlosses"]),
        ("tr", "ışık", "Işık var", ["Işık"]),
        ("fr", "avocat", "L'avocat et les avocats.", ["avocat", "avocats"]),
        ("zh", "银行", "我在ATM银行2号。", ["银行"]),
    ],
)
def test_other_languages_need_no_pipeline(language, word, text, targets):
    assert found(model_of(word, language=language), text) == targets


def test_a_table_of_senses_adds_spellings(tmp_path):
    senses = syntalex.read_senses([{"word": "colour", "sense": "x", "Forms": "color|hue "}])
    rows = [{"word": "colour", "text": f"a color {s}", "sense": s} for s in "xy"]
    syntalex.train(syntalex.read(rows, senses=senses), "fast").with_senses(senses).save(
        tmp_path / "m"
    )
    tags = list(syntalex.Tagger(syntalex.load(tmp_path / "m")).tag("Hues and colors"))
    assert [(tag.text, tag.word, tag.details) for tag in tags] == [
        ("Hues", "colour", {}),
        ("colors", "colour", {}),
    ]


def test_a_hyphen_names_a_part_of_speech_only_where_the_targets_leave_it_out(tmp_path):
    (tmp_path / "annotator-a.csv").write_text("text,sense\nA [bank],x\nThe [bank],y\n")
    assert list(syntalex.read(tmp_path / "annotator-a.csv").words) == ["bank"]
    rows = [
        {"word": word, "text": f"Take [{form}] {n}", "sense": "xy"[n % 2]}
        for word, form in (("vitamin-a", "vitamin A"), ("line-n", "lines"))
        for n in range(6)
    ]
    assert set(syntalex.evaluate(rows, "fast", folds=2)["by_pos"]) == {"noun", "other"}


PIECES = [
    "bank",
    "résumé",
    "café",
    "año",
    "한글",
    "the",
    ".",
    ",",
    "New",
    "York",
    "e-mail",
    "NPs",
    "\n",
    "\n\n",
    "mg",
]


def untidy(text, seed):
    """The text with decomposed accents, ligatures and invisible characters here and there."""
    rng = random.Random(seed)
    letters = (unicodedata.normalize(rng.choice(["NFC", "NFD"]), letter) for letter in text)
    return "".join(
        letter + rng.choice(["", "", "", "\u2060", "\u200b", "\ufeff"]) for letter in letters
    )


@given(st.lists(st.sampled_from(PIECES), max_size=40), st.integers(0, 100))
def test_untidy_text_gets_the_same_answers_at_its_own_offsets(model, pieces, seed):
    clean = " ".join(pieces)
    text = untidy(clean, seed)
    expected, tags = (list(syntalex.Tagger(model).tag(t)) for t in (clean, text))
    assert [(t.word, t.probabilities) for t in tags] == [
        (t.word, t.probabilities) for t in expected
    ]
    for tag, plain in zip(tags, expected, strict=True):
        assert tag.text == text[tag.start : tag.end]
        visible = "".join(c for c in tag.text if unicodedata.category(c) != "Cf")
        assert unicodedata.normalize("NFC", visible) == plain.text


@given(st.integers(0, 1000))
def test_untidy_training_text_teaches_the_same(seed):
    rows = [("El <head>banco</head> está allí", "seat"), ("Él robó el <head>banco</head>", "money")]
    spoilt = [
        (
            "".join(
                p if "head" in p else untidy(p, seed) for p in t.partition("<head>banco</head>")
            ),
            s,
        )
        for t, s in rows
    ]
    clean, other = (syntalex.train(r, "fast", language="es") for r in (rows, spoilt))
    asked = ["Robó allí un [banco]"]
    assert other.probabilities(asked) == clean.probabilities(asked)


def test_russian_targets_are_found_from_their_lemmas(corpora):
    rows = [
        json.loads(line) for line in (corpora / "russian/examples.jsonl").open(encoding="utf-8")
    ]
    tagger = syntalex.Tagger(model_of(*{row["word"] for row in rows}, language="ru"))
    tags = tagger.tag_each([row["text"] for row in rows])
    hits = sum(row["start"] in [t.start for t in own] for row, own in zip(rows, tags, strict=True))
    assert hits / len(rows) > 0.99


def test_homographs_are_found_in_capitals(corpora):
    options = {
        "columns": {"word": "homograph", "sense": "wordid", "text": "sentence"},
        "offsets": "bytes",
    }
    train, test = (
        syntalex.read(corpora / "homographs" / part, **options) for part in ("train", "eval")
    )
    tags = syntalex.Tagger(syntalex.train(train, "majority")).tag_each(
        [i.document.text.upper() for i in test]
    )
    hits = [
        i.word for i, own in zip(test, tags, strict=True) if i.word in [tag.word for tag in own]
    ]
    assert len(set(hits)) == 162
    assert len(hits) / len(test) > 0.995
