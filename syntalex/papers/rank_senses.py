"""Which sense of each word dominates a user's own corpus."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress
from typing import Any

import numpy as np

from syntalex.annotation.annotator import Annotator
from syntalex.annotation.encoder.store import has_encoders
from syntalex.core.arrays import Array
from syntalex.core.corpus import Document, Instance
from syntalex.core.errors import DataError, counted, examples, log
from syntalex.core.files import PathLike
from syntalex.core.parallel import batched_by_size
from syntalex.core.progress import progress
from syntalex.formats.texts import read_texts
from syntalex.reports.report import Report
from syntalex.reports.sections import Cell, Table
from syntalex.scoring.combiners.base import COMBINERS
from syntalex.wordnet.database import WordNet, load_wordnet
from syntalex.wordnet.documents import require_english, tagged
from syntalex.wordnet.ensemble import PLAIN_METHODS, create_methods
from syntalex.wordnet.finding import find_words
from syntalex.wordnet.predominance import ARBITER, Predominance
from syntalex.wordnet.targets import Targets
from syntalex.wordnet.thesaurus import Thesaurus, read_thesaurus
from syntalex.words.names import PARTS_OF_SPEECH
from syntalex.words.spelling import normalised

_CHARACTERS_AT_ONCE = 3_000_000
_ROWS_IN_TERMINAL = 40


def rank_senses(
    texts: PathLike | Iterable[PathLike | Document | Instance],
    *,
    words: Sequence[str] = (),
    methods: Sequence[str] = (),
    combiner: str = "sum",
    thesaurus: Thesaurus | PathLike | None = None,
    min_count: int = 1,
    seed: int = 0,
    **annotation: Any,
) -> Report:
    """Rank the WordNet senses of each ambiguous word by how much the texts use them.

    Args:
        texts: Texts, in which every word is ranked, or instances. No label is read. A string
            is a text, and a `Path` names a file or a folder.
        words: Rank only these; ``bank`` stands for ``bank.n`` and ``bank.v``.
        methods: The WordNet methods; by default all that can run.
        combiner: ``sum``, ``vote``, ``rank`` or ``arbiter``.
        thesaurus: A file, or what `build_thesaurus` gave, for the method ``similarity``.
        min_count: Leave out words that occur less often.
        seed: Breaks ties.
        **annotation: `spacy_model`, `jobs` and `cache`, as for `train`.
    """
    if not (arbitrated := combiner == ARBITER):
        COMBINERS.get(combiner)
    words, methods = ([given] if isinstance(given, str) else given for given in (words, methods))
    neighbours = (
        thesaurus
        if thesaurus is None or isinstance(thesaurus, Mapping)
        else read_thesaurus(thesaurus)
    )
    optional = {"similarity": bool(neighbours), "gloss": has_encoders()}
    usable = [*PLAIN_METHODS, *filter(optional.get, optional)]
    members = create_methods(methods or usable, bool(neighbours))
    wordnet, annotator = load_wordnet(), Annotator.create("en", **annotation)
    wanted = _wanted_words(wordnet, words)
    # The arbiter's context is the senses proposed for the other words, so it needs them all.
    scored = _wanted_words(wordnet, ()) if arbitrated else wanted
    items = list(_items(texts)) if arbitrated else _items(texts)

    def parts() -> Iterator[Targets]:
        for batch in batched_by_size(items, _length, _CHARACTERS_AT_ONCE):
            found = Targets(_instances(batch, wordnet, annotator), wordnet, annotator)
            kept = np.flatnonzero((found.words >= 0) & scored[found.words]).tolist()
            yield Targets([found.instances[row] for row in kept], wordnet, annotator, neighbours)

    evidence = Predominance(wordnet, members, seed)
    with progress("Reading senses", None) as advance:
        for part in parts():
            evidence.add(part)
            advance(len(part.ids))
    names = list(members)
    ranking = (
        evidence.arbitrated(names, parts()) if arbitrated else evidence.ranking(names, combiner)
    )
    ranked = _ranked_words(evidence, ranking, wanted & (evidence.occurrences >= min_count))
    if not ranked:
        among = f" among {examples(words)}" if words else ""
        raise DataError(
            f"the text has no word{among} that has several senses in WordNet and occurs "
            f"{counted(min_count, 'time')} or more"
        )
    present = {entry["word"] for entry in ranked}
    if absent := [w for w in words if present.isdisjoint(_names(wordnet, w))]:
        log.warning(f"Not ranked, as too rare in the text or not ambiguous: {examples(absent, 10)}")
    note = f"From {', '.join(names)}, combined by {combiner}. Scores rank; they are no frequencies."
    data = {"methods": names, "combiner": combiner, "words": ranked}
    return Report("Predominant senses", [_table(ranked, every_sense=bool(words))], data, note)


def _items(
    texts: PathLike | Iterable[PathLike | Document | Instance],
) -> Iterator[str | Document | Instance]:
    for text in [texts] if isinstance(texts, str | os.PathLike) else texts:
        yield from read_texts(text) if isinstance(text, os.PathLike) else [text]


def _length(item: str | Document | Instance) -> int:
    if isinstance(item, Instance):
        return len(item.target) * 2 if item.context else len(item.document.text)
    return len(item if isinstance(item, str) else item.text)


def _instances(
    batch: Sequence[str | Document | Instance], wordnet: WordNet, annotator: Annotator
) -> list[Instance]:
    given = [item for item in batch if isinstance(item, Instance)]
    documents = [
        Document(normalised(d)) if isinstance(d, str) else d
        for d in batch
        if not isinstance(d, Instance)
    ]
    for language in {d.language for d in (*documents, *(i.document for i in given))}:
        require_english(language)
    return given + [i for d in tagged(documents, annotator) for i in find_words(d, wordnet)]


def _names(wordnet: WordNet, word: str) -> list[str]:
    """WordNet's words for what the user typed."""
    found = [wordnet.find_word(word, pos) for pos in PARTS_OF_SPEECH] + [wordnet.find_named(word)]
    return [wordnet.words[number] for number in found if number >= 0]


def _wanted_words(wordnet: WordNet, words: Sequence[str]) -> Array:
    wanted = np.full(len(wordnet.words), not words)
    for word in words:
        if not (names := _names(wordnet, word)):
            raise DataError(f"WordNet has no word {word!r:.60}")
        wanted[[wordnet.word_numbers[name] for name in names]] = True
    return np.asarray(wanted & (np.diff(wordnet.sense_bounds) > 1))


def _ranked_words(evidence: Predominance, ranking: Array, shown: Array) -> list[dict[str, Any]]:
    words = evidence.words()
    wordnet, seen = words.wordnet, evidence.occurrences[words.words].tolist()
    ranked: list[dict[str, Any]] = [
        {"word": name, "count": count, "evidence": informed, "senses": []}
        for name, count, informed in zip(
            words.names, seen, evidence.informed().tolist(), strict=True
        )
    ]
    for cell in np.argsort(-ranking, kind="stable").tolist():
        key = wordnet.keys[words.senses[cell]]
        sense = {"sense": key, "score": round(float(ranking[cell]), 6), **wordnet.details(key)}
        ranked[words.rows[cell]]["senses"].append(sense)
    return sorted(compress(ranked, shown[words.words]), key=lambda entry: -entry["count"])


def _table(ranked: list[dict[str, Any]], every_sense: bool) -> Table:
    rows: list[list[Cell]] = []
    for entry in ranked:
        if not entry["evidence"]:
            rows.append([entry["word"], entry["count"], None, None, None, "(no evidence)"])
            continue
        for sense in entry["senses"][: None if every_sense else 1]:
            definition = sense["gloss"].partition('; "')[0]
            cells = sense["sense"], sense["synset"], sense["score"], definition
            rows.append([entry["word"], entry["count"], *cells])
    columns = ["Word", "Count", "Sense", "Synset", "Score", "Definition"]
    return Table("Senses", columns, rows, brief=None if every_sense else _ROWS_IN_TERMINAL)
