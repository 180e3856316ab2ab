import pickle

import pytest
from sklearn.model_selection import GridSearchCV, cross_val_score

import syntalex
from syntalex import Disambiguator, Folds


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
