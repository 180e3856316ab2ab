from typing import Any

import click

import syntalex
from syntalex.cli.options import (
    CommandWithTest,
    Options,
    grain_option,
    key_option,
    reading_options,
    system_options,
    training_options,
)
from syntalex.cli.report import ReportOutput, report_options, sense_map_option
from syntalex.core.errors import counted, examples, log


@click.command(cls=CommandWithTest)
@click.argument("data", nargs=-1, required=True)
@key_option
@click.option("--test", "tests", multiple=True, metavar="DATA", help="Data to test on.")
@click.option("--test-key", metavar="KEY", help="The senses of the test data.")
@click.option("--folds", type=click.IntRange(2), metavar="N", help="Cross-validate; 5 by default.")
@click.option("--split", type=float, metavar="SHARE", help="Test on this share, such as 0.2.")
@click.option(
    "--repeats", type=click.IntRange(1, 1000), default=1, metavar="N", help="Run with N seeds."
)
@system_options
@click.option("--ablate", is_flag=True, help="Also retrain without each feature set.")
@click.option("--learning-curve", is_flag=True, help="Also show whether more labels would help.")
@click.option("--save-answers", metavar="FOLDER", help="Write each system's answers, for compare.")
@sense_map_option
@grain_option
@report_options
@reading_options
@training_options
def command(
    data: tuple[str, ...],
    key: str | None,
    tests: tuple[str, ...],
    test_key: str | None,
    systems: dict[str, Any],
    sensemap: str | None,
    report_output: ReportOutput,
    reading: Options,
    training: Options,
    **choices: Any,
) -> None:
    """Train and test, beside the majority baseline.

    DATA is a file, a folder, or a name such as nltk:line. Several --system are summed, and each is
    reported too. Several --preset or --config stand side by side.
    """
    if test_key and not tests:
        raise click.UsageError("--test-key needs --test; the key of DATA is given with --key")
    report_output.check([*data, key, *tests, test_key, sensemap, *systems])
    report = syntalex.evaluate(
        syntalex.read(*data, key=key, part="train", **reading),
        systems,
        summed=bool(click.get_current_context().params["system_texts"]),
        test=_read_test(tests, test_key, reading) if tests else None,
        sense_map=syntalex.read_sense_map(sensemap, reading["encoding"]) if sensemap else None,
        **choices,
        **training,
    )
    report_output.show(report)


def _read_test(tests: tuple[str, ...], key: str | None, reading: Options) -> Any:
    from syntalex.core.key import align

    test = syntalex.read(*tests, key=key, part="test", **reading)
    if key and not reading["words"]:
        # Reading tells of the instances that a word lacks, but not of whole words that are absent.
        gold = syntalex.read_key(key, **{k: v for k, v in reading.items() if k != "words"})
        found = align(gold, syntalex.Key.of(test))
        present = {word for word, row in zip(gold.words, found, strict=True) if row >= 0}
        if absent := [word for word in gold.words if word not in present]:
            log.warning(
                f"Did not score {counted(len(absent), 'instance')} of {key}, of words that the "
                f"test data lacks: {examples(dict.fromkeys(absent))}"
            )
    return test
