"""The registration, which pyproject.toml names as an entry point."""

from pathlib import Path
from typing import TYPE_CHECKING, cast

from engines.games import Game
from inarow_connect_four.position import COLUMNS, ConnectFour

if TYPE_CHECKING:
    from engines.search.kernel import Kernel


def _kernel() -> "Kernel":
    """The kernel loads Numba, so it is imported only when a bot needs it."""
    from inarow_connect_four import kernel

    return cast("Kernel", kernel)


GAME = Game(
    ConnectFour,
    title="Connect Four",
    summary="Four in a row, with gravity",
    how_to_play=(
        "Take turns to drop a piece into a column, where it falls to the lowest empty cell. "
        "Four of your pieces in a row, a column or a diagonal win."
    ),
    sample_moves="d1 d2 c1 e1 c2 e2 d3",
    sizes=range(COLUMNS, COLUMNS + 1),
    default_size=COLUMNS,
    folder=Path(__file__).parent,
    kernel=_kernel,
)
