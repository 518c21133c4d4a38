"""The arguments and flags that several commands share."""

from typing import Annotated

from typer import Argument, Option

from engines.games import GAMES

_GAME_HELP = f"One of {', '.join(GAMES)}."
_BOARD, _SEARCH = "Board", "Search"

GameName = Annotated[str, Argument(metavar="GAME", help=_GAME_HELP, show_default=False)]
Size = Annotated[
    int | None,
    Option("--size", "-n", help="Gomoku's board size, 5 to 26.", rich_help_panel=_BOARD),
]
_RULES = "; ".join(f"{name}: {', '.join(game.rules)}" for name, game in GAMES.items() if game.rules)
Rule = Annotated[str | None, Option("--rule", help=f"{_RULES}.", rich_help_panel=_BOARD)]
Board = Annotated[
    str | None,
    Option("--board", help='Start from rows like "X.O/.X./...".', rich_help_panel=_BOARD),
]
FirstMark = Annotated[
    str | None, Option("--first-mark", help="O lets O start.", rich_help_panel=_BOARD)
]
Moves = Annotated[
    str, Option("--moves", help='The moves so far, like "h8 i9".', rich_help_panel=_BOARD)
]

Time = Annotated[float | None, Option("--time", help="Seconds a move.", rich_help_panel=_SEARCH)]
Nodes = Annotated[int | None, Option("--nodes", help="Nodes a move.", rich_help_panel=_SEARCH)]
Depth = Annotated[int | None, Option("--depth", help="Plies to search.", rich_help_panel=_SEARCH)]
Seed = Annotated[
    int | None, Option("--seed", help="Makes the bots' choices repeat.", rich_help_panel=_SEARCH)
]

AsJson = Annotated[bool, Option("--json", help="Print one JSON value.")]
Ascii = Annotated[bool, Option("--ascii", help="Draw with ASCII characters only.")]
