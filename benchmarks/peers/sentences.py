"""Peer C: a sentence vector of each context, matched with the definitions or learned from.

python sentences.py LANGUAGE GLOSSARY.csv TEST.csv ANSWERS.csv [LABELS.csv]...

Each file of labels gets its own column of answers.
"""

import sys

import numpy as np
import pandas as pd
from sentence_transformers import SentenceTransformer
from sklearn.linear_model import LogisticRegression

language, *files = sys.argv[1:]
glossary, test, *draws = (
    pd.read_csv(path, dtype=str, keep_default_na=False) for path in files[:2] + files[3:]
)
name = "all-MiniLM-L6-v2" if language == "en" else "paraphrase-multilingual-MiniLM-L12-v2"
model = SentenceTransformer(f"sentence-transformers/{name}", device="cpu")
vectors = model.encode([*test.text], normalize_embeddings=True)


def answer(labels):
    known = pd.concat([glossary.rename(columns={"definition": "text"}), labels], ignore_index=True)
    known_vectors = model.encode([*known.text], normalize_embeddings=True)
    answers = np.full(len(test), "", dtype=object)
    for word, rows in test.groupby("word").indices.items():
        own = np.flatnonzero(known.word == word)
        senses = known.sense.to_numpy()[own]
        if labels is not None and len(set(senses)) > 1:
            learner = LogisticRegression(C=10, max_iter=1000).fit(known_vectors[own], senses)
            answers[rows] = learner.predict(vectors[rows])
        elif len(own):
            answers[rows] = senses[(vectors[rows] @ known_vectors[own].T).argmax(axis=1)]
    return answers


pd.DataFrame(dict(enumerate(map(answer, draws or [None])))).to_csv(files[2], index=False)
