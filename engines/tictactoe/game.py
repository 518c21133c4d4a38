"""The registration of tic-tac-toe, which pyproject.toml names as an entry point."""

from pathlib import Path
from typing import TYPE_CHECKING, cast

from engines.games.game import Game
from engines.tictactoe.position import TicTacToe
from engines.tictactoe.profile import PROFILE

if TYPE_CHECKING:
    from engines.records.formats.reading import Conventions
    from engines.search.kernel import Kernel
    from engines.textbook.evaluation import Evaluation


def _kernel() -> "Kernel":
    from engines.tictactoe import kernel

    return cast("Kernel", kernel)


def _evaluation() -> "Evaluation":
    from engines.tictactoe.evaluation import EVALUATION

    return EVALUATION


def _conventions() -> "Conventions":
    from engines.tictactoe.conventions import CONVENTIONS

    return CONVENTIONS


GAME = Game(
    TicTacToe,
    title="Tic-tac-toe",
    summary="Three in a row",
    how_to_play=(
        "Take turns to mark a cell. Three of your marks in a row, a column or a diagonal win. "
        "A full board without a line is a draw."
    ),
    sample_moves="a3 b2 c1 c3 a1",
    sizes=range(3, 4),
    default_size=3,
    menu_place=1,
    folder=Path(__file__).parent,
    kernel=_kernel,
    profile=PROFILE,
    evaluation=_evaluation,
    conventions=_conventions,
)
