"""The node that answers from WordNet, with no labelled example."""

import io
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from syntalex.core.answers import Answers
from syntalex.core.corpus import Corpus
from syntalex.features.data import Data
from syntalex.formats.source import Source
from syntalex.scoring.combiners.base import COMBINERS
from syntalex.systems.base import SYSTEMS, State
from syntalex.systems.wordnet_senses import WordNetSystem
from syntalex.wordnet.database import load_wordnet
from syntalex.wordnet.ensemble import PLAIN_METHODS, combined, create_methods
from syntalex.wordnet.methods.base import spelled_out
from syntalex.wordnet.targets import Targets
from syntalex.wordnet.thesaurus import parse_thesaurus, read_thesaurus, thesaurus_lines


@SYSTEMS.register("knowledge")
@dataclass(frozen=True, kw_only=True)
class Knowledge(WordNetSystem):
    """One WordNet method, or an ensemble of them.

    Attributes:
        methods: Their names, each with any settings, as in ``overlap,sentences=1``.
        combiner: ``sum``, ``vote`` or ``rank``.
        thesaurus: The file that ``similarity`` reads. The model keeps a copy.
    """

    answers_any_word = True

    methods: tuple[str, ...] = PLAIN_METHODS
    combiner: str = "sum"
    thesaurus: str = ""

    def __post_init__(self) -> None:
        COMBINERS.get(self.combiner)
        create_methods(self.methods, bool(self.thesaurus))

    @property
    def label(self) -> str:
        names = list(create_methods(self.methods, True))
        return names[0] if len(names) == 1 else f"{self.combiner}({', '.join(names)})"

    @property
    def reads_gloss_vectors(self) -> bool:
        return "gloss" in create_methods(self.methods, True)

    def settled(self, corpus: Corpus, language: str) -> Self:
        members = create_methods(self.methods, True).values()
        return replace(super().settled(corpus, language), methods=tuple(map(spelled_out, members)))

    def fit(self, data: Data) -> State:
        if not self.thesaurus:
            return {}
        text = "".join(thesaurus_lines(read_thesaurus(self.thesaurus)))
        return {"thesaurus": np.frombuffer(text.encode(), np.uint8)}

    def answer(self, state: State, data: Data) -> Answers:
        thesaurus = None
        if self.thesaurus:
            content = state["thesaurus"].tobytes()
            thesaurus = parse_thesaurus(Source(self.thesaurus, lambda: io.BytesIO(content)))
        targets = Targets(data.corpus, load_wordnet(), data.annotator, thesaurus)
        members = create_methods(self.methods, True)
        scores = {name: method.scores(targets) for name, method in members.items()}
        source = next(iter(members.values())).name if len(members) == 1 else "ensemble"
        return targets.answers(combined(targets, scores, self.combiner, data.seed), source)
