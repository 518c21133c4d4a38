"""Files of named arrays. They are NumPy's .npz, and never hold pickles, which could run code."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from engines.compiler.record import Array, Record
from engines.errors import WeightsError
from engines.system.files import describe, write_atomically

Stored = TypeVar("Stored", bound=Record)

_LARGEST_UNPACKED = 200_000_000


def file_of(arrays: Mapping[str, Array]) -> bytes:
    buffer = io.BytesIO()
    np.savez_compressed(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()


def save_arrays(path: Path, arrays: Mapping[str, Array]) -> None:
    write_atomically(path, file_of(arrays), wait_for_disk=True)


def load_arrays(path: Path) -> dict[str, Array]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > _LARGEST_UNPACKED:
                raise ValueError("it is too large")
        with np.load(path, allow_pickle=False) as stored:
            arrays = {name: np.asarray(stored[name]) for name in stored.files}
    except OSError as error:
        raise WeightsError(f"cannot read weights from {path}: {describe(error)}") from None
    except Exception as error:
        raise WeightsError(f"{path} is not an .npz file of plain arrays: {error}") from None
    for name, array in arrays.items():
        if array.dtype.kind not in "fiu" or not np.isfinite(array).all():
            raise WeightsError(f"{path} holds something other than finite numbers in {name}")
    return arrays


def take(arrays: Mapping[str, Array], name: str, shape: tuple[int, ...], path: Path) -> Array:
    """One of a file's arrays, which must have this shape."""
    if name not in arrays:
        raise WeightsError(f"{path} is not the right kind of network: it has no array {name}")
    if arrays[name].shape != shape:
        raise WeightsError(f"{name} in {path} has the shape {arrays[name].shape}, not {shape}")
    return arrays[name]


def save_record(path: Path, record: Any) -> None:
    save_arrays(path, _arrays_in(record))


def load_record(path: Path, kind: type[Stored]) -> Stored:
    """A record of float arrays, from a file that names each by its path, as in `head.value`.

    The field that its class names as `OPTIONAL` stays zero if the file has none of it.
    """
    record, arrays = kind.allocate(), load_arrays(path)
    absent = {getattr(kind, "OPTIONAL", None)} - {name.partition(".")[0] for name in arrays}
    for name, array in _arrays_in(record).items():
        if name.partition(".")[0] not in absent:
            array[...] = take(arrays, name, array.shape, path)
    return record


def _arrays_in(record: Any, prefix: str = "") -> dict[str, Array]:
    arrays: dict[str, Array] = {}
    for name in record.dtype.names:
        part = record[name]
        arrays |= (
            _arrays_in(part, f"{prefix}{name}.") if part.dtype.names else {prefix + name: part}
        )
    return arrays
