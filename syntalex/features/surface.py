"""The target's own form."""

from collections.abc import Iterable

from syntalex.annotation.context import Context
from syntalex.features.base import FEATURE_SETS, FeatureSet


@FEATURE_SETS.register("surface")
class Surface(FeatureSet):
    """One feature for each form of the target, in lower case."""

    def features(self, context: Context) -> Iterable[str]:
        return [context.target]

    def explain(self, feature: str) -> str:
        return f'the target is "{feature}"'
