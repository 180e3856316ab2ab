"""Arrays by word."""

from collections.abc import Iterator, Mapping

from syntalex.features.encoding import Record


class PerWord(Mapping[str, Record]):
    """Each word's record. A model file keeps its arrays end to end, and opens them on demand."""

    def __init__(self, records: Mapping[str, Record]) -> None:
        self._records = records

    def __getitem__(self, word: str) -> Record:
        return self._records[word]

    def __iter__(self) -> Iterator[str]:
        return iter(self._records)

    def __len__(self) -> int:
        return len(self._records)
