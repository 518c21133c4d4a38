"""The structs of compiled code, declared as classes.

A struct is one NumPy structured value, so passing it costs one pointer, and both Python and
compiled code read it as `state.cells[i]`.
"""

import functools
import inspect
from operator import itemgetter, setitem
from typing import Any, Self, cast

import numpy as np

Array = Any
"""This is a NumPy array.

Compiled code reads its items as plain numbers, which NumPy's types deny.
"""

_CACHE_LINE = 64


def array(item: type, *shape: int) -> Array:
    """Declare a field that is an array of numbers or of structs."""
    return np.dtype((_dtype_of(item), shape))


def scalar(item: type) -> Any:
    """Declare a field that is not a plain int64, float64 or bool."""
    return np.dtype(item)


class Struct:
    @classmethod
    @functools.cache
    def dtype(cls) -> np.dtype[Any]:
        fields = [
            (name, getattr(cls, name) if hasattr(cls, name) else _dtype_of(kind))
            for name, kind in inspect.get_annotations(cls).items()
        ]
        # As np.record does, but many times faster.
        with_attributes = type(
            cls.__name__, (np.void,), {name: _attribute(name) for name, _ in fields}
        )
        return np.dtype((with_attributes, np.dtype(fields, align=True)))

    @classmethod
    def allocate(cls) -> Self:
        """Return a struct of zeros."""
        return cast(Self, cls.allocate_many(1)[0])

    @classmethod
    def allocate_many(cls, count: int) -> Array:
        """Return an array of zeroed structs, starting on a cache line.

        Untouched pages use no memory.
        """
        size = count * cls.dtype().itemsize
        block = np.zeros(size + _CACHE_LINE, np.uint8)
        start = -block.ctypes.data % _CACHE_LINE
        return block[start : start + size].view(cls.dtype())


def _attribute(name: str) -> property:
    return property(itemgetter(name), lambda struct, value: setitem(struct, name, value))


def _dtype_of(kind: type) -> np.dtype[Any]:
    return kind.dtype() if issubclass(kind, Struct) else np.dtype(kind)
