from typing import Any

import click

import syntalex
from syntalex.cli import options
from syntalex.cli.reporting import shows_report


@options.command
@options.labelled
@options.tests
@options.number("--folds", bounds=(2, 10**6), help="Cross-validate; 5 by default.")
@options.text("SHARE", "--split", type=float, help="Test on this share, such as 0.2.")
@options.text("COLUMN", "--group", help="Keep rows with one value together, not documents.")
@options.number("--repeats", bounds=(1, 1000), default=1, help="Run with N seeds.")
@options.number("--labels", bounds=(0, 10**9), help="Train on N examples a word.")
@options.unlabelled
@options.systems
@options.flag("--ablate", help="Also retrain without each feature set.")
@options.flag("--learning-curve", help="Also show whether more labels would help.")
@options.flag("--tag", help="Also score `tag` on the raw test texts.")
@options.text("FOLDER", "--save-answers", help="Write each system's answers, for compare.")
@options.sense_map
@options.grain
@shows_report
@options.training
def command(
    data: options.Labelled, systems: list[Any], read_test: Any, sensemap: str, **settings: Any
) -> "syntalex.Report":
    """Train and test, beside the majority baseline.

    DATA is a file, a folder, or a name such as nltk:line. Several --system are summed, and each is
    reported too. Several --preset or --config stand side by side.
    """
    given, encoding = click.get_current_context().params, data.reading["encoding"]
    corpus, test = data.read(), read_test(data.reading)
    settings["sense_map"] = syntalex.read_sense_map(sensemap, encoding) if sensemap else None
    settings |= data.besides(settings["unlabelled"])
    return syntalex.evaluate(corpus, systems, summed=bool(given["system"]), test=test, **settings)
