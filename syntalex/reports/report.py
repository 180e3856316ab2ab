"""A report, what a renderer is, and the table of them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from pathlib import Path
from typing import Any, ClassVar, Self

from syntalex.core.files import PathLike
from syntalex.core.registry import Registry
from syntalex.reports.sections import Later, Part, Section, Table


class Report:
    """Results for people (`sections`) and for programs (`data`, or ``report["key"]``).

    Attributes:
        note: What stands under the title.
        summary: The sentences that the report opens with.
        caveats: What the work left out or changed, as it was also logged.
        inputs: The names of the data, by their role.
        signature: What the figures depend on, for the foot.
    """

    def __init__(
        self,
        title: str,
        sections: Sequence[Section],
        data: Mapping[str, Any] | None = None,
        note: str = "",
        *,
        summary: Sequence[str] = (),
        signature: str = "",
    ) -> None:
        self.title, self.sections, self.note = title, sections, note
        self.summary, self.signature = list(summary), signature
        self.caveats: list[str] = []
        self.inputs: dict[str, str] = {}
        self._data = dict(data or {})

    @classmethod
    def of(cls, title: str, parts: Sequence[Part], signature: str) -> Self:
        """The parts' sections, keys and sentences in order, with the JSON keys for the rest."""
        summary = [sentence for part in parts for sentence in part.summary]
        data = {"summary": summary, "notes": [], "signature": signature}
        data |= {key: value for part in parts for key, value in part.data.items()}
        sections = [section for part in parts for section in part.sections]
        return cls(title, sections, data, summary=summary, signature=signature)

    def with_caveats(self, caveats: Iterable[str], inputs: Mapping[str, str] | None = None) -> Self:
        """A copy with these before its own, each once. The key ``notes``, if any, follows."""
        report = copy(self)
        report.caveats = list(dict.fromkeys([*caveats, *self.caveats]))
        report.inputs = {**self.inputs, **(inputs or {})}
        if "notes" in self._data:
            report._data = self._data | {"notes": report.caveats}
        return report

    def __getitem__(self, key: str) -> Any:
        if isinstance(value := self._data[key], Later):
            value = self._data[key] = value.build()
        return value

    @property
    def data(self) -> dict[str, Any]:
        """All the figures, as plain values."""
        for key in self._data:
            self[key]
        return self._data

    def __copy__(self) -> Self:
        report = object.__new__(type(self))
        vars(report).update(vars(self))
        return report

    def __getstate__(self) -> dict[str, Any]:
        """What is built later cannot be pickled, so it is built now."""
        return vars(self) | {"_data": self.data}

    @property
    def tables(self) -> list[Table]:
        return [section for section in self.sections if isinstance(section, Table)]

    def render(self, format: str = "text") -> str:
        """The report as ``text``, ``markdown``, ``latex``, ``csv``, ``json`` or ``html``.

        ``text`` has the main tables, and ``full`` has them all.
        """
        return RENDERERS.get(format)().render(self)

    def save_figures(self, folder: PathLike) -> list[Path]:
        """Write each plot and heat map as a PDF file in `folder`, and give their paths."""
        from syntalex.reports.figure_files import save_figures

        return save_figures(self.sections, folder)

    def __repr__(self) -> str:
        return self.render().rstrip()

    def _repr_html_(self) -> str:
        return self.render("notebook")


class Renderer(ABC):
    name: ClassVar[str]

    @abstractmethod
    def render(self, report: Report) -> str:
        """The whole report, ending in a newline."""

    def pieces(self, report: Report) -> Iterator[str]:
        """The same in pieces, so that a large one can be written without being held."""
        yield self.render(report)


RENDERERS: Registry[Renderer] = Registry(
    "report format", "syntalex.reports", "syntalex.reports.renderers"
)
