"""Getting ready for work offline."""

from syntalex.annotation.annotator import Annotator
from syntalex.annotation.pipelines import locate
from syntalex.core.corpus import Corpus
from syntalex.features.contextual import Contextual
from syntalex.formats.base import NAMED_CORPORA
from syntalex.formats.nltk_data import nltk_corpus
from syntalex.formats.source import ReadOptions
from syntalex.models.config import preset, preset_names


def download(name: str, language: str) -> None:
    """Fetch what a preset needs, a corpus or data set of NLTK's, or an encoder."""
    if name in NAMED_CORPORA.classes():
        next(NAMED_CORPORA.get(name)().read(ReadOptions()))
    elif name.startswith("nltk:"):
        nltk_corpus(name.removeprefix("nltk:"))
    elif name in preset_names():
        system, annotator = preset(name).settled(Corpus([]), language), Annotator(language)
        if annotator.uses_pipeline(system.needs) and annotator.pipeline:
            locate(annotator.pipeline)
    else:
        Contextual(encoder=name).settled(Corpus([]), language)
