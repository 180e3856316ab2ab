"""Splits keep documents and near-copies together."""

import random

import pytest
from helpers import instance
from hypothesis import given
from hypothesis import strategies as st

import syntalex
from syntalex.scoring.folds import holdout


@given(
    st.lists(st.tuples(st.integers(0, 25), st.sampled_from("ab"), st.booleans()), min_size=1),
    st.integers(0, 9),
)
def test_no_context_is_on_both_sides_of_a_split(rows, seed):
    rows += [(n, "a", False) for n in range(5)]
    corpus = [instance(f"{'A  ' if loud else 'a '}{n} [w]", sense) for n, sense, loud in rows]
    splits = list(syntalex.Folds(3, seed).split(corpus))
    assert sorted(position for _, test in splits for position in test) == list(range(len(rows)))
    for training, test in [*splits, holdout(corpus, 0.3, seed)]:
        assert len(training) + len(test) == len(rows)
        assert not {rows[p][0] for p in training} & {rows[p][0] for p in test}


def test_folds_are_stratified_within_words():
    corpus = [instance(f"{w} {s} {n} [w]", s, w) for w in "xy" for s in "ab" for n in range(10)]
    for _, test in syntalex.Folds(5).split(corpus):
        assert sorted(corpus[p].word + corpus[p].senses[0] for p in test) == sorted(
            ["xa", "xb", "ya", "yb"] * 2
        )


def test_one_sentence_in_two_contexts_stays_on_one_side():
    corpus = [
        instance(f"Before {side}{n}. Sentence {n} has [w]. After.", "a")
        for n in range(9)
        for side in "xy"
    ]
    for training, test in syntalex.Folds(3).split(corpus):
        assert len(test) == 6
        assert not {p // 2 for p in training} & {p // 2 for p in test}


def noise(count, seed=0, length=12):
    """Rows whose senses nothing in the text tells."""
    rng = random.Random(seed)
    texts = (" ".join(f"w{rng.randrange(5000)}" for _ in range(length)) for _ in range(count))
    return [{"text": f"{t.replace(' ', ' [bank] ', 1)}.", "sense": rng.choice("ab")} for t in texts]


@pytest.mark.parametrize("length", [4, 12, 60])
@pytest.mark.parametrize(
    "copy", ["RT @user{n}: {text}", "Fwd: {text}", "{text} https://t.co/{n} ha"]
)
def test_near_copies_do_not_flatter(copy, length):
    rows = noise(200, length=length)
    rows += [row | {"text": copy.format(n=n, **row)} for n, row in enumerate(rows)]
    report = syntalex.evaluate(rows, "fast")
    assert report["accuracy"] < 0.62
    assert "200 near-copies" in report.render()
    assert syntalex.inspect(rows)["near_copies"] == 200


def test_a_stock_phrase_makes_no_copy():
    rows = [
        {**row, "text": "At the very end of the " + row["text"][row["text"].index("[") :]}
        for row in noise(50)
    ]
    assert syntalex.inspect(rows)["near_copies"] == 0


def by_document(column):
    """Each document has one sense, and a word of its own that gives the document away."""
    rows = noise(300)
    return [
        {"text": f"d{n // 6}x " * 3 + row["text"], "sense": rows[n // 6]["sense"], column: n // 6}
        for n, row in enumerate(rows)
    ]


@pytest.mark.parametrize("column", ["document", "doc", "Doc_ID", "PMID"])
def test_a_document_stays_whole(column):
    report = syntalex.evaluate(by_document(column), "fast")
    assert report["accuracy"] < 0.7
    assert "each of 50 documents whole" in report.render()


def test_any_column_can_be_the_group():
    rows = by_document("article")
    assert syntalex.evaluate(rows, "fast")["accuracy"] > 0.9
    assert syntalex.evaluate(rows, "fast", group="Article")["accuracy"] < 0.7
    with pytest.raises(syntalex.SyntalexError, match="no column 'paper'"):
        syntalex.evaluate(rows, "fast", group="paper")


def test_few_documents_are_a_fold_each_and_one_gets_a_caveat():
    rows = [row | {"doc": n % 3} for n, row in enumerate(noise(30))]
    assert len(syntalex.evaluate(rows, "fast")["folds"]) == 3
    assert "may flatter" in syntalex.evaluate(rows, "fast", folds=5).render()


@given(st.lists(st.integers(1, 40), min_size=5, max_size=60), st.integers(0, 9))
def test_folds_are_balanced_by_instances(sizes, seed):
    groups = [group for group, size in enumerate(sizes) for _ in range(size)]
    splits = syntalex.Folds(5, seed).split([instance("[w]", "a")] * len(groups), groups=groups)
    lengths = [len(test) for _, test in splits]
    assert min(lengths) > 0
    assert max(lengths) - min(lengths) <= max(sizes) + 1


def test_a_test_set_is_also_scored_without_what_training_holds():
    training, new = noise(100), noise(100, seed=1)
    reposts = [row | {"text": "RT @someone: " + row["text"]} for row in training]
    report = syntalex.evaluate(training, "fast", test=new + reposts)
    alone = syntalex.evaluate(training, "fast", test=new)["accuracy"]
    assert report["without_copies"]["accuracy"] == pytest.approx(alone)
    assert report["accuracy"] == pytest.approx((alone + 1) / 2)
    assert "Accuracy without copies" in report.render()


def test_a_group_that_holds_most_rows_is_named():
    rows = [row | {"doc": n if n < 6 else "unknown"} for n, row in enumerate(noise(60))]
    assert "One group (unknown) holds 54" in " ".join(
        syntalex.evaluate(rows, "fast").render().split()
    )


@pytest.mark.parametrize(("column", "group"), [("doc", None), ("author", "author")])
def test_a_test_set_is_also_scored_without_trainings_documents(column, group):
    rows = [row | {column: f"d{n // 10}"} for n, row in enumerate(noise(80))]
    report = syntalex.evaluate(rows[:55], "fast", test=rows[55:], group=group)
    assert (report["without_copies"]["copies"], report["without_copies"]["instances"]) == (5, 20)
