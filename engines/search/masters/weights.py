"""Files of named arrays. They are NumPy's .npz, and never hold pickles, which could run code."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from engines.errors import WeightsError, printable, quote
from engines.search.compiler.struct import Array, Struct
from engines.system.files import describe, write_atomically

Stored = TypeVar("Stored", bound=Struct)

MOST_BYTES = 200_000_000
"""A file may have this many, packed or unpacked. The largest that we write has 180 MB."""
MOST_NUMBERS = 25_000_000
MOST_ARRAYS = 1000
LARGEST_WEIGHT = 100_000
"""Trained weights are below 100. Up to this, no layer of a network overflows a 32-bit float."""

_DIRECTORY_ENTRY = b"PK\x01\x02"
"""In a zip file's directory, these bytes start the entry of each member."""


def file_of(arrays: Mapping[str, Array]) -> bytes:
    buffer = io.BytesIO()
    np.savez_compressed(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()


def save_arrays(path: Path, arrays: Mapping[str, Array]) -> None:
    write_atomically(path, file_of(arrays), wait_for_disk=True)


def load_arrays(path: Path) -> dict[str, Array]:
    """Return a file's arrays, which hold finite numbers only. Raises WeightsError."""
    try:
        arrays = _unpack(path)
    except WeightsError:
        raise
    except OSError as error:
        raise WeightsError(f"cannot read {describe(error)}") from None
    except Exception as error:
        cause = printable(str(error)[:200])
        raise WeightsError(f"{path} is not an .npz file of plain arrays: {cause}") from None
    if sum(array.size for array in arrays.values()) > MOST_NUMBERS:
        raise WeightsError(f"{path} holds more than {MOST_NUMBERS:,} numbers")
    for name, array in arrays.items():
        if array.dtype.kind not in "fiu" or not np.isfinite(array).all():
            raise WeightsError(f"{path} holds something other than finite numbers in {quote(name)}")
    return arrays


def _unpack(path: Path) -> dict[str, Array]:
    """Do what `np.load` does, which sets no limits and trusts the sizes that a file declares."""
    with path.open("rb") as file:
        content = file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise WeightsError(f"{path} is larger than {MOST_BYTES // 1_000_000} MB")
    # Opening the archive would read the whole of its directory.
    if content.count(_DIRECTORY_ENTRY) > MOST_ARRAYS:
        raise WeightsError(f"{path} holds more than {MOST_ARRAYS:,} arrays")
    arrays = {}
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
            raise WeightsError(f"{path} unpacks to more than {MOST_BYTES // 1_000_000} MB")
        for member in archive.infolist():
            # Python unpacks the other methods without regard to how much was asked for.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("it is compressed by a method that NumPy does not use")
            with archive.open(member) as packed:
                stored = io.BytesIO(packed.read(member.file_size))
            name = member.filename.removesuffix(".npy")
            arrays[name] = np.lib.format.read_array(stored, allow_pickle=False)
    return arrays


def take(arrays: Mapping[str, Array], name: str, shape: tuple[int, ...], path: Path) -> Array:
    """Return one of a file's arrays, which must have this shape."""
    if name not in arrays:
        raise WeightsError(f"{path} is not the right kind of network: it has no array {name}")
    if arrays[name].shape != shape:
        raise WeightsError(f"{name} in {path} has the shape {arrays[name].shape}, not {shape}")
    return arrays[name]


def take_weights(
    arrays: Mapping[str, Array], name: str, shape: tuple[int, ...], path: Path
) -> Array:
    """Return one of a file's arrays of weights, which must have this shape."""
    weights = take(arrays, name, shape, path).astype(float)
    if not _are_in_range(weights):
        raise WeightsError(f"{name} in {path} has a weight beyond {LARGEST_WEIGHT:,}")
    return weights


def check_trained(weights: Mapping[str, Array], path: Path) -> None:
    """Raise WeightsError for weights that are about to be saved, but could not be loaded again."""
    if not all(map(_are_in_range, weights.values())):
        raise WeightsError(f"training diverged, so {path} is left as it was: lower --learning-rate")


def _are_in_range(weights: Array) -> bool:
    return bool((np.abs(weights) <= LARGEST_WEIGHT).all())


def save_record(path: Path, record: Any) -> None:
    arrays = _arrays_in(record)
    check_trained(arrays, path)
    save_arrays(path, arrays)


def load_record(path: Path, kind: type[Stored]) -> Stored:
    """Load a record of float arrays from a file that names each by its path, as in `head.value`.

    A field that its class lists as `OPTIONAL` stays zero if the file has none of it.
    """
    record, arrays = kind.allocate(), load_arrays(path)
    absent = set(getattr(kind, "OPTIONAL", ())) - {name.partition(".")[0] for name in arrays}
    for name, array in _arrays_in(record).items():
        if name.partition(".")[0] not in absent:
            array[...] = take_weights(arrays, name, array.shape, path)
    return record


def _arrays_in(record: Any, prefix: str = "") -> dict[str, Array]:
    arrays: dict[str, Array] = {}
    for name in record.dtype.names:
        part = record[name]
        arrays |= (
            _arrays_in(part, f"{prefix}{name}.") if part.dtype.names else {prefix + name: part}
        )
    return arrays
