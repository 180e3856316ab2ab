"""Peer A: the recipe of IMS (Zhong and Ng 2010), with spaCy and scikit-learn, on all cores.

python ims.py TRAIN TEST ANSWERS SPACY_PIPELINE
"""

import sys

import senseval
import spacy
from joblib import Parallel, cpu_count, delayed
from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import LinearSVC

COLLOCATIONS = [
    (-2, -2),
    (-1, -1),
    (1, 1),
    (2, 2),
    (-2, -1),
    (-1, 1),
    (1, 2),
    (-3, -1),
    (-2, 1),
    (-1, 2),
    (1, 3),
]


def features(doc, example):
    tokens = [token for token in doc if not token.is_space]
    place = next(n for n, token in enumerate(tokens) if token.idx + len(token) > len(example.left))

    def at(offset, attribute):
        inside = 0 <= place + offset < len(tokens)
        return getattr(tokens[place + offset], attribute) if inside else "-"

    names = [f"w={t.lemma_.lower()}" for t in tokens if t.is_alpha and not t.is_stop]
    names += [f"p{offset}={at(offset, 'tag_')}" for offset in range(-3, 4)]
    for first, last in COLLOCATIONS:
        names.append(
            f"c{first},{last}=" + " ".join(at(n, "lower_") for n in range(first, last + 1))
        )
    return dict.fromkeys(names, 1)


def answer_words(pipeline, words):
    """Each worker takes whole words, so that no spaCy document crosses between processes."""
    nlp = spacy.load(pipeline, exclude=["parser", "ner", "senter"])
    answers = {}
    for training, test in words:
        examples = training + test
        docs = nlp.pipe((e.left + e.target + e.right for e in examples), batch_size=16)
        rows = [features(doc, example) for doc, example in zip(docs, examples, strict=True)]
        pairs = [(rows[n], sense) for n, e in enumerate(training) for sense in e.senses]
        if len({sense for _, sense in pairs}) == 1:
            answers.update((example.id, pairs[0][1]) for example in test)
            continue
        vectorizer = DictVectorizer()
        x = vectorizer.fit_transform([row for row, _ in pairs])
        x.indices, x.indptr = x.indices.astype("int32"), x.indptr.astype("int32")
        svm = LinearSVC().fit(x, [sense for _, sense in pairs])
        senses = svm.predict(vectorizer.transform(rows[len(training) :]))
        answers.update(zip((e.id for e in test), senses, strict=True))
    return answers


def main(train_file, test_file, answer_file, pipeline):
    training, test = senseval.read(train_file), senseval.read(test_file)
    test_rows = senseval.by_word(test)
    words = [
        ([training[row] for row in rows], [test[row] for row in test_rows[word]])
        for word, rows in senseval.by_word(training).items()
    ]
    words.sort(key=lambda pair: sum(len(e.left) + len(e.right) for e in pair[0]))
    cores = cpu_count()
    parts = Parallel(cores)(delayed(answer_words)(pipeline, words[n::cores]) for n in range(cores))
    answers = {id_: sense for part in parts for id_, sense in part.items()}
    senseval.write(answer_file, test, [answers[example.id] for example in test])


if __name__ == "__main__":
    main(*sys.argv[1:])
