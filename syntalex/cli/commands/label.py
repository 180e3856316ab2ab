import os
import sys
from pathlib import Path
from typing import Any

import click

from syntalex.cli import options
from syntalex.cli.extras import needing_web_extra
from syntalex.core.errors import log
from syntalex.core.files import check_output


@options.command
@options.inputs("TEXT...", "data")
@options.text(
    "LABELS", "-o", "--output", required=True, help="The .jsonl file to start or go on with."
)
@options.text("MODEL", "--model", help="Where the page saves the model; by default beside LABELS.")
@options.number("--port", bounds=(0, 65535), default=0, help="By default, any that is free.")
@options.flag("--no-browser", help="Only print the page's address.")
@options.guided_preset
@options.lines
@options.reading
@options.spacy_model
@options.jobs
@options.cache
def command(
    data: Any, output: str, model: str, port: int, no_browser: bool, reading: Any, **given: Any
) -> None:
    """Label occurrences on a local page, while a model learns from them.

    TEXT is whatever `tag` reads, or any DATA, whose labels are not read. Name the words with
    --words, or in a glossary with --senses.
    """
    with needing_web_extra():
        from syntalex.web.label.app import serve
    from syntalex.core.parallel import usable_cores
    from syntalex.labelling.session import Session

    labels, model_file = Path(output), Path(model or Path(output).with_suffix(".slx"))
    # The labels may well lie in the folder of texts.
    glossary = click.get_current_context().params["senses"]
    files = [name for name in (*data, glossary) if name and Path(name).is_file()]
    check_output(labels, files)
    check_output(model_file, [*files, *[labels] * labels.exists()])
    if model_file.resolve() == labels.resolve():
        raise click.UsageError("the model needs a file of its own")

    def announce(address: str) -> None:
        log.info(f"Label at {address}\nEach label is saved in {output} at once. Ctrl-C stops.")
        if not no_browser and sys.stderr.isatty() and _has_screen():
            import webbrowser

            webbrowser.open(address)

    # One core stays free for the labeller.
    given["jobs"] = given["jobs"] or max(usable_cores() - 1, 1)
    serve(Session(data, labels, **given, **reading), model_file, port, announce)
    # All is saved, and the reader may be seconds from the end of a batch.
    os._exit(0)


def _has_screen() -> bool:
    """Otherwise a text browser would take over the terminal."""
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())
