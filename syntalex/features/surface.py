"""The target's own form."""

from collections.abc import Iterable

from syntalex.annotation.context import EDGE, Context
from syntalex.features.base import FEATURE_SETS, FeatureSet


@FEATURE_SETS.register("surface")
class Surface(FeatureSet):
    """One feature for each form of the target, in lower case."""

    def features(self, context: Context) -> Iterable[str]:
        return [context.target]

    def explain(self, feature: str) -> str:
        return f'the target is "{feature}"'


@FEATURE_SETS.register("satellite")
class Satellites(FeatureSet):
    """The particles that the corpus marks as part of the target."""

    def features(self, context: Context) -> Iterable[str]:
        return [" ".join(context.satellites) or EDGE]

    def explain(self, feature: str) -> str:
        return "no particle is marked" if feature == EDGE else f'its particle is "{feature}"'
