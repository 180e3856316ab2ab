"""Features as sparse ARFF files, for Weka."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from syntalex.core.corpus import Corpus, Instance
from syntalex.core.errors import ConfigError, counted, examples, log
from syntalex.core.files import PathLike, atomic_write, check_output
from syntalex.core.parallel import seed_for
from syntalex.core.progress import progress
from syntalex.features.base import BaseFeatureSet
from syntalex.features.blocks import SparseBlock
from syntalex.features.data import Data
from syntalex.features.encoding import Matrix, Record, column_names, encode, fit_encoding
from syntalex.formats.reading import as_corpus
from syntalex.models.training import labelled, set_up
from syntalex.systems.config import from_config
from syntalex.words.joining import with_joined_labels
from syntalex.words.names import Names

_CLASS_ATTRIBUTE = "sense"
_LONGEST_FILE_STEM = 120
# What liac-arff leaves unquoted or unescaped, and Weka then refuses or misreads.
_UNSAFE_IN_NAME = re.compile(r"""[^\w.:=+*/<>\[\]() -]|^ | $""", re.ASCII)
_UNSAFE_IN_SENSE = re.compile(r"[^!-~]|[{}?^]")


def export_arff(
    corpus: Iterable[Instance],
    features: str | Sequence[str],
    folder: PathLike,
    test: Iterable[Instance] | None = None,
    **training: Any,
) -> dict[str, list[Path]]:
    """Write ``WORD.train.arff``, and ``WORD.test.arff`` with the same header, for each word.

    The columns are those that a tree sees, chosen on the training instances alone. A training
    instance with several senses has a row for each; a test instance has one row, with the sense
    ``?`` where it is not known.

    Args:
        corpus: Labelled instances.
        features: Feature sets, as a list or as in ``"unigram+pos3"``.
        folder: Where the files go. It is made if need be.
        test: Instances for the test files.
        **training: The options of `train`.

    Returns:
        Each word's files.
    """
    train = labelled(as_corpus(corpus))
    known = list(_of_known_words(as_corpus(test or ()), train))
    both = Corpus([*train, *with_joined_labels(known, train.inventory)])
    sets = features.split("+") if isinstance(features, str) else list(features)
    if not all(sets) or not sets:
        raise ConfigError("name the feature sets, as in unigram+pos3")
    files = {
        word: [
            Path(folder, f"{stem}.{part}.arff")
            for part in ("train", "test")[: 1 + (both.words[word][-1] >= len(train))]
        ]
        for word, stem in _file_stems(list(train.words)).items()
    }
    system = from_config({"learner": "tree", "features": sets})
    Path(folder).mkdir(parents=True, exist_ok=True)
    for paths in files.values():
        for path in paths:
            check_output(path)
    [system], data = set_up(both, [system], **{**training, "backoff": "none"})
    data.prepare(system.feature_sets, train.words)
    parts = data.subset(range(len(train))), data.subset(range(len(train), len(both)))
    with progress("Writing ARFF", len(files)) as advance:
        for word, paths in files.items():
            _write_word(word, system.feature_sets, parts, paths)
            advance(1)
    return files


def _of_known_words(test: Corpus, train: Corpus) -> Iterator[Instance]:
    known = Names(train.words)
    names = {word: known.own(word) for word in test.words}
    if unknown := [word for word, name in names.items() if name not in train.words]:
        left_out = counted(sum(len(test.words[word]) for word in unknown), "test instance")
        log.warning(f"Left out {left_out}, of words with no training data: {examples(unknown, 5)}")
    return (replace(i, word=names[i.word]) for i in test if names[i.word] in train.words)


def _file_stems(words: Sequence[str]) -> dict[str, str]:
    """Names that stay inside the folder, and differ even where letter case is ignored."""
    stems = {word: re.sub(r"^[.-]|[^\w.-]", _escaped, word) for word in words}
    uses = Counter(stem.casefold() for stem in stems.values())
    return {
        word: stem
        if uses[stem.casefold()] == 1 and len(stem.encode()) <= _LONGEST_FILE_STEM
        else f"{stem[: _LONGEST_FILE_STEM // 4]}~{seed_for(0, word):08x}"
        for word, stem in stems.items()
    }


def _escaped(match: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in match[0].encode())


def _write_word(
    word: str, features: Sequence[BaseFeatureSet], parts: Sequence[Data], paths: Sequence[Path]
) -> None:
    import arff

    parts = parts[: len(paths)]
    blocks = [part.blocks(features, word) for part in parts]
    encoding = fit_encoding(features, blocks[0], parts[0].annotator.language)
    known = parts[0].corpus.inventory[word]
    # A test sense that training lacks must be in the header too, for Weka to count the error.
    senses = list(dict.fromkeys(s for part in parts for s in part.corpus.inventory[word]))
    # Sense keys hold `%`, which Weka should show as it is, so another mark starts an escape.
    values = {s: _UNSAFE_IN_SENSE.sub(lambda m: _escaped(m).replace("%", "^"), s) for s in senses}
    binary = {
        feature
        for feature, block in zip(features, blocks[0], strict=True)
        if isinstance(block, SparseBlock) and block.counted
    }
    # Weka refuses a class that has just one value.
    declared = [*values.values(), *(["^other"] if len(values) == 1 else [])]
    attributes = [*_attributes(features, encoding, binary), (_CLASS_ATTRIBUTE, declared)]
    for part, part_blocks, path in zip(parts, blocks, paths, strict=True):
        golds = [part.corpus[position].senses for position in part.corpus.words[word]]
        if part is not parts[0]:
            golds = [tuple(sorted(gold, key=lambda s: s not in known)[:1]) for gold in golds]
        classes = [[values[sense] for sense in gold] for gold in golds]
        rows = _rows(encode(features, encoding, part_blocks, scaled=False), classes)
        relation = _UNSAFE_IN_NAME.sub(_escaped, word)
        with atomic_write(path) as stream:
            arff.dump({"relation": relation, "attributes": attributes, "data": rows}, stream)


def _attributes(
    features: Sequence[BaseFeatureSet], encoding: Record, binary: set[BaseFeatureSet]
) -> Iterator[tuple[str, str | list[str]]]:
    uses: Counter[str] = Counter()
    for feature, name in column_names(features, encoding):
        name = _UNSAFE_IN_NAME.sub(_escaped, f"{feature.name}={name}")
        uses[name] += 1
        # One set may be named twice, with different settings.
        unique = name if uses[name] == 1 else f"{name}%23{uses[name]}"
        yield unique, ["0", "1"] if feature in binary else "NUMERIC"


def _rows(x: Matrix, classes: Sequence[Sequence[str]]) -> list[dict[int, str | None]]:
    """Sparse rows. The class is always written, since an omitted one means the first."""
    stacked = x.stacked()
    columns = stacked.indices.tolist()
    values = np.char.mod("%.7g", stacked.data).tolist()
    return [
        {**dict(zip(columns[start:end], values[start:end], strict=True)), x.width: sense}
        for (start, end), senses in zip(pairwise(stacked.indptr.tolist()), classes, strict=True)
        for sense in senses or (None,)
    ]
