"""What changes when the training data is running text labelled with WordNet 3.0's senses."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from syntalex.core.corpus import Corpus
from syntalex.core.errors import ConfigError
from syntalex.models.config import PRESETS, preset, preset_names, read_config
from syntalex.models.system import System

BACKOFFS = ("auto", "none", "first-sense", "ensemble")


def adapted(systems: Sequence[System], corpus: Corpus, language: str, backoff: str) -> list[System]:
    """The systems as they are trained on this corpus."""
    all_words = language == "en" and _is_all_words(corpus)
    return [_with_backoff(_twin(s) if all_words else s, backoff, all_words) for s in systems]


def _is_all_words(corpus: Corpus) -> bool:
    if not all(instance.context for instance in corpus) or not any(corpus.inventory.values()):
        return False
    from syntalex.knowledge.inventory import foreign_senses

    return not foreign_senses(corpus)


def _twin(system: System) -> System:
    """A preset's twin for many words with few examples each, if it has one."""
    twins = {name: PRESETS / "all-words" / f"{name}.toml" for name in preset_names()}
    found = (path for name, path in twins.items() if path.exists() and system == preset(name))
    return next(map(read_config, found), None) or system.with_children(_twin)


def _with_backoff(system: System, backoff: str, all_words: bool) -> System:
    """The system with the back-off that was asked for.

    ``auto`` is the first sense for all-words data, unless the system answers any word already.
    """
    if backoff not in BACKOFFS:
        raise ConfigError(f"backoff must be one of {', '.join(BACKOFFS)}, not {backoff!r}")
    if backoff == "auto":
        if not all_words or any(node.answers_any_word for node in system.nodes()):
            return system
        backoff = "first-sense"
    from syntalex.models.backoff import Backoff
    from syntalex.models.glosses import Glosses

    def seen_words_only(node: System) -> System:
        if isinstance(node, Backoff):
            return replace(seen_words_only(node.system), weight=node.weight)
        if isinstance(node, Glosses):
            return replace(node, unseen_words=False)
        return node.with_children(seen_words_only)

    system = seen_words_only(system)
    if backoff == "none":
        return system
    to: Literal["ensemble", "first-sense"] = "ensemble" if backoff == "ensemble" else "first-sense"
    return Backoff(system=system, to=to, weight=system.weight)
