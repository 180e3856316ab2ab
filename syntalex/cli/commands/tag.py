from functools import partial
from pathlib import Path
from typing import Any

import syntalex
from syntalex.cli import options
from syntalex.cli.output import output_stream

_FORMATS = "jsonl documents csv tsv xlsx prodigy label-studio docbin"
_FORMAT = "By default, what the output's name says, or else a line of JSON for each target."


@options.command
@options.model
@options.inputs("INPUT...", "inputs")
@options.output
@options.choice(_FORMATS, "--format", default=None, help=_FORMAT)
@options.lines
@options.columns
@options.min_confidence
@options.senses
@options.encoding
@options.loading
def command(model_file: str, inputs: Any, output: str, senses: str, **given: Any) -> None:
    """Find the model's words in documents, and label them.

    INPUT is a text file, a table with a column of text, a folder, a pattern, or - for standard
    input. With --lines, that is answered line by line as it comes.
    """
    from syntalex.formats.writing import format_of
    from syntalex.tagging.output import write_tags

    format_, threshold = given.pop("format"), given.pop("min_confidence")
    format_ = format_ or (format_of(output) if format_of(output) in _FORMATS.split() else "jsonl")
    lines, reading = given.pop("lines"), {name: given.pop(name) for name in ("columns", "encoding")}
    texts = syntalex.read_collection(*inputs, lines=lines, **reading)
    model = syntalex.load(model_file, **given)
    if senses:
        model = model.with_senses(syntalex.read_senses(senses, **reading))
    eager = lines and any(name == "-" or Path(name).is_fifo() for name in inputs)
    tagged = partial(syntalex.Tagger(model, threshold).tag_collection, texts, eager=eager)
    write_tags(tagged, model, output, format_, partial(output_stream, line_by_line=eager))
