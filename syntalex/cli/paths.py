"""The files that a command reads and writes, which are checked before its work."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

from syntalex.core.files import PathLike, check_output

#: The types of options that name files. Every argument is an input too.
INPUT, OUTPUT = click.Path(readable=False), click.Path(readable=False)


# The options that people may give several names, and what would become of the second.
_LISTS = {
    **dict.fromkeys(("--test", "--test-key"), "trained on"),
    "--unlabelled": "read as labelled data",
    "--exclude": "searched",
    "--data": "read as answers",
}


class Command(click.Command):
    """Refuses an output that cannot be written, or that is also read."""

    def invoke(self, ctx: click.Context) -> Any:
        protect()
        return super().invoke(ctx)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Refuse ``--test a.xml b.xml``, where click would take `b.xml` as an argument."""
        given, rest = list(args), super().parse_args(ctx, args)
        lists = [ctx.params[p.name or ""] for p in self.params if p.nargs == -1]
        for place, argument in enumerate(given):
            option, equals, _ = argument.partition("=")
            after = given[place + (1 if equals else 2) :][:1]
            # A command's only argument is no mistake, unless that would train on test data.
            is_open = option.startswith("--test") or any(len(names) > 1 for names in lists)
            if option in _LISTS and is_open and any(after[0] in names for names in lists if after):
                raise click.UsageError(
                    f"{option} takes one name, so {after[0]} would be {_LISTS[option]}. Put the "
                    f"other arguments before it, and give each file its own {option}."
                )
        return rest


def is_model_file(name: str) -> bool:
    """Whether an argument that may also be data names a model."""
    import zipfile

    path = Path(name)
    if path.suffix.lower() == ".slx":
        return True
    is_other = path.suffix.lower() in (".xlsx", ".xlsm", ".ods", ".zip")
    return path.is_file() and not is_other and zipfile.is_zipfile(path)


def protect(*more: str) -> None:
    """Refuse the running command's outputs if they would replace an input, or one of `more`."""
    for output in _names(lambda parameter: parameter.type is OUTPUT):
        if output != "-":
            check_output(output, read_files(*more, folder=Path(output).resolve().parent))


def read_files(*more: str, folder: Path | None = None) -> Iterator[PathLike]:
    """All that the running command may read."""
    from syntalex.formats.reading import input_files

    for name in (*_names(lambda p: p.type is INPUT or isinstance(p, click.Argument)), *more):
        yield from input_files(name, folder)


def _names(is_wanted: Callable[[click.Parameter], bool]) -> list[str]:
    ctx = click.get_current_context()
    values = (ctx.params.get(p.name or "") for p in ctx.command.params if is_wanted(p))
    return [name for v in values for name in (v if isinstance(v, tuple) else [v]) if name]
