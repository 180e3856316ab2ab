import os
import tomllib

import pytest
from helpers import instance
from hypothesis import given
from hypothesis import strategies as st

import syntalex
from syntalex.annotation.annotator import Annotator
from syntalex.annotation.context import Context
from syntalex.features.data import Data
from syntalex.words.inventory import Inventory
from syntalex.words.tokens import tokeniser

SENTENCE = "It rained. The old teacher asked a [hard] question about art. Nobody knew."


def block_of(feature, *marked):
    corpus = syntalex.Corpus(map(instance, marked))
    data = Data(corpus, Inventory.of(corpus), Annotator())
    data.prepare([feature], ["w"])
    return data.blocks([feature], "w")[0]


def names(spec, marked=SENTENCE):
    block = block_of(feature := syntalex.FEATURE_SETS.create(spec), marked)
    assert all(feature.explain(name) for name in block.names)
    return set(block.names)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ("surface", {"hard"}),
        ("pos-l2", {"-2 VBD"}),
        ("pos3", {"-1 DT", "+0 JJ", "+1 NN"}),
        ("pos-seq,left=1,right=1", {"DT [JJ]", "[JJ] NN", "DT [JJ] NN"}),
        ("head", {"question"}),
        ("parent", {"asked"}),
        ("phrase", {"NP"}),
        ("parent-phrase", {"VP"}),
        ("related", {"question"}),
        ("topic,window=2", {"asked", "a", "quest", "about"}),
        ("nearby,window=1", {"before a", "after question"}),
    ],
)
def test_what_a_feature_set_extracts(spec, expected):
    assert names(spec) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spec", "among"),
    [
        ("collocation", "a _ question"),
        ("unigram", "nobody"),
        ("bigram", "hard question"),
        ("dependency", 'is amod of "question"'),
        ("nearest", 'noun before is "teacher"'),
        ("subword", "r ends ion"),
        ("shape", "[lower-case]"),
    ],
)
def test_a_telling_feature_is_found(spec, among):
    assert among in names(spec)


@pytest.mark.slow
def test_every_feature_set_takes_a_target_with_no_context():
    sets = syntalex.FEATURE_SETS.classes()
    ours = {name for name, kind in sets.items() if kind.__module__.startswith("syntalex.")}
    found = {name: names(name, "[w]") for name in ours if not sets[name].is_dense}
    for name in ("embedding", "related-embedding"):
        assert not block_of(sets[name](), "[w]").any()
    assert {name for name in found if not found[name]} == {
        "bigram",
        "nearby",
        "nearest",
        "related",
        "topic",
    }
    assert found["surface"] == found["unigram"] == found["head"] == {"w"}
    assert found["pos3"] > {"-1 <none>", "+1 <none>"}
    assert "<none> _ <none>" in found["collocation"]


def test_a_users_feature_set_is_saved_and_found_again(sample, run, tmp_path, monkeypatch):
    example = sample.parent / "features"
    monkeypatch.syspath_prepend(example)
    __import__("syntalex_numbers")
    corpus = [instance(f"see [line] {n}", "text") for n in range(3)]
    corpus += [instance(f"see [line] {word}", "queue") for word in "abc"]
    syntalex.train(corpus, "svm:numbers,window=1").save(tmp_path / "m.slx")
    assert syntalex.load(tmp_path / "m.slx").predict(["a [line] 99", "a [line] x 9"]) == [
        "text",
        "queue",
    ]

    asking = "predict", tmp_path / "m.slx", "--text", "a [line] 99"
    assert "no feature set called 'numbers'" in run(*asking, status=2).stderr
    # What installing the example leaves in site-packages.
    [(group, points)] = tomllib.loads((example / "pyproject.toml").read_text())["project"][
        "entry-points"
    ].items()
    record = tmp_path / "syntalex_numbers-1.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: syntalex-numbers\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text(f"[{group}]\nnumbers = {points['numbers']}\n")
    assert "text" in run(*asking, env={"PYTHONPATH": f"{tmp_path}{os.pathsep}{example}"}).stdout


def test_a_users_feature_set_may_mix_its_forms_or_fail(tmp_path):
    @syntalex.FEATURE_SETS.register("moody")
    class Moody(syntalex.FeatureSet):
        def features(self, context):
            return (
                {"valued": {"v": 0.5}, "listed": ["l"]}.get(context.target, [])
                if context.target != "fails"
                else [][0]
            )

    corpus = [instance(f"[{form}]", form) for form in ("listed", "valued", "listed")]
    syntalex.train(corpus, "svm:moody").save(tmp_path / "m.slx")
    model = syntalex.load(tmp_path / "m.slx")
    assert model.predict(corpus) == ["listed", "valued", "listed"]
    with pytest.raises(syntalex.SyntalexError, match="'moody' failed: IndexError"):
        model.predict([instance("[fails]")])


@pytest.mark.parametrize(
    ("spec", "feature", "words"),
    [
        ("subword", "r has ^for", 'the word after starts with "for"'),
        ("subword", "l has ^in$", 'the word before is "in"'),
        ("subword", "l is <none>", "the target starts the context"),
        ("dependency", "has det DT", "the target has det (tagged DT)"),
        ("dependency", "has just the dependents <none>", "the target has no dependents"),
    ],
)
def test_features_in_plain_words(spec, feature, words):
    assert syntalex.FEATURE_SETS.create(spec).explain(feature) == words


SIDES = st.lists(st.sampled_from(["Bank", "banks,", "bankrupt", "don't", "(é)", "\0", "\n"])).map(
    " ".join
)


@given(st.lists(st.tuples(SIDES, SIDES), min_size=1, max_size=4), st.integers(1, 6))
def test_a_stem_counts_where_it_is_nearest_whatever_the_other_texts(sides, window):
    texts = [f"{left} [w] {right}" for left, right in sides]
    block = block_of(syntalex.FEATURE_SETS.create(f"topic,window={window},stem=4"), *texts)
    for row, text in enumerate(texts):
        context, wanted = Context(instance(text), tokeniser("en")), {}
        for side in (context.left[::-1], context.right):
            for distance, token in enumerate(side[:window], 1):
                stem = token[:4].replace("\0", " ")
                wanted[stem] = max(wanted.get(stem, 0), distance**-0.5)
        cells = block[[row]]
        found = {block.names[c]: v for c, v in zip(cells.columns, cells.values, strict=True)}
        assert found == pytest.approx(wanted)


def test_word_vectors_carry_over_to_words_that_no_example_had():
    examples = {"river": ["water", "fish", "boat"], "money": ["loan", "cash", "credit"]}
    corpus = [
        instance(f"the [bank] {w}", sense) for sense, words in examples.items() for w in words
    ]
    asked = [instance(f"the [bank] {word}") for word in ("canoe", "mortgages", "lakeshores")]
    assert syntalex.train(corpus, "fast").predict(asked) == ["river", "money", "river"]
    spanish = syntalex.train(corpus, "fast", language="es")
    assert "embedding" not in spanish.system.label


@pytest.mark.slow
def test_the_default_tells_homographs_apart_by_their_class():
    adjectives = ["It was a [close] race.", "She is a [close] friend.", "The door is very [close]."]
    adjectives += ["They do not have [close] ties."]
    verbs = ["Shops will [close] at six.", "They plan to [close] two mines.", "We must [close] it."]
    corpus = [instance(t, "near") for t in adjectives] + [instance(t, "shut") for t in verbs]
    asked = [instance("Do not [close] the door."), instance("We had a [close] call.")]
    assert syntalex.train(corpus).predict(asked) == ["shut", "near"]


def test_a_context_with_no_known_word_gets_nothing_from_the_vectors():
    corpus = [instance(f"[w] {word}", "a") for word in ("river", "lake", "stream")]
    model = syntalex.train([*corpus, instance("[w] loan", "b")], "ridge:embedding")
    [evidence] = syntalex.explain(model, text=instance("[w] zzqx"))["classifiers"]
    assert [entry["feature"] for entry in evidence["evidence"]] == [
        "the starting point, before any feature"
    ]


def test_english_vectors_are_not_left_out_silently(caplog):
    corpus = [instance("el [w] grande", "a"), instance("un [w] chico", "b")]
    syntalex.train(corpus, "fast", language="es")
    assert "for English" not in caplog.text
    syntalex.train(corpus, "ridge:topic+embedding", language="es")
    assert "embedding is for English" in caplog.text


@pytest.mark.slow
def test_the_class_follows_supplied_tags():
    def tagged(tag):
        document = syntalex.Document.from_tokens(["the", "close", "race"], tags=("DT", tag, "NN"))
        return syntalex.Instance(document, 4, 9, "close", tag, (tag,))

    corpus = [tagged("VB"), tagged("JJ")]
    assert syntalex.train(corpus, "ridge:class", tags="supplied").predict(corpus) == ["VB", "JJ"]
