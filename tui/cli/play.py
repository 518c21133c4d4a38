"""`inarow play`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from engines import Limit, new_game
from engines.bots import DEFAULT_OPPONENT, BotSpec, check_bot, resolve
from engines.games import GAMES
from engines.records import HUMAN, GameRecord
from engines.records.formats import open_games
from engines.records.formats.reading import Assumptions
from tui.cli import options, records
from tui.launch import open_app

_PLAYER_HELP = "human, or a bot spec like mcts:time=2."


def play(
    context: typer.Context,
    game: Annotated[
        str, typer.Argument(metavar="GAME|FILE", help=f"One of {', '.join(GAMES)}, or a game file.")
    ],
    first: Annotated[str | None, typer.Option(help=f"Who moves first: {_PLAYER_HELP}")] = None,
    second: Annotated[str | None, typer.Option(help=f"Who moves second: {_PLAYER_HELP}")] = None,
    light: Annotated[bool, typer.Option("--light", "-l", help="Let the bot start.")] = False,
    number: records.Number = None,
    files_game: records.Game = None,
    size: options.Size = None,
    rule: options.Rule = None,
    board: options.Board = None,
    first_mark: options.FirstMark = None,
    moves: options.Moves = "",
    time: options.Time = None,
    nodes: options.Nodes = None,
    depth: options.Depth = None,
    seed: options.Seed = None,
    ascii_only: options.Ascii = False,
) -> None:
    """Go straight to the board, or open a game file."""
    limit, ascii_only = Limit(time, nodes, depth), ascii_only or context.obj
    if game in GAMES or not (os.path.lexists(game) or "." in game or os.sep in game):
        start = new_game(game, size=size, rule=rule, board=board, first_mark=first_mark)
        position = start.play_all(moves)
    else:
        assumed = Assumptions(files_game, size, rule, board, first_mark)
        if not (first or second or light or moves):
            games = open_games(Path(game), assumed)
            if number is not None or len(games) == 1:
                games = [records.pick(Path(game), games, number)]
                games[0].load()  # An impossible move is better told here than in the app.
            open_app(games, ascii_only, seed)
            return
        position = records.load(Path(game), assumed, number).position.play_all(moves)
    one, two = (_checked(player, position.game, limit) for player in _seats(first, second, light))
    open_app(GameRecord(position, (one, two)), ascii_only, seed)


def _seats(first: str | None, second: str | None, light: bool) -> tuple[str, str]:
    """A seat that is not given goes to whoever is missing: the human, or the usual opponent."""

    def facing(player: str | None) -> str:
        return DEFAULT_OPPONENT if _is_human(player) else HUMAN

    first = first or (facing(second) if second else facing(HUMAN) if light else HUMAN)
    second = second or facing(first)
    return (second, first) if light and _is_human(first) else (first, second)


def _is_human(player: str | None) -> bool:
    return player is not None and player.strip().lower() == HUMAN


def _checked(player: str, game: str, limit: Limit) -> str:
    """A bot whose spec has no limit of its own gets the command's."""
    if _is_human(player):
        return HUMAN
    check_bot(player, game)
    choice, spec = resolve(player), BotSpec.parse(player)
    if choice.limit or not choice.info.takes_limit:
        return str(spec)
    given = {name: str(amount) for name, amount in vars(limit).items() if amount is not None}
    return str(BotSpec(spec.name, {**spec.options, **given}))
