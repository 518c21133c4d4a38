"""The games that are installed, and the way to start one."""

import functools
from collections.abc import Iterator, Mapping
from importlib.metadata import entry_points

from engines.errors import GameOptionError, printable, quote
from engines.games.boards import board_rows
from engines.games.game import Game
from engines.games.position import Position, Side

ENTRY_POINT_GROUP = "inarow.games"


class _InstalledGames(Mapping[str, Game]):
    """The games by name. They are loaded on first use, since they import this package."""

    def __init__(self) -> None:
        self.problems: list[str] = []
        """A package whose game cannot be loaded is reported here, and hides no other game."""

    def __getitem__(self, name: str) -> Game:
        return self._games[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    def __len__(self) -> int:
        return len(self._games)

    @functools.cached_property
    def _games(self) -> dict[str, Game]:
        games: dict[str, Game] = {}
        for entry in entry_points(group=ENTRY_POINT_GROUP):
            try:
                game = entry.load()
                if not isinstance(game, Game):
                    raise TypeError("it is not a Game")
                if games.setdefault(game.name, game) is not game:
                    raise ValueError(f"the name {game.name} is taken")
            except Exception as error:
                self.problems.append(printable(f"the game {entry.value} cannot be loaded: {error}"))
        in_order = sorted(games.values(), key=lambda game: (game.menu_place, game.name))
        return {game.name: game for game in in_order}


GAMES = _InstalledGames()


def find_game(name: str) -> Game:
    if not isinstance(name, str) or name not in GAMES:
        advice = f"unknown game {quote(name)}: choose from {', '.join(GAMES)}"
        raise GameOptionError("; ".join([advice, *GAMES.problems]))
    return GAMES[name]


def new_game(
    name: str,
    *,
    size: int | None = None,
    rule: str | None = None,
    board: str | None = None,
    first_mark: str | None = None,
    turn: Side | None = None,
) -> Position:
    """Return a game's first position. Options that are left out take the game's defaults.

    `board` gives rows of `X`, `O` and `.` from the top, as in `"X.O/.X./..."`; in Gomoku, X is
    Black, and in Ultimate a `*` on an empty cell forces its small board. `turn` says who moves next
    there, and allows any counts of stones; without it, the counts tell. `first_mark="O"` lets O
    start, in the games that are played with X and O.
    """
    game = find_game(name)
    if not isinstance(board, str | None):
        raise GameOptionError(f"a board is text with slashes between its rows, not {quote(board)}")
    if turn not in (None, *Side):
        raise GameOptionError(f"the turn is Side.FIRST or Side.SECOND, not {quote(turn)}")
    if size is None and board is not None and len(game.sizes) > 1:
        size = len(board_rows(board))
    size = _checked_size(game, size)
    position = game.position_type(
        size, _checked_rule(game, rule), _ordered_marks(game, first_mark), (None,) * size**2
    )
    if board is None:
        if turn == Side.SECOND:
            raise GameOptionError("the second side can only have the turn on a board that is given")
        return position
    return position.with_board(board, None if turn is None else Side(turn))


def start_of(position: Position) -> Position:
    """Return the position that a game's moves were played from."""
    return set_up_like(position, position.start_board, position.start_turn)


def set_up_like(position: Position, board: str | None, turn: Side | None) -> Position:
    """Return another start, with the same game, options and marks."""
    return new_game(
        position.game,
        size=position.size,
        rule=position.rule,
        board=board,
        first_mark=position.marks[0],
        turn=turn,
    )


def history(position: Position) -> list[Position]:
    """Return every position of a game, from its start up to this one."""
    return start_of(position).along(position.moves)


def _checked_size(game: Game, size: int | None) -> int:
    if size is None:
        return game.default_size
    if not isinstance(size, int) or size not in game.sizes:
        least, most = game.sizes[0], game.sizes[-1]
        allowed = str(least) if least == most else f"from {least} to {most}"
        raise GameOptionError(f"the size of a {game.name} board is {allowed}, not {quote(size)}")
    return size


def _checked_rule(game: Game, rule: str | None) -> str | None:
    if rule is None:
        return game.default_rule
    if not isinstance(rule, str) or rule not in game.rules:
        allowed = f"choose from {', '.join(game.rules)}" if game.rules else "it has only one"
        raise GameOptionError(f"{game.name} has no rule {quote(rule)}: {allowed}")
    return rule


def _ordered_marks(game: Game, first_mark: str | None) -> tuple[str, str]:
    first, second = game.marks
    if first_mark is None or str(first_mark).lower() == first.lower():
        return first, second
    if game.either_mark_starts and str(first_mark).lower() == second.lower():
        return second, first
    allowed = f"{first} or {second}" if game.either_mark_starts else first
    raise GameOptionError(f"{allowed} starts a game of {game.name}, not {quote(first_mark)}")
