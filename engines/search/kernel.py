"""What a search may ask of a game. An algorithm written against this serves every game.

A game's kernel is a module, which its registration gives. It defines the names in `Kernel`,
and an `@inlined` function for each stub below; a call to a stub compiles to a call to that
function, chosen by the type of the state. Moves are small integers whose meaning is the kernel's.
"""

from typing import Any, Protocol

import numba
from numba.extending import overload

from engines.games import GAMES, Move, Position
from engines.search.compiler.jit import INLINED_OPTIONS, Function, inlined
from engines.search.compiler.struct import Array, Struct
from engines.search.rng import Rng

MAX_MOVES = 26 * 26
"""No position has more legal moves, and no game lasts longer."""

# A state's status, as the side to move sees it.
ONGOING, DRAWN, LOST, WON = 0, 1, 2, 3


class State(Protocol):
    status: int


class Kernel(Protocol):
    State: type[Struct]
    EVALUATION_SCALE: float
    """This is the evaluation at which a side is clearly ahead."""

    def load(self, position: Position) -> Any:
        """Return the state of a position whose game is not over."""

    def decode(self, move: int, size: int) -> Move: ...


_kernels_by_state_type: dict[Any, Kernel] = {}


def kernel_for(game: str) -> Kernel:
    kernel = GAMES[game].kernel()
    if kernel not in _kernels_by_state_type.values():
        _kernels_by_state_type[numba.from_dtype(kernel.State.dtype())] = kernel
    return kernel


def _per_game(stub: Function) -> Function:
    def choose(state: Any, *others: Any) -> Any:
        kernel = _kernels_by_state_type[state]
        if stub is play_out and not hasattr(kernel, "play_out"):
            return stub
        return getattr(kernel, stub.__name__).py_func

    overload(stub, jit_options=INLINED_OPTIONS, strict=False)(choose)
    return stub


@_per_game
def play(state: State, move: int) -> None:
    """Make a legal move, unchecked, and update `state.status`."""


@_per_game
def undo(state: State, move: int) -> None:
    """Take back the move played last."""


@_per_game
def legal_moves(state: State, moves: Array) -> int:
    """Write every legal move into `moves`, and return how many there are."""
    raise NotImplementedError


@_per_game
def promising_moves(state: State, moves: Array) -> int:
    """Write the moves as `legal_moves` does, but best first, and without any that are pointless."""
    raise NotImplementedError


@_per_game
def random_move(state: State, dice: Rng) -> int:
    """Return a legal move, each as likely as any other."""
    raise NotImplementedError


@_per_game
def evaluate(state: State) -> int:
    """Return a hand-written guess at how good the position is for the side to move."""
    raise NotImplementedError


@inlined
def reward_for_last_mover(state: State) -> int:
    if state.status == DRAWN:
        return 0
    return 1 if state.status == LOST else -1


@_per_game
def play_out(state: State, dice: Rng, moves: Array) -> int:
    """Finish the game at random, and return the result for the side that moved last before.

    The state is left as it was, and `moves` is scratch space. A kernel need not define this.
    """
    length = 0
    while state.status == ONGOING:
        moves[length] = random_move(state, dice)
        play(state, moves[length])
        length += 1
    reward = reward_for_last_mover(state)
    for index in range(length - 1, -1, -1):
        undo(state, moves[index])
    return -reward if length % 2 else reward


@inlined
def insert_by_score(moves: Array, scores: Array, count: int, move: int, score: int) -> None:
    """Add a move to the `count` that are already sorted, highest score first."""
    while count > 0 and scores[count - 1] < score:
        moves[count], scores[count] = moves[count - 1], scores[count - 1]
        count -= 1
    moves[count], scores[count] = move, score
