"""The SyntaLex paper's features and tree, and the reproductions."""

import json
import shutil
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

import syntalex
from syntalex import Document, Instance, SyntalexError
from syntalex.features.blocks import SparseBlock
from syntalex.models.training import set_up
from syntalex.papers.datasets import DATASETS
from syntalex.papers.lexical_and_syntactic import reproduce_syntalex
from syntalex.papers.optimal_ensembling import reproduce_optimal_ensembling


def marked(text, sense="s"):
    start, end = text.index("["), text.index("]") - 1
    document = Document(text.replace("[", "").replace("]", ""), "en")
    return Instance(document, start, end, "w", text, (sense,))


def features(text, *sets):
    [system], data = set_up(syntalex.Corpus([marked(text)]), [f"tree:{'+'.join(sets)}"])
    data.prepare(system.feature_sets, ["w"])
    return [name for block in data.blocks(system.feature_sets, "w") for name in block.names]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She asked a [hard] question.", "question NP asked VP"),
        ("We waited in the [line].", "line NP in PP"),
        ("The [line] moved slowly.", "line NP moved S"),
        ("They [serve] good coffee.", "serve VP serve S"),
        ("They will [serve] good coffee.", "serve VP will VP"),
        ("The bread was [hard].", "hard ADJP was VP"),
    ],
)
def test_phrases_follow_from_dependencies(text, expected):
    assert features(text, "head", "phrase", "parent", "parent-phrase") == expected.split()


@pytest.mark.slow
def test_tags_by_position_and_in_sequence():
    assert features("The [line] moved.", "pos3") == ["-1 DT", "+0 NN", "+1 VBD"]
    assert features("The [line] moved.", "pos-l2") == ["-2 <none>"]
    assert "DT [NN] VBD" in features("The [line] moved.", "pos-seq")


def kept(spec, rows):
    block = SparseBlock.build(rows)
    scales = syntalex.FEATURE_SETS.create(spec).fit(block, "en")
    return {name for name, scale in zip(block.names, scales, strict=True) if scale}


def test_unigrams_are_frequent_and_not_stop_words():
    assert kept("unigram", [["the", "up", "rope"]] * 4 + [["the", "up"]]) == {"up"}


@given(st.lists(st.tuples(*[st.sampled_from(["of", "the", "ab", "ba", "é", "abc"])] * 2)))
def test_bigrams_pass_the_log_likelihood_test(pairs):
    pairs = [*pairs, *[("x", "y")] * 3, ("of", "the"), ("of", "the")]

    def associated(first, second):
        cells = Counter((a == first, b == second) for a, b in pairs)
        table = np.array([[cells[a, b] for b in (True, False)] for a in (True, False)])
        return chi2_contingency(table, False, "log-likelihood").statistic >= 6.635

    assert kept("bigram", [[" ".join(pair) for pair in pairs]]) == {
        " ".join(pair)
        for pair, count in Counter(pairs).items()
        if count >= 2 and not set(pair) <= {"of", "the"} and associated(*pair)
    }


def test_the_tree_keeps_a_real_split_and_prunes_a_chance_one():
    counts = {"red": (20, 0), "blue": (5, 15), "green": (0, 9), "grey": (2, 1)}
    corpus = [
        marked(f"a [{form}] thing", sense)
        for form, its in counts.items()
        for sense, count in zip("ab", its, strict=True)
        for _ in range(count)
    ]
    model = syntalex.train(corpus, "tree:surface")
    red, blue, green = model.probabilities([f"a [{form}] thing" for form in counts][:3], word="w")
    assert red["a"] > 0.9
    assert blue == green
    assert blue["b"] > 0.7


def test_the_syntalex_tables_from_a_folder_that_lacks_a_corpus(run, sample, tmp_path):
    dataset, folder = DATASETS["Senseval-2"], tmp_path / "any" / "depth"
    folder.mkdir(parents=True)
    names = {"train.xml": dataset.train, "test.xml": dataset.test, "test.key": dataset.key}
    for ours, theirs in names.items():
        shutil.copy(sample / ours, folder / theirs)
    (tmp_path / "key").write_text("Another corpus's key, nearer the top.")
    only = ["--only", "senseval2,Senseval-1"]
    report = json.loads(run("reproduce", "syntalex", tmp_path, *only, "--json").stdout)
    assert "senseval.org" in report["missing"]["Senseval-1"]
    [result] = report["corpora"].values()
    assert (result["train"], result["test"], len(result["features"])) == (192, 48, 22)
    x, y = (result["features"][member] for member in result["members"])
    assert (x["published"], y["published"]) == (0.553, 0.546)
    both, either = result["baseline_ensemble"]["ours"], result["optimal_ensemble"]["ours"]
    assert either == pytest.approx(x["ours"] + y["ours"] - both)
    test = syntalex.read(sample / "test.xml", key=sample / "test.key")
    alone = syntalex.train(syntalex.read(sample / "train.xml"), "tree:pos3")
    assert y["ours"] == pytest.approx(syntalex.score(alone.answer(test), test).recall)


@pytest.mark.slow
def test_the_optimal_ensembling_table(sample, sample_train, tmp_path):
    shutil.copy(sample / "train.xml", tmp_path / DATASETS["Senseval-2"].train)
    shutil.copy(sample / "test.xml", tmp_path / DATASETS["Senseval-2"].test)
    shutil.copy(sample / "test.key", tmp_path / "key")
    report = reproduce_optimal_ensembling(tmp_path)
    assert list(report["missing"]) == ["Senseval-3", "SemEval-2007"]
    test = syntalex.read(sample / "test.xml", key=sample / "test.key")
    direct = syntalex.evaluate(sample_train, "oe2", test=test)["optimal_ensembling"]
    assert [result["system"] for result in report["results"]] == ["oe1", "oe2"]
    assert direct.items() <= report["results"][1].items()
    assert "85.3" in report.render()


def test_with_no_corpus_it_says_where_to_get_them(tmp_path):
    with pytest.raises(SyntalexError, match=r"(?s)EnglishLS.train.*senseval.org"):
        reproduce_optimal_ensembling(tmp_path)
    with pytest.raises(SyntalexError, match="choose from Senseval-2"):
        reproduce_syntalex(tmp_path, only=["bank"])


def test_the_paper_s_accuracy_on_senseval_2(corpora):
    train, test = DATASETS["Senseval-2"].load(corpora)
    systems = ["syntalex", "tree:pos3"]
    preset, pos3 = (syntalex.score(syntalex.train(train, s).answer(test), test) for s in systems)
    assert preset.recall >= 0.570
    assert pos3.recall == pytest.approx(0.546, abs=0.015)
