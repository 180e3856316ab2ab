"""The words at fixed places around the target."""

from collections.abc import Iterable

from syntalex.annotation.context import Context
from syntalex.features.base import FEATURE_SETS, FeatureSet


@FEATURE_SETS.register("collocation")
class Collocations(FeatureSet):
    """The eleven collocations of IMS (Zhong and Ng 2010). ``_`` is the target, ``*`` any word."""

    def features(self, context: Context) -> Iterable[str]:
        l3, l2, l1, _, r1, r2, r3 = context.around(3)
        return [
            *(f"{l2} * _", f"{l1} _", f"_ {r1}", f"_ * {r2}"),
            *(f"{l2} {l1} _", f"{l1} _ {r1}", f"_ {r1} {r2}"),
            *(f"{l3} {l2} {l1} _", f"{l2} {l1} _ {r1}", f"{l1} _ {r1} {r2}", f"_ {r1} {r2} {r3}"),
        ]

    def explain(self, feature: str) -> str:
        return f'the text reads "{feature}"'
