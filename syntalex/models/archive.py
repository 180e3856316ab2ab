"""The model file: a zip archive of JSON and raw arrays. It holds no code and no pickle."""

import io
import math
import mmap
import os
import struct
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from typing import IO, Any

import msgspec
import numpy as np
from xxhash import xxh3_128

from syntalex.core.arrays import Array
from syntalex.core.errors import ModelFileError
from syntalex.core.files import PathLike, atomic_write
from syntalex.features.encoding import Record
from syntalex.systems.base import PerWord

FORMAT_VERSION = 2

# With this name, the first entry's content starts 64 bytes into the file, and so is aligned.
_ARRAYS, _JSON, _CHECKSUM = "parameters.bin", "model.json", "checksum"
_ALIGNMENT = 8
_TYPES = frozenset(
    {"|b1", "|u1", "|i1", "<i2", "<u2", "<i4", "<u4", "<i8", "<u8", "<f2", "<f4", "<f8"}
)
_BYTES_WORTH_MAPPING = 64 * 2**20
_READ_BYTES = 2**22
_ABSENT = -1
#: What damaged or forged content can make Python, zipfile and NumPy raise.
DAMAGE = (
    zipfile.BadZipFile, struct.error, ValueError, LookupError, TypeError, AttributeError,
    ArithmeticError, EOFError, RuntimeError,
)  # fmt: skip


def write_archive(path: PathLike | IO[bytes], description: dict[str, Any], state: Any) -> None:
    """Write a JSON description, and a state of JSON values, arrays and `PerWord` tables."""
    output = atomic_write(path, "wb") if isinstance(path, str | os.PathLike) else nullcontext(path)
    with output as file, zipfile.ZipFile(file, "w") as archive:
        with archive.open(zipfile.ZipInfo(_ARRAYS), "w", force_zip64=True) as entry:
            writer = _Writer(entry)
            content = {"format": FORMAT_VERSION, **description, "state": writer.packed(state)}
        text = msgspec.json.encode(content)
        writer.digest.update(text)
        archive.writestr(zipfile.ZipInfo(_JSON), text)
        archive.writestr(zipfile.ZipInfo(_CHECKSUM), writer.digest.hexdigest())


def read_archive(path: PathLike | IO[bytes]) -> dict[str, Any]:
    """The description, with the state under ``state``. Large arrays are mapped, not read."""
    try:
        file = open(path, "rb") if isinstance(path, str | os.PathLike) else path  # noqa: SIM115
    except OSError as error:
        raise ModelFileError(f"cannot open the model {path}: {error.strerror}") from None
    with file:
        if file.read(2) != b"PK":
            raise ModelFileError(f"{path} is not a syntalex model; `syntalex train` makes one")
        try:
            return _read(file, path)
        except ModelFileError:
            raise
        except (*DAMAGE, OSError) as error:
            raise damaged(path, error) from None


def damaged(path: object, cause: object) -> ModelFileError:
    return ModelFileError(
        f"{path} is damaged, altered or not a syntalex model ({cause!s:.100}); "
        "copy or train it again"
    )


def _read(file: IO[bytes], path: object) -> dict[str, Any]:
    archive, size = zipfile.ZipFile(file), file.seek(0, 2)
    for entry in archive.infolist():
        if entry.file_size > size:
            raise damaged(path, "an entry claims to be larger than the file")
    with archive.open(_JSON) as stream:
        text = stream.read(size)
    content = msgspec.json.decode(text)
    if content["format"] > FORMAT_VERSION:
        raise ModelFileError(
            f"{path} has format version {content['format']}, from a newer syntalex; this one "
            f"reads up to version {FORMAT_VERSION}. Upgrade syntalex."
        )
    entry, digest = archive.getinfo(_ARRAYS), xxh3_128()
    if entry.compress_type != zipfile.ZIP_STORED:
        raise damaged(path, "its arrays are compressed")
    file.seek(entry.header_offset + 26)
    start = file.seek(sum(struct.unpack("<HH", file.read(4))), 1)
    if entry.file_size < _BYTES_WORTH_MAPPING or isinstance(file, io.BytesIO):
        arrays = memoryview(file.read(entry.file_size))
        digest.update(arrays)
    else:
        for done in range(0, entry.file_size, _READ_BYTES):
            digest.update(file.read(min(_READ_BYTES, entry.file_size - done)))
        mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        arrays = memoryview(mapped)[start : start + entry.file_size]
    digest.update(text)
    with archive.open(_CHECKSUM) as stream:
        if stream.read(64) != digest.hexdigest().encode():
            raise damaged(path, "its checksum is wrong")
    return {"edition": 1, **content, "state": _unpacked(content["state"], arrays)}


class _Writer:
    def __init__(self, stream: IO[bytes]) -> None:
        self._stream, self._offset = stream, 0
        self.digest = xxh3_128()

    def packed(self, value: Any) -> Any:
        """The value as JSON, with its arrays written out and replaced by their places."""
        if isinstance(value, PerWord):
            names = sorted({name for record in value.values() for name in record})
            columns = {name: self._column([r.get(name) for r in value.values()]) for name in names}
            return {"$words": list(map(str, value)), "columns": columns}
        if isinstance(value, np.ndarray):
            return self._joined([value], list(value.shape))
        if isinstance(value, dict):
            return {key: self.packed(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.packed(item) for item in value]
        return value.item() if isinstance(value, np.generic) else value

    def _column(self, arrays: list[Array | None]) -> dict[str, Any]:
        present = [array for array in arrays if array is not None]
        shapes = [(*(() if a is None else a.shape), _ABSENT, _ABSENT)[:2] for a in arrays]
        return {
            "values": self._joined(present, [sum(array.size for array in present)]),
            "shapes": self.packed(np.array(shapes, dtype=np.int64)),
        }

    def _joined(self, arrays: list[Array], shape: list[int]) -> dict[str, Any]:
        dtype = np.result_type(*{array.dtype for array in arrays}).newbyteorder("<")
        if dtype.str not in _TYPES:
            raise TypeError(f"a model cannot hold arrays of {dtype}")
        self._write(bytes(-self._offset % _ALIGNMENT))
        place = {"$array": self._offset, "type": dtype.str, "shape": shape}
        for array in arrays:
            self._write(array.astype(dtype, copy=False).tobytes())
        return place

    def _write(self, content: bytes) -> None:
        self._offset += self._stream.write(content)
        self.digest.update(content)


def _unpacked(value: Any, arrays: memoryview) -> Any:
    if isinstance(value, list):
        return [_unpacked(item, arrays) for item in value]
    if not isinstance(value, dict):
        return value
    if "$array" in value:
        if value["type"] not in _TYPES or not all(0 <= n <= len(arrays) for n in value["shape"]):
            raise ValueError("an array's type or size is out of bounds")
        flat = np.frombuffer(arrays, value["type"], math.prod(value["shape"]), value["$array"])
        return flat.reshape(value["shape"])
    if "$words" in value:
        return PerWord(_StoredRecords(value["$words"], _unpacked(value["columns"], arrays)))  # type: ignore[arg-type]
    return {key: _unpacked(item, arrays) for key, item in value.items()}


class _StoredRecords(Mapping[str, Record]):
    """Slices a word's arrays out of the joined ones when the word is first asked for."""

    def __init__(self, words: list[str], columns: dict[str, dict[str, Array]]) -> None:
        self._rows = {word: row for row, word in enumerate(words)}
        self._opened: dict[str, Record] = {}
        self._columns = []
        for name, column in columns.items():
            shapes, values = column["shapes"], column["values"]
            sizes = np.where(shapes[:, 0] == _ABSENT, 0, np.abs(shapes).prod(axis=1))
            if len(shapes) != len(words) or sizes.sum() != len(values):
                raise ValueError("an array's size does not match its words")
            self._columns.append((name, values, shapes, np.append(0, np.cumsum(sizes))))

    def __getitem__(self, word: str) -> Record:
        if word not in self._opened:
            row = self._rows[word]
            self._opened[word] = {
                name: values[bounds[row] : bounds[row + 1]].reshape(shapes[row][shapes[row] >= 0])
                for name, values, shapes, bounds in self._columns
                if shapes[row, 0] != _ABSENT
            }
        return self._opened[word]

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)
