"""The spaCy component. spaCy imports this file for every pipeline, so it imports little."""

import io
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from spacy.language import Language
from spacy.tokens import Doc, Token

from syntalex.core.parallel import chunked

if TYPE_CHECKING:
    from syntalex.tagging.tagger import Tagger

_SAVED_MODEL = "model.slx"
_EXTENSIONS = ("sense", "sense_probabilities", "sense_details", "sense_confidence", "sense_unknown")


# spaCy reads these annotations, so they must not be postponed.
@Language.factory("syntalex", default_config={"spacy_model": None}, assigns=["token._.sense"])
def make_component(
    nlp: Language, name: str, model: str | Path, spacy_model: str | None
) -> "SenseTagger":
    return SenseTagger(Path(model).absolute(), spacy_model)


class SenseTagger:
    """Sets `sense`, and the rest of its `Tag` as `sense_details` and so on, on targets' tokens."""

    def __init__(self, model_file: Path, spacy_model: str | None) -> None:
        self._saved: Path | bytes = model_file
        self._spacy_model = spacy_model
        _declare_extensions()

    @cached_property
    def _tagger(self) -> "Tagger":
        from syntalex.models.model import load
        from syntalex.tagging.tagger import Tagger

        # spaCy runs its own processes, and documents seldom come twice.
        saved = io.BytesIO(self._saved) if isinstance(self._saved, bytes) else self._saved
        return Tagger(load(saved, spacy_model=self._spacy_model, jobs=1, cache=False))

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        _declare_extensions()
        for batch in chunked(docs, batch_size):
            for doc, tags in zip(
                batch, self._tagger.tag_each([d.text for d in batch]), strict=True
            ):
                for tag in tags:
                    for token in doc.char_span(tag.start, tag.end, alignment_mode="expand") or ():
                        token._.sense = tag.sense
                        token._.sense_probabilities = tag.probabilities
                        token._.sense_details = tag.details
                        token._.sense_confidence = tag.confidence
                        token._.sense_unknown = tag.unknown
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
        return {"_saved": self.to_bytes(), "_spacy_model": self._spacy_model}


def _declare_extensions() -> None:
    for name in _EXTENSIONS:
        if not Token.has_extension(name):
            Token.set_extension(name, default=None)
