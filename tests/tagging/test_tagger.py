import json
import pickle
import shutil
import subprocess
import sys

import pytest
import spacy
from helpers import instance

import syntalex
from syntalex.resources.pipelines import default_pipeline, locate

TEXT = (
    "She waited in line for an hour.\r\n\r\nThey line the river banks. He serves hot soup — café."
)


@pytest.fixture(scope="module")
def tagger(fast_model_file):
    return syntalex.Tagger(syntalex.load(fast_model_file))


def tagger_for(*forms):
    corpus = [instance(f"the [{form}] {s}", s, word) for form, word in forms for s in "ab"]
    return syntalex.Tagger(syntalex.train(corpus, "fast"))


@pytest.mark.slow
def test_targets_have_offsets_senses_and_the_right_part_of_speech(tagger):
    tags = list(tagger.tag(TEXT))
    assert [(t.text, t.sense) for t in tags] == [
        ("line", "queue"),
        ("banks", "river"),
        ("serves", "food"),
    ]
    assert all(TEXT[t.start : t.end] == t.text for t in tags)


def test_forms_match_by_case_and_longest_first():
    forms = ["US", "live", "lives", "yellow fever", "fever"]
    tagger = tagger_for(*zip(forms, forms, strict=True))
    text = (
        "Tell us: the US lives with yellow\nfever, not fever. Live! They lived, LIVE. Yellow Fever."
    )
    assert [t.word for t in tagger.tag(text)] == [
        "US",
        "lives",
        "yellow fever",
        "fever",
        *["live"] * 3,
        "yellow fever",
    ]


@pytest.mark.slow
def test_unseen_inflections_match_lemmas():
    tagger = tagger_for(
        ("child", "child.n"), ("draw", "draw.v"), ("train", "train.n"), ("train", "train.v")
    )
    text = "The children drew two trains. We train daily, and the match was a draw."
    assert [(t.text, t.word) for t in tagger.tag(text)] == [
        ("children", "child.n"),
        ("drew", "draw.v"),
        ("trains", "train.n"),
        ("train", "train.v"),
    ]
    assert [
        i.word for i in tagger.model.instances(["We [train] daily.", "The [children] ran."])
    ] == ["train.v", "child.n"]


def test_the_command_gives_the_same_tags(run, tagger, fast_model_file, tmp_path):
    (tmp_path / "text.txt").write_bytes(TEXT.encode())
    lines = run("tag", fast_model_file, tmp_path / "text.txt").stdout.splitlines()
    records = [json.loads(line) for line in lines]
    assert [(r["start"], r["end"], r["sense"]) for r in records] == [
        (t.start, t.end, t.sense) for t in tagger.tag(TEXT)
    ]
    assert (
        json.loads(run("tag", fast_model_file, "-", input="We stood in line.").stdout)["sense"]
        == "queue"
    )


def senses(doc):
    return [(token.idx, token._.sense) for token in doc if token._.sense]


@pytest.mark.slow
def test_the_spacy_component_stands_on_its_own(tagger, fast_model_file, tmp_path):
    expected = [(tag.start, tag.sense) for tag in tagger.tag(TEXT)]
    shutil.copy(fast_model_file, tmp_path / "m.slx")
    nlp = spacy.blank("en")
    nlp.add_pipe("syntalex", config={"model": str(tmp_path / "m.slx")})
    assert senses(nlp(TEXT)) == expected
    nlp.to_disk(tmp_path / "pipeline")
    (tmp_path / "m.slx").unlink()
    docs = spacy.load(tmp_path / "pipeline").pipe(
        [TEXT, "Nothing here."] * 2, n_process=2, batch_size=1
    )
    assert [senses(doc) for doc in docs] == [expected, []] * 2


@pytest.mark.slow
def test_the_component_imports_nothing_heavy_until_it_is_used():
    code = (
        "import spacy, sys; spacy.blank('en').add_pipe('syntalex', config={'model': 'm.slx'});"
        "print([m for m in ('sklearn', 'scipy.sparse', 'syntalex.models') if m in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.slow
def test_tagging_a_sentence_equals_marking_it(sample_train):
    model = syntalex.train(sample_train)
    marked = (
        "After the long and rather dull meeting that we all had to sit through, she waited in "
        "[line] for an hour with the others who had come from the north."
    )
    [tag] = syntalex.Tagger(model).tag(marked.replace("[line]", "line"))
    assert tag.probabilities == pytest.approx(model.probabilities([marked])[0], abs=1e-12)


@pytest.mark.slow
def test_forms_passed_over_are_counted(tagger, caplog):
    with caplog.at_level("INFO", "syntalex"):
        assert [t.word for t in tagger.tag("They line the road. It got a lot harder.")] == [
            "hard.a"
        ]
    assert "Passed over 1 occurrence with another part of speech: 'line'" in caplog.text


def test_a_word_seen_only_with_a_capital_matches_in_lower_case():
    assert [t.word for t in tagger_for(("Bank", "bank")).tag("the bank lent")] == ["bank"]


@pytest.mark.slow
def test_a_capitalised_lemma_has_inflections_too():
    assert [t.word for t in tagger_for(("Bank", "Bank.n")).tag("Two banks failed.")] == ["Bank.n"]


@pytest.mark.slow
def test_a_pipeline_takes_its_model_along_as_bytes_and_as_a_pickle(fast_model_file, tmp_path):
    def pipeline():
        nlp = spacy.blank("en")
        nlp.add_pipe("syntalex", config={"model": str(tmp_path / "m.slx")})
        return nlp

    shutil.copy(fast_model_file, tmp_path / "m.slx")
    expected, content, pickled = (
        senses(pipeline()(TEXT)),
        pipeline().to_bytes(),
        pickle.dumps(pipeline()),
    )
    (tmp_path / "m.slx").unlink()
    assert (
        senses(pipeline().from_bytes(content)(TEXT))
        == senses(pickle.loads(pickled)(TEXT))
        == expected
    )


def test_a_pipeline_that_holds_the_component_can_annotate(run, sample, fast_model_file, tmp_path):
    nlp = spacy.load(locate(default_pipeline("en")))
    nlp.add_pipe("syntalex", config={"model": str(fast_model_file)})
    nlp.to_disk(tmp_path / "own")
    run(
        "train",
        sample / "train.xml",
        "--spacy-model",
        tmp_path / "own",
        "-o",
        tmp_path / "m",
        timeout=100,
    )
