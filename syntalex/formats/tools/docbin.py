"""spaCy's DocBin, whose spans or entities are labelled with senses."""

import zlib
from collections.abc import Iterable, Iterator
from typing import IO

from syntalex.core import limits
from syntalex.formats.base import FORMATS
from syntalex.formats.source import Source
from syntalex.formats.tools.base import Mark, Marked, ToolFormat, tokens_of

#: The group of spans that we write, in a file and in a pipeline.
SPANS_KEY = "syntalex"


@FORMATS.register("docbin")
class DocBinFormat(ToolFormat):
    order = 7

    def recognises(self, source: Source) -> bool:
        return source.path.suffix.lower() == ".spacy"

    def documents(self, source: Source) -> Iterator[Marked]:
        from spacy.tokens import DocBin
        from spacy.vocab import Vocab

        content, wanted = b"".join(source.blocks()), source.options.columns.get("sense")
        most = max(limits.FREE_DECOMPRESSED_BYTES, len(content) * limits.MAX_COMPRESSION_RATIO)
        try:
            if len(zlib.decompressobj().decompress(content, most)) == most:
                raise ValueError(
                    f"it unpacks to over {limits.MAX_COMPRESSION_RATIO} times its size"
                )
            docs = DocBin(store_user_data=True).from_bytes(content).get_docs(Vocab())
            for number, doc in enumerate(docs, 1):
                keys = [wanted] if wanted else [SPANS_KEY, "sc", "ents", *doc.spans]
                groups = (doc.ents if key == "ents" else doc.spans.get(key) for key in keys)
                marks = [
                    Mark(s.start_char, s.end_char, [s.kb_id_ or s.label_], word=s.id_)
                    for s in next(filter(None, groups), ())
                ]
                yield Marked(doc.user_data.get("id", number), doc.text, marks, number)
        except (zlib.error, ValueError, LookupError, TypeError) as error:
            raise source.error(f"this is no DocBin, or a damaged one ({error!s:.120})") from None


def write_docbin(documents: Iterable[Marked], file: IO[bytes]) -> None:
    """A span's label is its sense, and its id its word."""
    from spacy.tokens import Doc, DocBin
    from spacy.util import get_words_and_spaces
    from spacy.vocab import Vocab

    docs, vocabulary = DocBin(store_user_data=True), Vocab()
    for marked in documents:
        tokens = [marked.text[start:end] for start, end in tokens_of(marked)]
        doc = Doc(vocabulary, *get_words_and_spaces(tokens, marked.text))
        doc.user_data["id"] = marked.id
        doc.spans[SPANS_KEY] = [
            span
            for mark in marked.marks
            if (
                span := doc.char_span(
                    mark.start or 0,
                    mark.end or 0,
                    next(iter(mark.senses), ""),
                    alignment_mode="expand",
                    span_id=mark.word,
                )
            )
        ]
        docs.add(doc)
    file.write(docs.to_bytes())
