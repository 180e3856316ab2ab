"""Ensembles of WordNet methods (Brody, Navigli and Lapata 2006)."""

from collections.abc import Mapping, Sequence

from syntalex.core.arrays import Array
from syntalex.core.errors import ConfigError
from syntalex.core.parallel import seed_for
from syntalex.core.registry import label
from syntalex.scoring.combiners.base import combine
from syntalex.wordnet.choices import Choices
from syntalex.wordnet.methods.base import METHODS, Method

#: The methods that need neither a thesaurus nor an encoder.
PLAIN_METHODS = ("overlap", "chains", "ssi", "pagerank")


def create_methods(specs: Sequence[str], has_thesaurus: bool) -> dict[str, Method]:
    """Methods from strings such as ``overlap,sentences=1``, by their short labels."""
    members = {label(method): method for method in map(METHODS.create, specs)}
    if not members:
        raise ConfigError(f"name at least one of the methods {', '.join(METHODS.classes())}")
    if "similarity" in members and not has_thesaurus:
        raise ConfigError(
            "the method 'similarity' needs a thesaurus; build one with "
            "`syntalex thesaurus TEXT... -o FILE`, and name it as the thesaurus"
        )
    return members


def combined(choices: Choices, members: Mapping[str, Array], combiner: str, seed: int) -> Array:
    """Combine the members' scores for the same cells, and break any tie by chance."""
    if len(members) == 1:
        [scores] = members.values()
    else:
        given = choices_made(choices, members, seed) if combiner == "vote" else members.values()
        scores = choices.scores(combine([choices.answers(s) for s in given], combiner))
    return choices.untied(scores, seed)


def choices_made(choices: Choices, members: Mapping[str, Array], seed: int) -> list[Array]:
    """For each member, 1 on the sense that it picks. Where it knows nothing it picks none."""
    return [
        choices.winners(choices.untied(scores, seed_for(seed, name)) * (scores > 0)).astype(float)
        for name, scores in members.items()
    ]
