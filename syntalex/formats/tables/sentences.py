"""Text files with one sentence on each line, and its target marked."""

from collections.abc import Iterator

from syntalex.formats.base import FORMATS
from syntalex.formats.marked import MARK
from syntalex.formats.rows import OPENING_ROWS, Columns, Row
from syntalex.formats.source import ReadOptions, Source
from syntalex.formats.table_format import TableFormat


@FORMATS.register("sentences")
class Sentences(TableFormat):
    order = 90

    def recognises(self, source: Source) -> bool:
        lines = [line for line in source.opening.splitlines() if line.strip()][:OPENING_ROWS]
        return 2 * sum(bool(MARK.search(line)) for line in lines) > len(lines)

    def is_corpus(self, source: Source) -> bool:
        return source.path.suffix.lower() == ".txt"

    def rows(self, source: Source) -> Iterator[Row]:
        columns = Columns(["text"], f"{source.name}, line", ReadOptions(), "csv")
        return (Row(columns, [line.strip()], number) for number, line in source.filled_lines())
