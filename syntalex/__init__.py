"""Supervised word sense disambiguation: train, answer, score and compare."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Each public name's module. They load on first use, so that importing syntalex takes no time.
_HOMES = {
    "Answers": "core.answers",
    "Context": "annotation.context",
    "Corpus": "core.corpus",
    "Disambiguator": "models.estimator",
    "Document": "core.corpus",
    "FEATURE_SETS": "features.base",
    "FeatureSet": "features.base",
    "Folds": "evaluation.folds",
    "Instance": "core.corpus",
    "Key": "core.key",
    "Model": "models.model",
    "SyntalexError": "core.errors",
    "Tagger": "tagging.tagger",
    "audit": "experiments.audit",
    "combine": "evaluation.combiners",
    "compare": "experiments.compare",
    "evaluate": "experiments.evaluate",
    "explain": "experiments.explain",
    "export_arff": "experiments.arff",
    "inspect": "experiments.inspection",
    "load": "models.model",
    "rank_senses": "experiments.rank_senses",
    "read": "formats",
    "read_answers": "formats",
    "read_key": "formats",
    "read_sense_map": "formats",
    "read_senses": "formats.senses",
    "render": "reports",
    "score": "evaluation.scoring",
    "stream": "formats",
    "suggest": "experiments.suggest",
    "train": "models.training",
    "train_predictor": "experiments.predictor",
    "write": "formats.writing",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'syntalex' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"syntalex.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
