from typing import Any

import syntalex
from syntalex.cli import options
from syntalex.cli.output import write_lines


@options.command
@options.model
@options.inputs("TEXTFILE...", "files")
@options.output
@options.min_confidence
@options.senses
@options.encoding
@options.loading
def command(
    model_file: str, files: Any, output: str, senses: str, encoding: str, **loading: Any
) -> None:
    """Find the model's words in running text, and label them.

    Prints a line of JSON for each target. A TEXTFILE of - is standard input.
    """
    from syntalex.formats.answers.records import answer_record, json_line
    from syntalex.formats.source import ReadOptions, Source

    sources = [Source.of(name, ReadOptions(encoding), read_once=True) for name in files]
    threshold = loading.pop("min_confidence")
    model = syntalex.load(model_file, **loading)
    if senses:
        model = model.with_senses(syntalex.read_senses(senses, encoding))
    tagger = syntalex.Tagger(model, threshold)
    records = (
        answer_record({"file": source.name, "start": t.start, "end": t.end, "text": t.text}, t)
        for source in sources
        for t in tagger.tag(source.chunks(keep_line_ends=True))
    )
    write_lines(map(json_line, records), output)
