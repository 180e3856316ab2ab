"""The spaCy component. spaCy imports this file for every pipeline, so it imports little."""

import io
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from syntalex.core.parallel import chunked

if TYPE_CHECKING:
    from syntalex.tagging.tagger import Tagger
    from syntalex.tagging.tags import Tag

_SAVED_MODEL = "model.slx"
_EXTENSIONS = ("sense", "sense_probabilities", "sense_details", "sense_confidence", "sense_unknown")


# spaCy reads these annotations, so they must not be postponed.
@Language.factory(
    "syntalex",
    default_config={"spacy_model": None, "encoder": None},
    assigns=["token._.sense", "doc.spans"],
)
def make_component(
    nlp: Language, name: str, model: str | Path, spacy_model: str | None, encoder: str | None
) -> "SenseTagger":
    return SenseTagger(Path(model).absolute(), {"spacy_model": spacy_model, "encoder": encoder})


class SenseTagger:
    """Sets `sense`, `sense_details` and so on, on each target's span and tokens."""

    def __init__(self, model_file: Path, places: dict[str, Any]) -> None:
        self._saved: Path | bytes = model_file
        self._places = places
        _declare_extensions()

    @cached_property
    def _tagger(self) -> "Tagger":
        from syntalex.models.model import load
        from syntalex.tagging.tagger import Tagger

        # spaCy runs its own processes, and documents seldom come twice.
        saved = io.BytesIO(self._saved) if isinstance(self._saved, bytes) else self._saved
        return Tagger(load(saved, jobs=1, cache=False, **self._places))

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        _declare_extensions()
        for batch in chunked(docs, batch_size):
            for doc, tags in zip(
                batch, self._tagger.tag_each([d.text for d in batch]), strict=True
            ):
                _annotate(doc, tags)
                yield doc

    def to_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> None:
        """Save a copy of the model, so that the pipeline's folder stands on its own."""
        Path(path).mkdir(parents=True, exist_ok=True)
        self._tagger.model.save(Path(path) / _SAVED_MODEL)

    def from_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> Self:
        return self._use((Path(path) / _SAVED_MODEL).absolute())

    def to_bytes(self, exclude: Iterable[str] = ()) -> bytes:
        self._tagger.model.save(content := io.BytesIO())
        return content.getvalue()

    def from_bytes(self, content: bytes, exclude: Iterable[str] = ()) -> Self:
        return self._use(content)

    def _use(self, saved: Path | bytes) -> Self:
        self._saved = saved
        vars(self).pop("_tagger", None)
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {"_saved": self.to_bytes(), "_places": self._places}


def _annotate(doc: Doc, tags: Sequence["Tag"]) -> None:
    from syntalex.formats.tools.docbin import SPANS_KEY

    _cut_at_targets(doc, tags)
    spans = []
    for tag in tags:
        span = doc.char_span(
            tag.start, tag.end, tag.sense, alignment_mode="expand", span_id=tag.word
        )
        for holder in (span, *span) if span else ():
            for name in _EXTENSIONS:
                holder._.set(name, getattr(tag, name.removeprefix("sense_")))
        spans += [span] if span else []
    doc.spans[SPANS_KEY] = spans


def _cut_at_targets(doc: Doc, tags: Sequence["Tag"]) -> None:
    """Split a token that holds more than a target, as ``C#/.NET`` and ``HR=2`` do."""
    cuts: dict[int, set[int]] = {}
    for edge in (edge for tag in tags for edge in (tag.start, tag.end) if edge):
        span = doc.char_span(edge - 1, edge, alignment_mode="expand")
        if span and span[-1].idx < edge < span.end_char:
            cuts.setdefault(span.end - 1, set()).add(edge)
    if not cuts:
        return
    with doc.retokenize() as retokenizer:
        for token, inside in ((doc[index], offsets) for index, offsets in cuts.items()):
            edges = [0, *sorted(offset - token.idx for offset in inside), len(token)]
            pieces = [token.text[start:end] for start, end in pairwise(edges)]
            head, more = (token, 0) if token.head == token else token.head, len(pieces) - 1
            # Left unset, the pieces would get the following tokens' analyses.
            same = {"TAG": token.tag, "POS": token.pos, "MORPH": str(token.morph)}
            attributes: dict[Any, Any] = {
                name: [value] * len(pieces) for name, value in same.items()
            }
            attributes["DEP"] = [token.dep_, *[token.dep_ and "dep"] * more]
            attributes["LEMMA"] = [token.lemma_ and piece for piece in pieces]
            retokenizer.split(token, pieces, [head, *[(token, 0)] * more], attributes)


def _declare_extensions() -> None:
    for kind in (Token, Span):
        for name in _EXTENSIONS:
            if not kind.has_extension(name):
                kind.set_extension(name, default=None)
