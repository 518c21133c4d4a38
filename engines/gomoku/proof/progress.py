"""The work on one of White's first moves, as it is kept between spells and sent to workers."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engines.errors import InputError
from engines.gomoku.proof.strategy import Arrays, Strategy
from engines.gomoku.proof.windows import BLACK, POINTS, WHITE
from engines.search.masters.weights import load_arrays

_NONE, _BITS = -1, 256
_MOST_QUIET_MOVES = 4


@dataclass
class Progress:
    """Positions are known by the bytes of their stones."""

    strategy: Strategy = field(default_factory=Strategy)
    hints: list[int] = field(default_factory=list)
    solved: dict[bytes, int | None] = field(default_factory=dict)
    """It has the plan for each position that took work, or None where none was found."""
    quiet_moves: dict[bytes, list[int]] = field(default_factory=dict)
    """It has the master's candidates where it saw no forced win."""

    def to_arrays(self) -> Arrays:
        plans = [_NONE if plan is None else plan for plan in self.solved.values()]
        moves = [
            [*own, *[_NONE] * (_MOST_QUIET_MOVES - len(own))] for own in self.quiet_moves.values()
        ]
        return self.strategy.to_arrays() | {
            "hints": np.array(self.hints, np.int32),
            "solved_stones": _packed(list(self.solved)),
            "solved_plans": np.array(plans, np.int32),
            "quiet_stones": _packed(list(self.quiet_moves)),
            "quiet_moves": np.array(moves, np.int32).reshape(-1, _MOST_QUIET_MOVES),
        }


def load_progress(path: Path) -> Progress:
    arrays = load_arrays(path)
    try:
        strategy = Strategy.from_arrays(arrays)
        hints, plans, moves = (
            arrays[name].astype(np.int64, casting="safe")
            for name in ("hints", "solved_plans", "quiet_moves")
        )
        bounds = (
            (hints, 0, strategy.plan_count),
            (plans, _NONE, strategy.plan_count),
            (moves, _NONE, POINTS),
        )
        if not all(((least <= values) & (values < end)).all() for values, least, end in bounds):
            raise ValueError("it names a point or a plan that there is not")
        solved = zip(_unpacked(arrays["solved_stones"]), plans.tolist(), strict=True)
        quiet = zip(_unpacked(arrays["quiet_stones"]), moves.tolist(), strict=True)
        return Progress(
            strategy,
            hints.tolist(),
            {key: None if plan == _NONE else plan for key, plan in solved},
            {key: [move for move in own if move != _NONE] for key, own in quiet},
        )
    except (KeyError, ValueError, TypeError, IndexError) as error:
        raise InputError(
            f"{path} is damaged ({error}): delete it, and its part is built again"
        ) from None


def _packed(keys: list[bytes]) -> NDArray[Any]:
    """Return a bit for each black stone and one for each white, in words of eight bytes."""
    stones = np.frombuffer(b"".join(keys), np.uint8).reshape(-1, POINTS + 1)
    bits = np.zeros((len(keys), 2, _BITS), np.uint8)
    bits[:, 0, : POINTS + 1], bits[:, 1, : POINTS + 1] = stones == BLACK, stones == WHITE
    return np.packbits(bits, axis=2).view("<i8")


def _unpacked(words: NDArray[Any]) -> list[bytes]:
    bits = np.unpackbits(words.view(np.uint8), axis=2)[:, :, : POINTS + 1]
    return [stones.tobytes() for stones in bits[:, 0] * BLACK + bits[:, 1] * WHITE]
