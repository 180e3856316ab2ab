from typing import Any

import syntalex
from syntalex.cli import options
from syntalex.cli.reporting import shows_report


@options.command
@options.labelled
@options.number("-n", "--top", help="List N; by default, all in doubt.")
@options.number("--folds", bounds=(2, 1000), default=5, help="5 by default.")
@options.systems
@shows_report
@options.training
def command(data: options.Labelled, systems: list[Any], **settings: Any) -> "syntalex.Report":
    """List the examples most likely mislabelled."""
    return syntalex.audit(
        data.read(), systems or "standard", senses=data.reading["senses"], **settings
    )
