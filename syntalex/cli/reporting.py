"""The options of commands that print a report, and printing it."""

import functools
from typing import Any

import click

from syntalex.cli.options import Function, choice, flag, stack, text
from syntalex.cli.output import write_lines
from syntalex.cli.paths import INPUT, OUTPUT
from syntalex.core.errors import counted, log

_MOST_NAMES = 3
# Where a parameter's own name would not say what the file is.
_ROLES = {"model_file": "Model", "tests": "Test", "sensemap": "Sense map"}


def shows_report(function: Function) -> Function:
    """For a command that returns a report: add the options that say how, and show it."""

    @functools.wraps(function)
    def shown(
        as_json: bool, format: str | None, full: bool, html: str, figures: str, **values: Any
    ) -> None:
        from syntalex.reports.figure_files import prepare_folder
        from syntalex.reports.report import RENDERERS

        if as_json and format not in (None, "json"):
            raise click.UsageError("give either --json or --format")
        if figures:
            prepare_folder(figures, "figures")
        report = function(**values).with_caveats(
            click.get_current_context().meta[__name__], _inputs()
        )
        # Files come first, so that a reader who closes the pipe early does not lose them.
        if figures:
            if written := report.save_figures(figures):
                log.info(f"Wrote {counted(len(written), 'figure')} in {figures}")
            else:
                log.warning(f"Wrote nothing in {figures}, as this report has no plots")
        if html:
            write_lines(RENDERERS.get("html")().pieces(report), html)
        if html != "-":
            format = "json" if as_json else format or "text"
            write_lines([report.render("full" if full and format == "text" else format)])

    return stack(
        click.option("--full", is_flag=True, callback=_listen, help="Print every table, whole."),
        flag("--json", "as_json", help="Print JSON."),
        choice("text markdown latex csv json", "--format", default=None, help="How to print it."),
        text("FILE", "--html", type=OUTPUT, help="Also write the report as one HTML page."),
        text("FOLDER", "--figures", help="Also write its plots there, as PDF."),
    )(shown)


def _listen(ctx: click.Context, parameter: click.Parameter, value: bool) -> bool:
    """Keep the caveats from now on, as other options read files before the command is called."""
    from syntalex.reports.caveats import logged_caveats

    ctx.meta[__name__] = ctx.with_resource(logged_caveats())
    return value


def _inputs() -> dict[str, str]:
    """What the running command reads, as the user named it."""
    ctx, inputs = click.get_current_context(), {}
    for parameter in ctx.command.params:
        name = parameter.name or ""
        value = ctx.params.get(name)
        given = [str(v) for v in (value if isinstance(value, tuple) else [value]) if v]
        if not isinstance(parameter, click.Argument):
            # A system is named in the tables, and is seldom a file.
            is_data = parameter.type is INPUT and name != "system"
            given = given if is_data else []
        if len(given) > _MOST_NAMES + 1:
            given[_MOST_NAMES:] = [f"and {len(given) - _MOST_NAMES:,} more"]
        if given:
            inputs[_ROLES.get(name, name.replace("_", " ").capitalize())] = ", ".join(given)
    return inputs
