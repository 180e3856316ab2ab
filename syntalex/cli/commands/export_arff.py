from pathlib import Path
from typing import Any

import syntalex
from syntalex.cli import options
from syntalex.cli.paths import read_files
from syntalex.core.errors import counted, log
from syntalex.core.files import check_output


@options.command
@options.labelled
@options.text("FOLDER", "-o", "--output", required=True, help="Where the files go.")
@options.text("SET+SET", "--features", required=True, help="Such as unigram+pos3.")
@options.tests
@options.training
def command(data: options.Labelled, output: str, read_test: Any, **settings: Any) -> None:
    """Write each word's features as ARFF files for Weka.

    The files are WORD.train.arff and, with --test, WORD.test.arff.
    """
    for path in Path(output).glob("*.t*.arff"):
        check_output(path, read_files())
    files = syntalex.export_arff(
        data.read(), folder=output, test=read_test(data.reading), **settings
    )
    count = counted(sum(map(len, files.values())), "file")
    log.info(f"Wrote {count} for {counted(len(files), 'word')} in {output}")
