import click

import syntalex
from syntalex.cli.options import (
    CommandWithTest,
    Options,
    key_option,
    reading_options,
    training_options,
)
from syntalex.core.errors import counted, log


@click.command(cls=CommandWithTest)
@click.argument("data", nargs=-1, required=True)
@click.option("-o", "--output", required=True, metavar="FOLDER", help="Where the files go.")
@click.option("--features", required=True, metavar="SET+SET", help="Such as unigram+pos3.")
@key_option
@click.option("--test", "tests", multiple=True, metavar="DATA", help="Data for the test files.")
@click.option("--test-key", metavar="KEY", help="The senses of the test data.")
@reading_options
@training_options
def command(
    data: tuple[str, ...],
    output: str,
    features: str,
    key: str | None,
    tests: tuple[str, ...],
    test_key: str | None,
    reading: Options,
    training: Options,
) -> None:
    """Write each word's features as ARFF files for Weka.

    The files are WORD.train.arff and, with --test, WORD.test.arff.
    """
    if test_key and not tests:
        raise click.UsageError("--test-key needs --test; the key of DATA is given with --key")
    corpus = syntalex.read(*data, key=key, **reading)
    test = syntalex.read(*tests, key=test_key, part="test", **reading) if tests else None
    files = syntalex.export_arff(corpus, features, output, test, **training)
    count = counted(sum(map(len, files.values())), "file")
    log.info(f"Wrote {count} for {counted(len(files), 'word')} in {output}")
