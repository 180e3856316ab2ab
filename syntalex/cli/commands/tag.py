import click

import syntalex
from syntalex.cli.options import Options, encoding_option, loading_options
from syntalex.cli.output import write_lines
from syntalex.core.files import check_output


@click.command()
@click.argument("model_file", metavar="MODEL")
@click.argument("files", metavar="TEXTFILE...", nargs=-1, required=True)
@click.option("-o", "--output", metavar="FILE", help="Where to write; standard output by default.")
@encoding_option
@loading_options
def command(
    model_file: str,
    files: tuple[str, ...],
    output: str | None,
    encoding: str | None,
    loading: Options,
) -> None:
    """Find the model's words in running text, and label them.

    Prints a line of JSON for each target. A TEXTFILE of - is standard input.
    """
    from syntalex.formats.predictions import answer_record, json_line
    from syntalex.formats.source import ReadOptions, Source

    if output:
        check_output(output, [model_file, *files])
    sources = [Source.of(name, ReadOptions(encoding), read_once=True) for name in files]
    tagger = syntalex.Tagger(syntalex.load(model_file, **loading))
    records = (
        answer_record(
            {"file": source.name, "start": t.start, "end": t.end, "text": t.text, "word": t.word},
            t.sense,
            t.probabilities,
            t.source,
            t.details,
        )
        for source in sources
        for t in tagger.tag(source.chunks(keep_line_ends=True))
    )
    write_lines(map(json_line, records), output)
