"""The masters' transposition table: what earlier searches found, in a fixed amount of memory.

Threads share it without a lock. What is known of a position is packed into one word, a *finding*.
"""

import numpy as np

from engines.search.compiler.intrinsics import atomic_load
from engines.search.compiler.jit import inlined
from engines.search.compiler.struct import Array, Struct, array
from engines.search.masters.context import UNDECIDED
from engines.search.values import PROVEN

# What an entry's value is. Zero marks an entry that was never written.
AT_MOST, AT_LEAST, EXACTLY = 1, 2, 3

_BUCKET_SIZE = 4
"""This many entries share a cache line."""
_DEPTH_PER_AGE = 64
"""When an entry must go, each forfeits this much depth for each search since it was written."""


class Entry(Struct):
    check: Array = array(np.int64, 1)
    """This is the key, exclusive-or the finding, so that halves written by two threads fit no key.
    """
    finding: Array = array(np.int64, 1)


class Bucket(Struct):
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
def probe(table: Array, key: int) -> int:
    """Return the finding for this key, or 0."""
    entries = bucket_of(table, key).entries
    for index in range(_BUCKET_SIZE):
        finding = atomic_load(entries[index].finding)
        if atomic_load(entries[index].check) ^ finding == key:
            return finding
    return 0


@inlined
def _field(finding: int, place: int) -> int:
    return finding << 48 - 16 * place >> 48


@inlined
def depth_of(finding: int) -> int:
    return _field(finding, 1)


@inlined
def move_of(finding: int) -> int:
    return _field(finding, 2)


@inlined
def bound_in(finding: int) -> int:
    return finding >> 48 & 3


@inlined
def value_at(finding: int, ply: int) -> int:
    """A proven result is stored as plies from its own position, and read as plies from the root."""
    value = _field(finding, 0)
    return value - ply if value >= PROVEN else value + ply if value <= -PROVEN else value


@inlined
def settles(bound: int, value: int, alpha: int, beta: int) -> bool:
    """Return whether a stored value already decides a search in this window."""
    return (bound & AT_LEAST != 0 and value >= beta) or (bound & AT_MOST != 0 and value <= alpha)


@inlined
def is_proof(bound: int, value: int) -> bool:
    return settles(bound, value, -PROVEN, PROVEN)


@inlined
def proven_value(finding: int, ply: int) -> int:
    """Return a win or loss that is at least as quick as this value says, or else `UNDECIDED`."""
    value = value_at(finding, ply)
    return value if is_proof(bound_in(finding), value) else UNDECIDED


@inlined
def bound_of(value: int, alpha: int, beta: int) -> int:
    return AT_LEAST if value >= beta else EXACTLY if value > alpha else AT_MOST


@inlined
def save(
    table: Array, key: int, age: int, ply: int, depth: int, value: int, bound: int, move: int
) -> None:
    """Store in the key's own entry, or else the one best spared.

    A negative `move` keeps the old.
    """
    entries = bucket_of(table, key).entries
    spare, least_worth = 0, 1 << 30
    for index in range(_BUCKET_SIZE):
        old = atomic_load(entries[index].finding)
        if atomic_load(entries[index].check) ^ old == key:
            spare, move = index, move_of(old) if move < 0 and old else move
            break
        worth = depth_of(old) - _DEPTH_PER_AGE * (age - (old >> 50) & 255) if old else -(1 << 30)
        if worth < least_worth:
            spare, least_worth = index, worth
    value = value + ply if value >= PROVEN else value - ply if value <= -PROVEN else value
    finding = (
        value & 0xFFFF | (depth & 0xFFFF) << 16 | (move & 0xFFFF) << 32 | bound << 48 | age << 50
    )
    entries[spare].check[0], entries[spare].finding[0] = key ^ finding, finding
