"""What the nodes that answer with WordNet 3.0's keys share."""

from dataclasses import dataclass
from typing import Self

from syntalex.annotation.annotator import Annotator
from syntalex.core.corpus import Corpus
from syntalex.core.errors import ConfigError, examples
from syntalex.resources.pipelines import locate
from syntalex.systems.base import System
from syntalex.wordnet.database import load_wordnet
from syntalex.wordnet.documents import require_english
from syntalex.wordnet.methods.gloss import CONTEXT_VECTORS
from syntalex.words.names import word_of_key


def foreign_senses(corpus: Corpus) -> list[str]:
    """Senses that are no WordNet 3.0 keys. WordNet is opened only if all look like keys."""
    senses = sorted({sense for senses in corpus.inventory.values() for sense in senses})
    if (unlike := [sense for sense in senses if not word_of_key(sense)]) or not senses:
        return unlike
    wordnet = load_wordnet()
    return [sense for sense in senses if wordnet.find_sense(sense) < 0]


def require_wordnet_senses(corpus: Corpus, language: str, what: str) -> None:
    require_english(language)
    if foreign := foreign_senses(corpus):
        raise ConfigError(
            f"{what} answers with WordNet 3.0 sense keys, and the data has senses of another "
            f"inventory ({examples(foreign)}); leave it out, or use data labelled with those keys"
        )


@dataclass(frozen=True, kw_only=True)
class WordNetSystem(System):
    """Refuses data of another inventory, so that no WordNet key turns up among its senses."""

    def settled(self, corpus: Corpus, language: str) -> Self:
        require_wordnet_senses(corpus, language, self.name)
        return super().settled(corpus, language)

    @property
    def reads_gloss_vectors(self) -> bool:
        return False

    def fetch(self, annotator: Annotator) -> None:
        super().fetch(annotator)
        load_wordnet()
        if annotator.pipeline:
            locate(annotator.pipeline)

    def fetch_encoders(self, language: str) -> None:
        super().fetch_encoders(language)
        if self.reads_gloss_vectors:
            CONTEXT_VECTORS.settled(Corpus([]), language)
