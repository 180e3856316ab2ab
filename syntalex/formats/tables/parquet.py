"""Parquet files, through PyArrow."""

from collections.abc import Iterator
from typing import Any

from syntalex.core.errors import ResourceError
from syntalex.formats.base import FORMATS
from syntalex.formats.rows import Columns, Row
from syntalex.formats.source import Source
from syntalex.formats.table_format import TableFormat

_ROWS_AT_ONCE = 1024


@FORMATS.register("parquet")
class Parquet(TableFormat):
    order = 8

    def recognises(self, source: Source) -> bool:
        return source.path.suffix.lower() == ".parquet" or source.opening.startswith("PAR1\x15")

    def rows(self, source: Source) -> Iterator[Row]:
        try:
            import pyarrow
            from pyarrow.parquet import ParquetFile
        except ImportError:
            raise ResourceError(
                'Parquet needs its extra: run `pip install ".[parquet]"` in the syntalex checkout'
            ) from None
        if source.is_pipe or source.name.lower().endswith(".gz"):
            raise source.error("Parquet must be a plain file, not a pipe or gzipped")
        try:
            with source.open_bytes() as stream:
                file, number = ParquetFile(stream), 0
                columns = Columns(file.schema_arrow.names, f"{source.name}, row", source.options)
                for batch in file.iter_batches(_ROWS_AT_ONCE):
                    for cells in zip(*(column.to_pylist() for column in batch), strict=True):
                        yield Row(columns, list(map(_value, cells)), number := number + 1)
        except (pyarrow.ArrowException, OSError) as error:
            raise source.error(
                f"this is no Parquet file, or a damaged one ({error!s:.120})"
            ) from None


def _value(cell: Any) -> Any:
    """pandas writes a missing number as NaN, and some tools write text as bytes."""
    return (
        cell.decode(errors="replace") if isinstance(cell, bytes) else cell if cell == cell else None
    )
