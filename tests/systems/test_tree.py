"""How the tree splits."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_array
from scipy.stats import entropy

import syntalex
from syntalex.features.encoding import Matrix
from syntalex.papers.datasets import DATASETS
from syntalex.systems.learners.tree import Tree, leaves
from syntalex.systems.learners.trees.growth import LEAF


def matrix(values, dense=False):
    values = np.asarray(values, dtype=np.float32)
    split = 0 if dense else values.shape[1]
    return Matrix(csr_array(values[:, :split]), values[:, split:])


def fitted(x, labels, **settings):
    labels = np.asarray(labels)
    return Tree(**settings).fit(x, labels[:, None] == np.unique(labels), seed=0)


def merit(says_yes, labels):
    """The gain over the root of the split's entropy, from the textbook's formulas."""
    sides = [labels[says_yes], labels[~says_yes]]
    if min(map(len, sides)) < 2:
        return 0
    after = sum(len(side) * entropy(np.bincount(side)) for side in sides) / len(labels)
    return (entropy(np.bincount(labels)) - after) / entropy(list(map(len, sides))) ** 0.5


@pytest.mark.parametrize("seed", range(3))
def test_every_split_is_the_best_for_its_examples(seed):
    random = np.random.default_rng(seed)
    present = random.random((150, 8)) < random.uniform(0.1, 0.9, 8)
    centred = present - present.mean(axis=0)
    labels = (centred @ random.normal(size=(8, 3)) + random.normal(size=(150, 3)) / 3).argmax(1)
    record, waiting = fitted(matrix(present), labels), [(0, np.arange(150))]
    assert len(record["column"]) > 5
    while waiting:
        node, rows = waiting.pop()
        if (column := record["column"][node]) != LEAF:
            merits = [merit(says_yes, labels[rows]) for says_yes in present[rows].T]
            assert merits[column] == pytest.approx(max(merits))
            sides = rows[~present[rows, column]], rows[present[rows, column]]
            waiting += zip(record["children"][node], sides, strict=True)


@pytest.mark.parametrize("dense", [False, True])
@pytest.mark.parametrize("cut", [-2.5, -0.5, 0.5, 1.5])
def test_a_graded_column_is_cut_where_the_senses_part(cut, dense):
    values = np.repeat(np.arange(-4, 5), 5)
    record = fitted(matrix(values[:, None], dense), values > cut)
    assert (record["column"].tolist(), record["threshold"][0]) == ([0, LEAF, LEAF], cut)
    new = matrix([[-9], [cut - 0.1], [cut + 0.1], [9]], dense)
    assert Tree().probabilities(record, new).argmax(axis=1).tolist() == [0, 0, 1, 1]


@given(
    arrays(int, (24, 3), elements=st.integers(-2, 2), fill=st.nothing()) | arrays(bool, (24, 3)),
    arrays(int, 22, elements=st.integers(0, 2), fill=st.nothing()),
    st.integers(1, 13),
)
def test_training_examples_reach_the_leaves_that_counted_them(values, labels, min_leaf):
    x, labels = matrix(values), np.append(labels, [0, 1])
    record = fitted(x, labels, min_leaf=min_leaf, confidence=0.5)
    reached, is_leaf = np.zeros_like(record["counts"]), record["column"] == LEAF
    np.add.at(reached, (leaves(record, x), labels), 1)
    assert (reached[is_leaf] == record["counts"][is_leaf]).all()
    assert reached[is_leaf].sum(axis=1).min() >= min_leaf


def test_growth_stops_at_the_greatest_depth():
    labels = np.repeat(np.arange(6), 5)
    x = matrix(np.eye(6)[labels])
    assert [len(fitted(x, labels, max_depth=d)["column"]) for d in (1, 3, 150)] == [3, 7, 11]


@pytest.mark.slow
@pytest.mark.parametrize(("word", "least"), [("line", 0.715), ("serve", 0.703)])
def test_the_unigram_tree_is_within_three_points_of_the_paper(word, least, needs_nltk):
    needs_nltk("senseval")
    train, test = DATASETS[word].load(None)
    assert syntalex.score(syntalex.train(train, "tree:unigram").answer(test), test).recall > least
