import syntalex
from syntalex.cli import options
from syntalex.cli.output import output_stream

_FORMATS = "jsonl csv tsv xlsx senseval key prodigy label-studio docbin"
_FORMAT = "By default, what the output's name says, or JSON Lines on standard output."


@options.command
@options.labelled
@options.output
@options.choice(_FORMATS, "--format", default=None, help=_FORMAT)
def command(data: options.Labelled, output: str | None, format: str | None) -> None:
    """Write data in another format.

    JSON Lines holds everything. The other formats name what they leave out.
    """
    format = format or ("jsonl" if output in (None, "-") else None)
    instances = syntalex.stream(*data.data, key=data.key, part=data.part, **data.reading)
    syntalex.write(instances, output, format, opener=output_stream)
