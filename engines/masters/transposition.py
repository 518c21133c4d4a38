"""The masters' transposition table: what earlier searches found, in a fixed amount of memory."""

import numpy as np

from engines.compiler.intrinsics import as_int
from engines.compiler.jit import inlined
from engines.compiler.record import Array, Record, array, scalar
from engines.search.values import PROVEN

# What an entry's value is. Zero marks an entry that was never written.
AT_MOST, AT_LEAST, EXACTLY = 1, 2, 3

_BUCKET_SIZE = 4
"""Entries that share a cache line."""
_DEPTH_PER_AGE = 64
"""How much depth an entry forfeits, for each search since it was written, when one must go."""


class Entry(Record):
    key: int
    value: int = scalar(np.int16)
    depth: int = scalar(np.int16)
    move: int = scalar(np.int16)
    bound: int = scalar(np.uint8)
    age: int = scalar(np.uint8)


class Bucket(Record):
    entries: Array = array(Entry, _BUCKET_SIZE)


def new_table(megabytes: int) -> Array:
    """The size is rounded down to a power of two."""
    return Bucket.allocate_many(
        1 << ((megabytes << 20) // Bucket.dtype().itemsize).bit_length() - 1
    )


@inlined
def bucket_of(table: Array, key: int) -> Bucket:
    bucket: Bucket = table[np.uint64(key & len(table) - 1)]
    return bucket


@inlined
def find(table: Array, key: int, age: int) -> Entry:
    """The entry that `holds` this key, or else the one that is best spared for it."""
    entries = bucket_of(table, key).entries
    spare, least_worth = 0, 1 << 30
    for index in range(_BUCKET_SIZE):
        entry: Entry = entries[index]
        if entry.key == key:
            return entry
        worth = (
            entry.depth - _DEPTH_PER_AGE * (age - entry.age & 255) if entry.bound else -(1 << 30)
        )
        if worth < least_worth:
            spare, least_worth = index, worth
    spared: Entry = entries[spare]
    return spared


@inlined
def holds(entry: Entry, key: int) -> bool:
    return entry.key == key and entry.bound != 0


@inlined
def value_at(entry: Entry, ply: int) -> int:
    """A proven result is stored as plies from its own position, and read as plies from the root."""
    value = as_int(entry.value)
    return value - ply if value >= PROVEN else value + ply if value <= -PROVEN else value


@inlined
def settles(bound: int, value: int, alpha: int, beta: int) -> bool:
    """Whether a stored value already decides a search in this window."""
    return (bound & AT_LEAST != 0 and value >= beta) or (bound & AT_MOST != 0 and value <= alpha)


@inlined
def bound_of(value: int, alpha: int, beta: int) -> int:
    return AT_LEAST if value >= beta else EXACTLY if value > alpha else AT_MOST


@inlined
def save(
    table: Array, key: int, age: int, ply: int, depth: int, value: int, bound: int, move: int
) -> None:
    """A negative `move` keeps the one that is there."""
    entry = find(table, key, age)
    if move >= 0 or not holds(entry, key):
        entry.move = move
    entry.key, entry.age, entry.depth, entry.bound = key, age, depth, bound
    entry.value = value + ply if value >= PROVEN else value - ply if value <= -PROVEN else value
