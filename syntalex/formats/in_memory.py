"""pandas frames and plain lists, as tables."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from syntalex.core.corpus import Instance
from syntalex.core.errors import DataError
from syntalex.formats.rows import Columns, Row, from_records
from syntalex.formats.source import ReadOptions
from syntalex.formats.table_format import table_instances


def is_table(data: object) -> bool:
    """Whether it is a data frame or a mapping of columns, which would iterate over their names."""
    return isinstance(data, Mapping) or hasattr(data, "itertuples")


def memory_instances(data: Any, options: ReadOptions) -> Iterator[Instance]:
    """Read a table, or a list of instances, sentences, ``(text, sense)`` pairs or mappings."""
    if not isinstance(data, Iterable) or isinstance(data, bytes):
        raise DataError(f"expected a file's name, a data frame or a list, not {data!r:.60}")
    if not is_table(data):
        first = list(islice(items := iter(data), 1))
        data = chain(first, items)
        if first and isinstance(first[0], Instance):
            return map(_instance, data)
    return table_instances(memory_rows(data, options), options)


def memory_rows(data: Any, options: ReadOptions) -> Iterator[Row]:
    if is_table(data):
        return _table_rows(data, options)
    return from_records(((n, _record(item, n)) for n, item in enumerate(data, 1)), "item", options)


def _instance(item: object) -> Instance:
    if not isinstance(item, Instance):
        raise DataError(f"the list mixes instances with other things, such as {item!r:.60}")
    return item


def _table_rows(table: Any, options: ReadOptions) -> Iterator[Row]:
    if isinstance(table, Mapping):
        lengths = {len(c) if hasattr(c, "__len__") else -1 for c in table.values()}
        if len(lengths) > 1 or -1 in lengths or any(isinstance(c, str) for c in table.values()):
            raise DataError("a mapping must hold a list for each column, all of one length")
        rows = zip(*table.values(), strict=True)
    else:
        # A named index, such as "id", is a column that was set aside.
        if levels := [name for name in table.index.names if name and name not in table]:
            table = table.reset_index(levels)
        rows = table.astype(object).where(table.notna(), None).itertuples(False, None)
    columns = Columns([str(name) for name in table], "row", options)
    for number, cells in enumerate(rows, 1):
        if any(cell is not None for cell in cells):
            yield Row(columns, list(map(_value, cells)), number)


def _record(item: object, number: int) -> dict[Any, Any]:
    if isinstance(item, str):
        return {"text": item}
    item = _value(item)
    if isinstance(item, tuple) and hasattr(item, "_asdict"):
        item = item._asdict()
    if isinstance(item, Mapping):
        return {name: _value(value) for name, value in item.items()}
    if isinstance(item, list | tuple) and len(item) == 2:
        return {"text": item[0], "sense": _value(item[1])}
    raise DataError(
        f"item {number}: expected a sentence, a (text, sense) pair or a mapping, not {item!r:.60}"
    )


def _value(cell: Any) -> Any:
    """pandas writes a missing value as NaN, and a list read from Parquet as an array."""
    if getattr(cell, "ndim", 0):
        return cell.to_dict() if hasattr(cell, "to_dict") else cell.tolist()
    return None if isinstance(cell, float) and cell != cell else cell
