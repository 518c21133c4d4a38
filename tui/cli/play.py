"""`inarow play`."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from engines import InputError, Limit
from engines.bots import DEFAULT_OPPONENT, check_bot, resolve
from engines.games import GAMES
from engines.games.opening import FREE, Opening
from engines.play.dealing import with_opening
from engines.play.seats import player_named
from engines.records import HUMAN, GameRecord
from engines.records.formats import open_games
from engines.records.formats.reading import FoundGame
from engines.records.record import ClockState
from tui.cli import notes, options, records
from tui.cli.options import option
from tui.launch import open_app

_PLAYER_HELP = "human, or a bot spec like mcts:time=2."


def play(
    context: typer.Context,
    game: Annotated[
        str, typer.Argument(metavar="GAME|FILE", help=f"One of {', '.join(GAMES)}, or a game file.")
    ],
    *,
    first: Annotated[str | None, option("--first", "PLAYER", f"Who starts: {_PLAYER_HELP}")] = None,
    second: Annotated[
        str | None, option("--second", "PLAYER", f"The other: {_PLAYER_HELP}")
    ] = None,
    light: Annotated[bool, typer.Option("--light", "-l", help="Let the bot start.")] = False,
    number: records.Number = None,
    files_game: records.Game = None,
    encoding: options.Encoding = None,
    terms: options.Terms,
    start: options.Board,
    search: options.Searching,
    ascii_only: options.Ascii = False,
) -> None:
    """Go straight to the board, or open a game file."""
    limit, clock, ascii_only = search.limit, terms.clock, ascii_only or context.obj
    if game in GAMES or not (os.path.lexists(game) or "." in game or os.sep in game):
        position = start.position(game)
    else:
        if terms.opening_rule != FREE:
            raise InputError("a game from a file keeps its own opening rule")
        assumed = replace(start.assumptions(files_game), encoding=encoding)
        if not (first or second or light or start.moves):
            games = open_games(Path(game), assumed)
            if number is not None or len(games) == 1:
                found = records.pick(Path(game), games, number)
                loaded = (
                    found.load()
                )  # A game that cannot open is better told here than in the app.
                games = [replace(found, load=lambda: loaded)]
            if clock is not None:
                games = [replace(one, load=partial(_with_clock, one, clock)) for one in games]
            open_app(games, ascii_only, search.seed, limit)
            return
        position = start.after_moves(records.load(Path(game), assumed, number).position)
    for player in (first, second):
        if player and not _is_human(player):
            check_bot(player, position.game)
    one, two = (_limited(player, limit) for player in _seats(first, second, light))
    record = GameRecord(
        position, (one, two), opening=Opening(terms.opening_rule.lower()), clock=clock
    )
    record = with_opening(record, Random(search.seed))
    notes.print_notes()
    open_app(record, ascii_only, search.seed, limit)


def _with_clock(game: FoundGame, clock: ClockState) -> GameRecord:
    return replace(game.load(), clock=clock)


def _seats(first: str | None, second: str | None, light: bool) -> tuple[str, str]:
    """A seat that is not given goes to whoever is missing: the human, or the usual opponent."""

    def facing(player: str | None) -> str:
        return DEFAULT_OPPONENT if _is_human(player) else HUMAN

    first = first or (facing(second) if second else facing(HUMAN) if light else HUMAN)
    second = second or facing(first)
    return (second, first) if light and _is_human(first) else (first, second)


def _is_human(player: str | None) -> bool:
    return player is not None and player.strip().lower() == HUMAN


def _limited(player: str, limit: Limit) -> str:
    """A bot gets those of the command's limits that its spec does not name."""
    if _is_human(player):
        return HUMAN
    return player_named(player, limit.overridden_by(resolve(player).limit))
