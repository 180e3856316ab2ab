import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV, cross_val_score

import syntalex
from syntalex import Disambiguator, Folds

TEXTS = ["on the river [bank]", "the [bank] lent it", "a steep [bank] turn"]


@pytest.fixture(scope="module")
def marked(sample_train):
    lines = sample_train[sample_train.words["line.n"]]
    return [f"{i.left}[{i.target}]{i.right}" for i in lines], [i.senses[0] for i in lines]


def test_cross_validation_over_instances_equals_evaluate(sample_train):
    scores = cross_val_score(Disambiguator("fast"), sample_train, cv=Folds(4))
    assert scores.mean() == pytest.approx(
        syntalex.evaluate(sample_train, "fast", folds=4)["accuracy"]
    )


def test_grid_search_over_marked_sentences(marked):
    search = GridSearchCV(Disambiguator(), {"system": ["majority", "fast"]}, cv=Folds(3)).fit(
        *marked
    )
    assert search.best_params_ == {"system": "fast"}
    assert search.best_estimator_.model_.words == ["line"]
    assert list(search.predict(["She waited in [line] for an hour."])) == ["queue"]


def test_labels_keep_their_type_and_probabilities_their_order(marked):
    texts, senses = marked
    numbers = [{"queue": 10, "text": 2}.get(sense, 1) for sense in senses]
    estimator = pickle.loads(pickle.dumps(Disambiguator("fast").fit(texts, numbers)))
    assert list(estimator.classes_) == [1, 2, 10]
    assert list(estimator.predict(texts)) == numbers
    assert list(estimator.classes_[estimator.predict_proba(texts).argmax(axis=1)]) == numbers
    assert (
        cross_val_score(estimator, texts, numbers, cv=Folds(3), scoring="neg_log_loss").mean() > -1
    )


@pytest.mark.parametrize("missing", [None, float("nan"), "", pd.NA])
def test_a_missing_label_is_no_sense(missing):
    estimator = Disambiguator("fast").fit(
        TEXTS, pd.Series(["river", "money", missing], dtype=object)
    )
    assert (
        list(estimator.classes_)
        == list(estimator.model_.lexicon.senses["bank"])[::-1]
        == ["money", "river"]
    )


def test_labels_and_options_as_numpy_gives_them(tmp_path):
    estimator = Disambiguator("fast", word=np.str_("bank"), seed=np.int64(1))
    estimator.fit(np.array(TEXTS), np.array([[1.0], [2.0], [2.5]]))
    assert estimator.score(TEXTS, [1, 2, 2.5]) == 1
    assert estimator.predict_proba(TEXTS).sum(axis=1) == pytest.approx(1)
    estimator.model_.save(tmp_path / "m.slx")
    assert syntalex.load(tmp_path / "m.slx").seed == 1
    with pytest.raises(syntalex.SyntalexError, match="whole number"):
        Disambiguator("fast", seed=None).fit(TEXTS, "abc")


def test_it_takes_whatever_read_takes():
    pairs = list(zip(TEXTS, "abc", strict=True))
    unmarked = pd.DataFrame(
        [(t.replace("[bank]", "bank"), s) for t, s in pairs], columns=["text", "sense"]
    )
    for data in (pairs, unmarked):
        assert Disambiguator("fast", word="bank").fit(data).score(data) == 1
    with pytest.raises(syntalex.SyntalexError, match="but found nan"):
        next(Folds(2).split(pd.Series([*TEXTS, np.nan])))


@pytest.mark.parametrize("labels", [("river", "money"), (1, 2)])
@pytest.mark.parametrize("scoring", ["accuracy", "f1_macro"])
def test_a_word_that_a_fold_lacks_is_a_wrong_answer_to_any_scorer(scoring, labels):
    texts = [f"{cue} {n} [bank]" for n in range(9) for cue in ("mud", "loan")] + ["a [rare] word"]
    search = GridSearchCV(
        syntalex.Disambiguator(),
        {"system": ["majority", "fast"]},
        scoring=scoring,
        cv=syntalex.Folds(3),
    )
    assert search.fit(texts, [*labels * 9, labels[0]]).best_params_ == {"system": "fast"}


@pytest.mark.slow
def test_jobs_may_be_negative(sample_train, sample_test, tmp_path):
    syntalex.train(sample_train, "contextual", jobs=-1).save(tmp_path / "m")
    assert None not in syntalex.load(tmp_path / "m", jobs=-2, cache=False).predict(sample_test)
