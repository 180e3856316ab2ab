"""Writing tables and corpora. A format names whatever it cannot hold."""

import csv
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from html import escape
from itertools import chain, groupby
from pathlib import Path
from typing import Any

from syntalex.core.corpus import Instance
from syntalex.core.errors import ConfigError, DataError, counted, log
from syntalex.core.escaping import as_cell
from syntalex.core.files import PathLike, atomic_write, text_file
from syntalex.formats.answers.records import json_line
from syntalex.formats.corpora.senseval import answer_senses
from syntalex.formats.reading import as_instances
from syntalex.formats.running_text import is_all_words
from syntalex.formats.senseval_context import parse_context
from syntalex.formats.tables.json_lines import full_records, own_cells, table_record
from syntalex.formats.tables.workbooks import write_workbook
from syntalex.formats.tools.base import Marked, marked_documents
from syntalex.formats.tools.docbin import write_docbin
from syntalex.formats.tools.label_studio import label_studio_lines
from syntalex.formats.tools.prodigy import prodigy_lines
from syntalex.words.alignment import as_field, key_word

TABLE_FORMATS = ("csv", "tsv", "xlsx")
TOOL_FORMATS = ("prodigy", "label-studio", "docbin")
CORPUS_FORMATS = ("jsonl", *TABLE_FORMATS, "senseval", "key", *TOOL_FORMATS)
_BY_SUFFIX = {"spacy": "docbin", "xml": "senseval", "ndjson": "jsonl", "json": "jsonl"}
# What a workbook holds as it is.
_KEPT = (str, float, date)
_NOT_WRITTEN = (".xls", ".xlsm", ".xlsx.gz", ".ods")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

#: How many instances lost each thing.
Losses = Counter[str]
#: Opens an output as a text stream.
Opener = Callable[[Any], Any]

_LAYERS: dict[str, Callable[[Instance], object]] = {
    "tokens and tags": lambda i: i.document.tokens,
    "sentence and paragraph bounds": lambda i: i.document.sentences or i.document.paragraphs,
    "the document around the context": lambda i: i.context,
    "the target's lemma and part of speech": lambda i: i.lemma or i.pos,
}


def format_of(path: PathLike | None) -> str:
    """The format that a file's name asks for."""
    if (name := str(path or "").lower()).endswith(_NOT_WRITTEN):
        raise ConfigError(f"cannot write {path}: a workbook's name must end in .xlsx")
    if (suffix := Path(name.removesuffix(".gz")).suffix[1:]) == "parquet":
        raise ConfigError(f"cannot write {path}: Parquet is only read; write .jsonl or .csv")
    return _BY_SUFFIX.get(suffix, suffix)


def write_table(
    rows: Iterable[Sequence[Any]], path: PathLike | None, format: str, opener: Opener = text_file
) -> None:
    """Write a header and its rows. Text that a spreadsheet would run as a formula stays text."""
    if format == "xlsx":
        if path in (None, "-"):
            raise ConfigError("a workbook needs a file; name one with -o")
        with atomic_write(str(path), "wb") as file:
            write_workbook(
                ([c if isinstance(c, _KEPT) else _scalar(c) for c in r] for r in rows), file
            )
        return
    with opener(path) as stream:
        writer = csv.writer(stream, delimiter="\t" if format == "tsv" else ",")
        for row in rows:
            cells = (cell if isinstance(cell, str) else _scalar(cell) for cell in row)
            safe = [as_cell(cell) if isinstance(cell, str) else cell for cell in cells]
            # Read back, such a cell could not be told from two rows with stray quotes.
            if format == "tsv" and any(
                isinstance(c, str) and "\t" in c and "\n" in c for c in safe
            ):
                raise ConfigError("TSV cannot hold a text with both tabs and line ends; write CSV")
            writer.writerow(safe)


def write_marked(
    documents: Iterable[Marked], path: PathLike | None, format: str, opener: Opener = text_file
) -> None:
    """Write documents for a labelling tool, with their senses as its pre-annotations."""
    if format == "docbin":
        if path in (None, "-") or str(path).lower().endswith(".gz"):
            raise ConfigError("a DocBin needs a file of its own, such as -o out.spacy")
        with atomic_write(str(path), "wb") as file:
            return write_docbin(documents, file)
    with opener(path) as stream:
        for line in (prodigy_lines if format == "prodigy" else label_studio_lines)(documents):
            stream.write(line)


def _scalar(cell: Any) -> Any:
    if isinstance(cell, list | tuple | dict):
        return json.dumps(cell, ensure_ascii=False, default=str)
    return cell if cell is None or type(cell) in (int, float, bool) else str(cell)


def record_rows(records: Iterable[Mapping[str, Any]], losses: Losses) -> Iterator[list[Any]]:
    """Records as a header, which is the first one's keys, and rows."""
    records = iter(records)
    if (first := next(records, None)) is None:
        return
    yield (names := list(first))
    for record in chain([first], records):
        if record.keys() != first.keys():
            losses.update(f"the column {n!r}" for n in record if n not in first)
        yield [record.get(name) for name in names]


def note_losses(losses: Losses, format: str) -> None:
    if losses:
        listed = "; ".join(f"{what} ({counted(n, 'instance')})" for what, n in losses.items())
        log.warning(f"The {format} output does not hold: {listed}. JSON Lines holds it all.")


def write(
    instances: Iterable[Any],
    path: PathLike | None,
    format: str | None = None,
    *,
    opener: Opener = text_file,
) -> None:
    """Write a corpus. Only JSON Lines holds everything; the others name what they leave out.

    Args:
        instances: What to write: instances, or a frame or a list as `read` takes it.
        path: The file.
        format: ``jsonl``, ``csv``, ``tsv``, ``xlsx``, ``senseval``, ``key``, ``prodigy``,
            ``label-studio`` or ``docbin``; by default, what the file's name says.
        opener: Opens `path` as a text stream.
    """
    instances, format, losses = as_instances(instances), format or format_of(path), Losses()
    if format not in CORPUS_FORMATS:
        raise ConfigError(
            f"the name {path} shows no format that we write; choose one with --format: "
            f"{', '.join(CORPUS_FORMATS)}"
        )
    if format in TABLE_FORMATS:
        write_table(record_rows(_flat(instances, losses), losses), path, format, opener)
    elif format in TOOL_FORMATS:
        write_marked(marked_documents(_for_tool(instances, format, losses)), path, format, opener)
    else:
        lines = {"jsonl": _json_lines, "senseval": _senseval, "key": _key}[format]
        with opener(path) as stream:
            for line in lines(instances, losses):
                stream.write(line)
    note_losses(losses, format)


def _json_lines(instances: Iterable[Instance], losses: Losses) -> Iterator[str]:
    return map(json_line, full_records(instances))


def _lose_layers(instance: Instance, losses: Losses) -> None:
    for what, has in _LAYERS.items():
        if has(instance):
            losses[what] += 1


def _flat(instances: Iterable[Instance], losses: Losses) -> Iterator[dict[str, Any]]:
    for instance in instances:
        _lose_layers(instance, losses)
        record = table_record(instance)
        if instance.satellites:
            losses["satellites"] += 1
        if len(instance.senses) > 1:
            losses["senses after the first"] += 1
            record["sense"] = instance.senses[0]
        yield record


def _for_tool(instances: Iterable[Instance], format: str, losses: Losses) -> Iterator[Instance]:
    for instance in instances:
        _lose_layers(replace(instance, context=None), losses)
        losses.update(f"the column {name!r}" for name in own_cells(instance))
        losses.update(["satellites"] * bool(instance.satellites))
        if format != "label-studio" and len(instance.senses) > 1:
            losses["senses after the first"] += 1
        if format == "label-studio" and instance.word.casefold() != instance.target.casefold():
            losses["the word's name"] += 1
        yield instance


def _key(instances: Iterable[Instance], losses: Losses) -> Iterator[str]:
    for instance in instances:
        losses["the text" if instance.senses else "instances with no sense"] += 1
        names = [key_word(instance.word, instance.id), instance.id, *instance.senses]
        names = names[is_all_words(instance) :]
        if instance.senses:
            if list(map(as_field, names)) != names:
                losses["spaces in names, which become _"] += 1
            yield " ".join(map(as_field, names)) + "\n"


def _senseval(instances: Iterable[Instance], losses: Losses) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="utf-8"?>\n'
    instances = iter(instances)
    first = next(instances, None)
    language = first.document.language if first else None
    yield f'<corpus lang="{_escaped(language)}">\n' if language else "<corpus>\n"
    for word, lexelt in groupby(chain([first] if first else [], instances), lambda i: i.word):
        yield f'<lexelt item="{_escaped(word)}">\n'
        for instance in lexelt:
            if instance.document.language != language:
                losses["a second language"] += 1
            yield _senseval_instance(instance, losses)
        yield "</lexelt>\n"
    yield "</corpus>\n"


def _senseval_instance(instance: Instance, losses: Losses) -> str:
    _lose_layers(instance, losses)
    losses.update(f"the column {name!r}" for name in own_cells(instance))
    if instance.document.id:
        losses["the document's id"] += 1
    if any(answer_senses(sense) != [sense] for sense in instance.senses):
        losses["senses such as 2/4 and ?, which read differently"] += 1
    text, (position, last) = instance.document.text, instance.context_span
    marks = [((instance.start, instance.end), "head"), *((s, "sat") for s in instance.satellites)]
    context = ""
    for (start, end), tag in sorted(marks):
        if tag == "head" or (position <= start and end <= last and _apart(instance, start, end)):
            inside = _escaped(text[start:end], False)
            context += f"{_escaped(text[position:start], False)}<{tag}>{inside}</{tag}>"
            position = end
        else:
            losses["satellites"] += 1
    context += _escaped(text[position:last], False)
    try:
        if parse_context(context, None, False).document.text != text[slice(*instance.context_span)]:
            losses["exact spacing and control characters"] += 1
    except DataError as error:
        raise DataError(f"instance {instance.id!r:.60} cannot be written as XML: {error}") from None
    id_ = _escaped(instance.id)
    answers = (f'<answer instance="{id_}" senseid="{_escaped(s)}"/>\n' for s in instance.senses)
    return (
        f'<instance id="{id_}">\n{"".join(answers)}<context>\n{context}\n</context>\n</instance>\n'
    )


def _apart(instance: Instance, start: int, end: int) -> bool:
    return end <= instance.start or start >= instance.end


def _escaped(text: str, quotes: bool = True) -> str:
    return escape(_NOT_IN_XML.sub(" ", text), quotes)
