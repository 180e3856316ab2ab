"""The four single-word corpora that NLTK distributes."""

from collections.abc import Iterator

from syntalex.core.corpus import Instance
from syntalex.formats.base import NAMED_CORPORA, NamedCorpus
from syntalex.formats.corpora.senseval import Senseval
from syntalex.formats.source import ReadOptions, Source
from syntalex.resources.nltk_data import NLTK, nltk_corpus


class _SingleWord(NamedCorpus):
    def read(self, options: ReadOptions) -> Iterator[Instance]:
        pointer = nltk_corpus("senseval").join(f"{self.name.removeprefix(NLTK)}.pos")
        return Senseval().read(Source(self.name, pointer.open, options))


for _word in ("line", "hard", "serve", "interest"):
    NAMED_CORPORA.register(NLTK + _word)(type(_word.title(), (_SingleWord,), {}))
