"""The registration of Ultimate tic-tac-toe, which pyproject.toml names as an entry point."""

from pathlib import Path
from typing import TYPE_CHECKING, cast

from engines.games.game import BALANCED, BoardStyle, Game
from engines.ultimate.position import Ultimate
from engines.ultimate.profile import PROFILE
from engines.ultimate.rule import RULES

if TYPE_CHECKING:
    from engines.records.formats.reading import Conventions
    from engines.search.kernel import Kernel
    from engines.textbook.evaluation import Evaluation


def _kernel() -> "Kernel":
    from engines.ultimate.kernel import interface

    return cast("Kernel", interface)


def _evaluation() -> "Evaluation":
    from engines.ultimate.evaluation import EVALUATION

    return EVALUATION


def _conventions() -> "Conventions":
    from engines.ultimate.conventions import CONVENTIONS

    return CONVENTIONS


GAME = Game(
    Ultimate,
    title="Ultimate tic-tac-toe",
    summary="Nine boards in one",
    how_to_play=(
        "Win three small boards in a row. The cell you pick sends your opponent to the matching "
        "board. If that one is won or full, they may play anywhere."
    ),
    sample_moves="e5 d6 b8 e6 e8 f6 g9 a7 c3 g7 a1 b2 h5 e2 h6 d9 c9 i7",
    sizes=range(9, 10),
    default_size=9,
    rules={name: rule.summary for name, rule in RULES.items()},
    opening_rules={"balanced": BALANCED},
    board_style=BoardStyle.NESTED,
    menu_place=3,
    folder=Path(__file__).parent,
    kernel=_kernel,
    profile=PROFILE,
    evaluation=_evaluation,
    conventions=_conventions,
)
