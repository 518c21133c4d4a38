"""`inarow play`."""

import sys
from typing import Annotated

import typer

from engines import InputError, Limit, new_game
from engines.bots import DEFAULT_OPPONENT, BotSpec, check_bot, resolve
from engines.records import HUMAN, GameRecord
from tui.cli import options

_PLAYER_HELP = "human, or a bot spec like mcts:time=2."


def play(
    context: typer.Context,
    game: options.GameName,
    first: Annotated[str | None, typer.Option(help=f"Who moves first: {_PLAYER_HELP}")] = None,
    second: Annotated[str | None, typer.Option(help=f"Who moves second: {_PLAYER_HELP}")] = None,
    light: Annotated[bool, typer.Option("--light", "-l", help="Let the bot start.")] = False,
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
    """Go straight to the board."""
    position = new_game(game, size=size, rule=rule, board=board, first_mark=first_mark)
    limit = Limit(time, nodes, depth)
    one, two = (_checked(player, game, limit) for player in _seats(first, second, light))
    open_app(GameRecord(position.play_all(moves), (one, two)), ascii_only or context.obj, seed)


def open_app(opening: GameRecord | None, ascii_only: bool, seed: int | None = None) -> None:
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise InputError("the app needs a terminal; see inarow --help for the other commands")
    from tui.app import InarowApp
    from tui.launch import launch

    launch(InarowApp(opening, ascii_only=ascii_only, seed=seed))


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
