import click

import syntalex
from syntalex.cli.options import Options, encoding_option, loading_options, senses_option
from syntalex.cli.output import check_destination, output_option, write_lines


@click.command()
@click.argument("model_file", metavar="MODEL")
@click.argument("files", metavar="TEXTFILE...", nargs=-1, required=True)
@output_option
@senses_option
@encoding_option
@loading_options
def command(
    model_file: str,
    files: tuple[str, ...],
    output: str | None,
    senses: str | None,
    encoding: str | None,
    loading: Options,
) -> None:
    """Find the model's words in running text, and label them.

    Prints a line of JSON for each target. A TEXTFILE of - is standard input.
    """
    from syntalex.formats.predictions import answer_record, json_line
    from syntalex.formats.source import ReadOptions, Source

    check_destination(output, [model_file, *files, senses])
    sources = [Source.of(name, ReadOptions(encoding), read_once=True) for name in files]
    model = syntalex.load(model_file, **loading)
    if senses:
        model = model.with_senses(syntalex.read_senses(senses, encoding))
    tagger = syntalex.Tagger(model)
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
