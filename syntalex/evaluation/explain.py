"""What a model learned about a word, and what decided one sentence."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from syntalex.core.corpus import Instance
from syntalex.core.errors import ConfigError, DataError, counted, examples
from syntalex.evaluation.classifier import Classifier
from syntalex.evaluation.definitions import Definitions
from syntalex.evaluation.phrases import percent
from syntalex.features.data import Data
from syntalex.models.model import Model
from syntalex.reports.caveats import keeps_caveats
from syntalex.reports.cells import shown
from syntalex.reports.report import Report
from syntalex.reports.sections import Cell, Number, Part, Passage, Section, Table
from syntalex.systems.base import System
from syntalex.systems.learn import Learn
from syntalex.systems.multiwords import Multiwords
from syntalex.systems.stack import Stack

_LONGEST_LABEL = 40
_CHARACTERS_A_SIDE = 200


@keeps_caveats
def explain(
    model: Model, word: str | None = None, text: str | Instance | None = None, top: int = 8
) -> Report:
    """Put a model's own weights and rules into words.

    Args:
        model: A trained model.
        word: The word to explain; all of them by default.
        text: A sentence with its target marked, or an instance: explain its answer instead.
        top: How many features to list for each sense, or for a sentence.
    """
    if top < 1:
        raise ConfigError(f"top must be 1 or more, not {top}")
    if text is not None:
        return _explain_instance(model, model.instances([text], word)[0], top)
    words = model.words if word is None else _own_words(model, word)
    stacks, data = _stacks(model), {}
    tables = list(stacks.sections)
    definitions = Definitions(model.lexicon)
    for name in words:
        counts = model.lexicon.senses[name]
        total = sum(counts.values())
        rows = [(sense, n, n / total if total else None) for sense, n in counts.items()]
        table = Table(f"Senses of {name}", ["Sense", "Examples", "Share"], rows)
        tables.append(_defined(table, name, definitions))
        parts = [classifier.describe(top) for classifier in _classifiers(model, name)]
        tables += [table for part in parts for table in part.sections]
        data[name] = {"senses": counts, "classifiers": [part.data for part in parts]}
    explained = any(entry["classifiers"] for entry in data.values())
    note = "" if explained else f"{_name(model.system)} has no rules or feature weights to show."
    if model.lexicon.is_wordnet and not explained:
        note = "It answers from WordNet's definitions; --text shows how, in a sentence."
    return Report(
        "What the model learned",
        tables,
        {"words": data, **stacks.data},
        note,
        summary=_learned(data),
    )


def _stacks(model: Model) -> Part:
    """How far each stack has learned to trust its members."""
    tables, stacks = list[Section](), []
    for node, state in model.system.fitted_nodes(model.state):
        if isinstance(node, Stack):
            names = [*node.named_members, "the senses' shares"]
            weights = dict(zip(names, state["weights"].tolist(), strict=True))
            rows = [(name, Number(own), Number(bend)) for name, (own, bend) in weights.items()]
            note = "A sense's score adds each member's probability, and how far its logarithm "
            note += "bends from that, times these. All words share them."
            tables.append(
                Table("The stack's weights", ["Member", "Probability", "Bend"], rows, note)
            )
            stacks.append(weights)
    return Part(tables, {"stacks": stacks} if stacks else {})


def _defined(table: Table, word: str, definitions: Definitions) -> Table:
    """The table with the definitions of the senses in its first column, if any has one."""
    texts = [definitions.term(word, str(row[0])).definition for row in table.rows]
    table = replace(table, fine_print=definitions.note)
    if not any(texts):
        return table
    rows = [[*row, text] for row, text in zip(table.rows, texts, strict=True)]
    return replace(table, columns=[*table.columns, "Definition"], rows=rows)


def _learned(words: dict[str, Any]) -> list[str]:
    counts = [count for entry in words.values() for count in entry["senses"].values()]
    if not counts:
        return []
    known = f"{counted(len(counts), 'sense')}, from {counted(sum(counts), 'label')}"
    if len(words) > 1:
        return [f"These {len(words):,} words have {known}."]
    [(word, entry)] = words.items()
    if not any(counts):
        return [f"{word} has {known}."]
    commonest = max(entry["senses"], key=entry["senses"].get)
    share = percent(max(counts) / sum(counts))
    return [f"{word} has {known}. The commonest is {commonest}, at {share}."]


def _own_words(model: Model, word: str) -> list[str]:
    if found := model.lexicon.names.matching(word) or model.finder.words_of(word):
        return found
    if model.answers_any_word:
        raise DataError(f"the model answers {word!r} from WordNet; --text shows how, in a sentence")
    raise DataError(f"the model was not trained on {word!r}; it knows {examples(model.words, 8)}")


def _classifiers(model: Model, word: str) -> Iterator[Classifier]:
    for node, state in model.system.fitted_nodes(model.state, word):
        if isinstance(node, Learn) and (record := node.record_of(state, word)) is not None:
            yield Classifier(node, _name(node), word, record)


def _explain_instance(model: Model, instance: Instance, top: int) -> Report:
    corpus = model.instances([instance])
    answers, data = model.answer_chunk(corpus), model.data(corpus)
    [probabilities], [sense], word = answers.probabilities(), answers.best(), data.corpus[0].word
    if sense is None:
        raise DataError(f"the model has no word {word!r}; it knows {examples(model.words, 8)}")
    rival = next((other for other in probabilities if other != sense), None)
    is_bare = model.gives_prior(data.corpus[0])
    parts = [c.decide(data, sense, rival, top) for c in _classifiers(model, word) if not is_bare]
    multiwords, remark = _multiwords(model, data, top)
    figures: dict[str, Any] = {
        "word": word,
        "sense": sense,
        "runner_up": rival,
        "probabilities": probabilities,
        "confidence": float(answers.confidence()[0]),
        "unknown": (unknown := float(answers.unknown_or_zero[0])),
        "source": answers.sources[0],
        "classifiers": [part.data for part in parts],
        **multiwords.data,
    }
    stages = {"Model": probabilities} if is_bare else _stages(model, data)
    rows: list[list[Cell]] = [
        [name, *(shares.get(name) for shares in stages.values())]
        for name in list(probabilities)[:top]
    ]
    note = (
        "The model comes first, and then the parts that it is built from."
        if len(stages) > 1
        else ""
    )
    source = "" if parts else f"Answered by {answers.sources[0]}, which has no feature weights."
    source = "With no context, those are the senses' shares." if is_bare else source
    table = Table("Probabilities", ["Sense", *stages], rows, note)
    tables: list[Section] = [_defined(table, word, Definitions(model.lexicon))]
    tables += [table for part in (_stacks(model), multiwords, *parts) for table in part.sections]
    odds = f"The model gives {sense} {percent(probabilities[sense])}"
    odds += f", and {rival} {percent(probabilities[rival])}." if rival else "."
    odds += f" The chance that none of its senses is right is {percent(unknown)}."
    return Report(
        f"{word} means {sense} here",
        tables,
        figures,
        shown(Passage.around(instance, _CHARACTERS_A_SIDE)),
        summary=list(filter(None, [odds, source, remark])),
    )


def _multiwords(model: Model, data: Data, top: int) -> tuple[Part, str]:
    """The senses that were weighed by whether the text spells their multiword, after learning."""
    entries: list[dict[str, Any]] = []
    notes = []
    for node, state in model.system.fitted_nodes(model.state, data.corpus[0].word):
        if not isinstance(node, Multiwords):
            continue
        given = node.system.answer(state["system"], data)
        senses = [given.senses[column] for column in given.matrix.indices.tolist()]
        factors = dict(zip(senses, node.factors(given, data).tolist(), strict=True))
        [before], [after] = given.best(), node.answer(state, data).best()
        if before != after:
            notes.append(f"The multiword rule changed the answer from {before} to {after}.")
        likeliest = list(given.probabilities()[0])[:top]
        entries += [
            {"sense": sense, "spelled": factor == node.spelled, "factor": factor}
            for sense, factor in factors.items()
            if factor != 1 and (sense in likeliest or factor == node.spelled)
        ]
    table = Table(
        "The multiword rule",
        ["Sense", "The text spells it", "Probability times"],
        [(e["sense"], "yes" if e["spelled"] else "no", Number(e["factor"])) for e in entries],
        "These senses name a multiword. The rule acts after the features below have had their say.",
    )
    return Part([table] if entries else [], {"multiwords": entries}), " ".join(notes)


def _stages(model: Model, data: Data) -> dict[str, dict[str, float]]:
    """Each node's probabilities, less the nodes that just pass on those of the one below."""
    nodes = list(model.system.fitted_nodes(model.state, data.corpus[0].word))
    given = {id(node): node.answer(state, data).probabilities()[0] for node, state in nodes}
    stages = {
        "Model": model.system.answer(model.state, data)
        .with_no_sense_as_unknown()
        .probabilities()[0]
    }
    for node, _ in nodes[1:]:
        own, below = given[id(node)], [given.get(id(child), {}) for child in node.children]
        if own and not any(_alike(own, other) for other in below):
            name = _name(node) if isinstance(node, Learn) else node.name
            stages[name + "'" * sum(n.rstrip("'") == name for n in stages)] = own
    changed = not all(_alike(shares, stages["Model"]) for shares in stages.values())
    return stages if changed else {"Model": stages["Model"]}


def _alike(one: dict[str, float], other: dict[str, float]) -> bool:
    return all(abs(one.get(sense, 0) - other.get(sense, 0)) < 1e-6 for sense in one | other)


def _name(node: System) -> str:
    """The node's label, or just its learner if that is long."""
    short = node.learner.name if isinstance(node, Learn) else node.name
    return node.label if len(node.label) <= _LONGEST_LABEL else short
