"""Finding the targets of a model that answers for any of WordNet's words."""

from collections.abc import Sequence

from syntalex.core.corpus import Document, Instance
from syntalex.models.model import Model


class AllWordsFinder:
    def __init__(self, model: Model) -> None:
        self._annotator = model.annotator

    def find(self, texts: Sequence[str]) -> list[list[Instance]]:
        """The targets of each text, in order, none overlapping another."""
        from syntalex.knowledge.documents import tagged
        from syntalex.knowledge.finding import find_words
        from syntalex.knowledge.wordnet import load_wordnet

        documents = tagged([Document(text) for text in texts], self._annotator)
        return [list(find_words(document, load_wordnet())) for document in documents]
