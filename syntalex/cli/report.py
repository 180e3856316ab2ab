"""The options of commands that print a report, and printing it."""

from collections.abc import Iterable
from dataclasses import dataclass

import click

from syntalex.cli.options import Options, json_option, option_group
from syntalex.cli.output import write_lines
from syntalex.core.files import PathLike, check_output
from syntalex.core.report import Report

sense_map_option = click.option(
    "--sensemap", metavar="FILE", help="The sense hierarchy, for the mixed and coarse grains."
)


@dataclass(frozen=True)
class ReportOutput:
    """How the user wants a report.

    Attributes:
        format: What goes to standard output.
        html: The file for the page, if one is wanted too.
    """

    format: str = "text"
    html: str | None = None

    def check(self, inputs: Iterable[PathLike | None] = ()) -> None:
        """Refuse, before the work, a page that cannot be written or would replace an input."""
        if self.html:
            check_output(self.html, inputs)

    def show(self, report: Report) -> None:
        # The page comes first, so that a reader who closes the pipe early does not lose it.
        if self.html:
            write_lines([report.render("html")], self.html)
        if self.html != "-":
            write_lines([report.render(self.format)])


def _output(values: Options) -> ReportOutput:
    if values["as_json"] and values["format"] not in (None, "json"):
        raise click.UsageError("give either --json or --format")
    return ReportOutput("json" if values["as_json"] else values["format"] or "text", values["html"])


#: Gives `report_output`. Call its `check` before the work, and its `show` after.
report_options = option_group(
    _output,
    "report_output",
    as_json=json_option,
    format=click.option(
        "--format",
        type=click.Choice(["text", "markdown", "latex", "csv", "json"], case_sensitive=False),
        help="How to print the report.",
    ),
    html=click.option("--html", metavar="FILE", help="Also write the report as one HTML page."),
)
