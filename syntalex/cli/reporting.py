"""The options of commands that print a report, and printing it."""

import functools
from typing import Any

import click

from syntalex.cli.options import Function, choice, flag, stack, text
from syntalex.cli.output import write_lines
from syntalex.cli.paths import OUTPUT


def shows_report(function: Function) -> Function:
    """For a command that returns a report: add the options that say how, and show it."""

    @functools.wraps(function)
    def shown(as_json: bool, format: str | None, html: str | None, **values: Any) -> None:
        if as_json and format not in (None, "json"):
            raise click.UsageError("give either --json or --format")
        result = function(**values)
        # The page comes first, so that a reader who closes the pipe early does not lose it.
        if html:
            write_lines([result.render("html")], html)
        if html != "-":
            write_lines([result.render("json" if as_json else format or "text")])

    return stack(
        flag("--json", "as_json", help="Print JSON."),
        choice("text markdown latex csv json", "--format", default=None, help="How to print it."),
        text("FILE", "--html", type=OUTPUT, help="Also write the report as one HTML page."),
    )(shown)
