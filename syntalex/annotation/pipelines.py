"""Loading and running spaCy pipelines."""

from __future__ import annotations

import threading
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np
from msgspec import json

from syntalex.annotation.context import WORD_CLASSES
from syntalex.core.arrays import row_softmax
from syntalex.core.corpus import Span
from syntalex.core.errors import ResourceError
from syntalex.core.parallel import one_thread
from syntalex.resources.pipelines import Pipeline, locate
from syntalex.words.names import pos_of_tag

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_UNUSED_COMPONENTS = ["ner", "senter", "entity_ruler", "entity_linker", "textcat"]
_BATCH_SENTENCES = 64
# The tagger is too sure, and is often wrong about just the words that are ambiguous.
_TAGGER_TEMPERATURE = 3.0
# A pipeline's vocabulary is not safe to share between a server's or a Dask worker's threads.
_ONE_THREAD = threading.Lock()


@cache
def load_pipeline(pipeline: Pipeline) -> Language:
    import spacy
    from thinc.api import Model, NumpyOps

    try:
        nlp = spacy.load(locate(pipeline), exclude=_UNUSED_COMPONENTS)
    except ResourceError:
        raise
    except (OSError, ValueError, ImportError) as error:
        raise ResourceError(f"cannot load the spaCy pipeline {pipeline.name}: {error}") from None
    # Our own component would call this very pipeline.
    for name in [name for name, factory in nlp.pipe_factories.items() if factory == "syntalex"]:
        nlp.remove_pipe(name)
    # NumPy's BLAS has kernels for wider registers than spaCy's own.
    operations = NumpyOps(use_blis=False)
    for model in (getattr(component, "model", None) for _, component in nlp.pipeline):
        for layer in model.walk() if isinstance(model, Model) else ():
            layer.ops = operations if isinstance(layer.ops, NumpyOps) else layer.ops
    return nlp


def segmented(pipeline: Pipeline, text: str, start: int, end: int) -> tuple[Span, ...]:
    """The pipeline's own tokens in a span of text."""
    nlp = load_pipeline(pipeline)
    with _ONE_THREAD, nlp.memory_zone():
        tokens = [(t.idx + start, len(t)) for t in nlp.make_doc(text[start:end]) if not t.is_space]
    return tuple((first, first + length) for first, length in tokens)


@cache
def irregular_forms(pipeline: Pipeline) -> dict[str, list[str]]:
    """The lemmas of the forms that the pipeline's lemmatiser lists as exceptions."""
    forms: dict[str, list[str]] = {}
    for table in _table(pipeline, "lemma_exc").values():
        for form, lemmas in table.items():
            forms.setdefault(form, []).extend(lemmas)
    return forms


def analyse(task: tuple[Pipeline, bool, list[list[str]]]) -> list[bytes]:
    """Tag, and perhaps parse, tokenised sentences. Each result is a JSON list of columns."""
    from spacy.tokens import Doc

    pipeline, parse, sentences = task
    nlp = load_pipeline(pipeline)
    if parse and "parser" not in nlp.pipe_names:
        raise ResourceError(f"the spaCy pipeline {pipeline.name} has no parser")
    if not {"tagger", "morphologizer"} & set(nlp.pipe_names):
        raise ResourceError(f"the spaCy pipeline {pipeline.name} has no tagger")
    skipped = [] if parse else ["parser", "lemmatizer", "attribute_ruler"]
    packed = []
    documents = (Doc(nlp.vocab, words=words) for words in sentences)
    # Without the zone, the vocabulary would keep every word that ever passed.
    with _ONE_THREAD, one_thread(), nlp.memory_zone():
        docs = list(nlp.pipe(documents, batch_size=_BATCH_SENTENCES, disable=skipped))
        classes = iter(_class_shares(nlp, docs) if parse else ())
        for doc in docs:
            columns: list[Any] = [[t.tag_ or t.pos_ for t in doc]]
            if parse:
                columns.append([t.pos_ for t in doc])
                columns.append([(t.lemma_ or t.text).lower() for t in doc])
                columns.append([t.dep_ for t in doc])
                columns.append([t.head.i for t in doc])
                columns.append(next(classes))
            packed.append(json.encode(columns))
    return packed


def _class_shares(nlp: Language, docs: list[Doc]) -> list[list[list[int]]]:
    """For each token, the percentage that the tagger gives each of `WORD_CLASSES`."""
    tagger: Any = dict(nlp.pipeline).get("tagger")
    classes = [pos_of_tag(label) or "" for label in (tagger.labels if tagger else ())]
    if set(classes) != set(WORD_CLASSES):
        return [[] for _ in docs]
    scores = np.concatenate(tagger.model.predict(docs))
    shares = row_softmax(scores / _TAGGER_TEMPERATURE) @ np.equal.outer(classes, [*WORD_CLASSES])
    rows = iter(np.rint(100 * shares).astype(int).tolist())
    return [list(islice(rows, len(doc))) for doc in docs]


@cache
def listed_lemmas(pipeline: Pipeline) -> dict[str, set[str]]:
    """The lemmas that the pipeline's lemmatiser lists, by the letter of their part of speech."""
    index = _table(pipeline, "lemma_index")
    names = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
    return {letter: set(index[name]) for letter, name in names.items() if name in index}


def _table(pipeline: Pipeline, name: str) -> Any:
    lookups = getattr(dict(load_pipeline(pipeline).pipeline).get("lemmatizer"), "lookups", None)
    return lookups.get_table(name, {}) if lookups else {}
