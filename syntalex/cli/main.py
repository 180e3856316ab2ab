"""The entry point: finds the commands, and turns errors into messages."""

import gc
import importlib
import logging
import os
import pkgutil
import signal
import sys
from pathlib import Path
from typing import NoReturn

import click

from syntalex import __version__
from syntalex.core.errors import SyntalexError, described, log
from syntalex.core.escaping import printable
from syntalex.core.parallel import collect_seldom
from syntalex.core.progress import show_progress


class _Commands(click.Group):
    """Each file in `commands/` is a command, with the file's name, called `command`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules([str(Path(__file__).parent / "commands")])
        return sorted(module.name.replace("_", "-") for module in modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"syntalex.cli.commands.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        command.name = cmd_name
        return command


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="syntalex")
def syntalex() -> None:
    """Train, evaluate and explain word sense disambiguation models.

    \b
      syntalex train train.xml -o model.slx
      syntalex predict model.slx test.xml -o answers
      syntalex score answers key
    """


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo(printable(record.getMessage()), err=True)


def main() -> NoReturn:
    log.addHandler(_Notes())
    log.setLevel(logging.INFO)
    log.propagate = False
    collect_seldom()
    # Leave by the usual way, which removes partial files and stops workers.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with show_progress():
            # Patterns are ours to expand, since that keeps training and test files apart.
            status = syntalex.main(
                prog_name="syntalex", standalone_mode=False, windows_expand_args=False
            )
        sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except (click.Abort, KeyboardInterrupt):
        _fail("interrupted", 130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (SyntalexError, OSError) as error:
        _fail(described(error))
    except MemoryError:
        _fail("out of memory; try fewer --jobs, or fewer --words at a time")
    # The collector's last passes, over all that was imported, would only delay the exit.
    gc.freeze()
    sys.exit(status)


def _fail(message: str, status: int = 2) -> NoReturn:
    click.echo(f"Error: {printable(message)}", err=True)
    sys.exit(status)
