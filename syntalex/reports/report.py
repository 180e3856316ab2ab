"""A report, what a renderer is, and the table of them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from syntalex.core.registry import Registry
from syntalex.reports.sections import Section, Table


@dataclass(frozen=True, repr=False)
class Report:
    """Results for people (`sections`) and for programs (`data`, or ``report["key"]``).

    Attributes:
        note: What stands under the title.
    """

    title: str
    sections: Sequence[Section]
    data: dict[str, Any] = field(default_factory=dict)
    note: str = ""

    def __getitem__(self, key: str) -> Any:
        return self.data[key]

    @property
    def tables(self) -> list[Table]:
        return [section for section in self.sections if isinstance(section, Table)]

    def render(self, format: str = "text") -> str:
        """The report as ``text``, ``markdown``, ``latex``, ``csv``, ``json`` or ``html``."""
        return RENDERERS.get(format)().render(self)

    def __repr__(self) -> str:
        return self.render().rstrip()

    def _repr_html_(self) -> str:
        return self.render("notebook")


class Renderer(ABC):
    name: ClassVar[str]

    @abstractmethod
    def render(self, report: Report) -> str:
        """The whole report, ending in a newline."""


RENDERERS: Registry[Renderer] = Registry(
    "report format", "syntalex.reports", "syntalex.reports.renderers"
)
