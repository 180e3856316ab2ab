"""Writing a collection's tags."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from syntalex.core.files import PathLike
from syntalex.formats.answers.records import answer_record, json_line
from syntalex.formats.collection import Text
from syntalex.formats.tools.base import Mark, Marked
from syntalex.formats.writing import TABLE_FORMATS, TOOL_FORMATS, Opener, write_marked, write_table
from syntalex.models.model import Model
from syntalex.tagging.tags import Tag
from syntalex.tagging.workers import Render

#: Gives each text of a collection with what a function makes of its tags.
Tagged = Callable[[Render], Iterable[tuple[Text, Any]]]


def tag_record(tag: Tag, **place: Any) -> dict[str, Any]:
    return answer_record({**place, "start": tag.start, "end": tag.end, "text": tag.text}, tag)


def write_tags(
    tagged: Tagged, model: Model, path: PathLike | None, format: str, opener: Opener
) -> None:
    if format in TOOL_FORMATS:
        documents = (Marked(t.id, t.text, marks) for t, marks in _whole(tagged(_marks)))
        write_marked(documents, path, format, opener)
    elif format in TABLE_FORMATS:
        write_table(_rows(tagged(_records), model), path, format, opener)
    else:
        lines = (lines for _, lines in tagged(_lines))
        if format == "documents":
            whole = _whole(tagged(_own_records))
            lines = (json_line({"file": t.file, "id": t.id, "tags": tags}) for t, tags in whole)
        with opener(path) as stream:
            for line in lines:
                stream.write(line)


def _records(text: Text, tags: list[Tag]) -> list[dict[str, Any]]:
    return [tag_record(tag, file=text.file, id=text.id) for tag in tags]


def _own_records(text: Text, tags: list[Tag]) -> list[dict[str, Any]]:
    return list(map(tag_record, tags))


def _lines(text: Text, tags: list[Tag]) -> str:
    return "".join(map(json_line, _records(text, tags)))


def _marks(text: Text, tags: list[Tag]) -> list[Mark]:
    return [Mark(t.start, t.end, [t.sense], t.text, t.word, t.confidence) for t in tags]


def _rows(tagged: Iterable[tuple[Text, Any]], model: Model) -> Iterator[list[Any]]:
    about = dict.fromkeys(model.detail_names, "")
    yield (names := list(tag_record(Tag(0, 0, "", "", "", {}, "", about), file="", id="")))
    for _, records in tagged:
        yield from ([record.get(name) for name in names] for record in records)


def _whole(tagged: Iterable[tuple[Text, list[Any]]]) -> Iterator[tuple[Text, list[Any]]]:
    """Join the parts of long documents."""
    pieces, found = list[str](), list[Any]()
    for text, own in tagged:
        pieces.append(text.text)
        found += own
        if text.is_last:
            yield text._replace(text="".join(pieces), offset=0), found
            pieces, found = [], []
