"""Whole documents with tokens, tags and sentences."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from syntalex.annotation.annotator import Annotator
from syntalex.annotation.context import Sentence
from syntalex.core.corpus import Document, Instance, Span
from syntalex.core.errors import ConfigError
from syntalex.core.parallel import chunked
from syntalex.words.tokens import PARAGRAPH_BREAK, sentence_starts, token_range, tokeniser

_MOST_TOKENS_IN_SENTENCE = 120


def require_english(language: str | None) -> None:
    if language not in (None, "en"):
        raise ConfigError(f"WordNet covers English only, and the text's language is {language!r}")


def sentence_tokens(document: Document) -> list[list[Span]]:
    """The tokens of each sentence, as the file gave them or else by rule."""
    tokens = document.tokens or tuple(tokeniser("en").spans(document.text))
    starts = document.sentences or sentence_starts(document.text)
    cuts = [token_range(tokens, start, start).start for start in starts]
    return [
        piece
        for first, end in pairwise([0, *cuts, len(tokens)])
        for piece in chunked(tokens[first:end], _MOST_TOKENS_IN_SENTENCE)
    ]


def analyse_sentences(
    sentences: Iterable[Sequence[str]], annotator: Annotator, need: str
) -> list[Sentence]:
    """spaCy's ``tags`` or ``parse`` of tokenised sentences, through the annotation cache."""
    documents = (Document.from_tokens(tokens, sentences=(0,)) for tokens in sentences)
    whole = [Instance(document, 0, len(document.text), "", "") for document in documents]
    return replace(annotator, tags="spacy").sentences(whole, frozenset({need}))


def tagged(documents: Sequence[Document], annotator: Annotator) -> list[Document]:
    """The documents with tokens, tags and sentences. A file's own are kept."""
    bare = {d: sentence_tokens(d) for d in documents if not (d.tags and d.sentences)}
    untagged = [
        _unshouted([document.text[start:end] for start, end in sentence])
        for document, sentences in bare.items()
        if not document.tags
        for sentence in sentences
    ]
    analyses = iter(analyse_sentences(untagged, annotator, "tags") if untagged else ())
    done = {
        document: replace(
            document,
            tokens=tuple(span for sentence in sentences for span in sentence),
            tags=document.tags or tuple(tag for _ in sentences for tag in next(analyses).tags),
            sentences=tuple(sentence[0][0] for sentence in sentences),
            paragraphs=document.paragraphs
            or (0, *(match.end() for match in PARAGRAPH_BREAK.finditer(document.text))),
        )
        for document, sentences in bare.items()
    }
    return [done.get(document, document) for document in documents]


def _unshouted(tokens: list[str]) -> list[str]:
    """Taggers take a sentence in capitals for a string of names."""
    return [token.lower() for token in tokens] if "".join(tokens).isupper() else tokens
