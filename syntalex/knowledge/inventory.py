"""Telling whether a corpus's senses are WordNet 3.0's, so that no other inventory gets its keys."""

from syntalex.core.corpus import Corpus
from syntalex.core.errors import ConfigError, examples
from syntalex.formats.wordnet import word_of_key
from syntalex.knowledge.documents import require_english
from syntalex.knowledge.wordnet import load_wordnet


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
