"""`inarow replay`, and the command line that a forfeit's report gives for it."""

import os
import shlex
import subprocess
from contextlib import closing
from dataclasses import replace
from typing import Annotated

import typer

from engines.arena.referee import Fixture, PlayedGame, Referee
from engines.arena.tournament import Tournament
from engines.bots import BotSpec, check_bot
from engines.games import GAMES, format_moves
from engines.games.notation import parse_move
from engines.games.opening import FREE, Opening
from engines.games.steps import Choice
from tui.cli import options
from tui.text import wording


def replay(
    game: options.GameName,
    first: Annotated[str, typer.Argument(metavar="FIRST", help="The bot that starts.")],
    second: Annotated[str, typer.Argument(metavar="SECOND", help="The other.")],
    *,
    script: Annotated[
        str,
        options.option("--then", "MOVES", "Played after the opening, whatever the bots answer."),
    ] = "",
    margin: options.Margin = None,
    terms: options.Terms,
    start: options.Board,
    search: options.Searching,
) -> None:
    """Take two bots through one game again. A forfeit's report gives this command."""
    opening, choices = start.position(game), {choice.value: choice for choice in Choice}
    actions = tuple(choices.get(word) or parse_move(word) for word in script.split())
    rule = Opening(terms.opening_rule.lower())
    rule.fitted_to(opening)
    for spec in (first, second):
        check_bot(spec, game)
    referee = Referee(
        opening.game,
        (first, second),
        search.limit,
        clock=terms.clock,
        margin=margin,
        title="replay",
    )
    with closing(referee):
        played = referee(Fixture(0, (0, 1), opening, search.seed or 0, rule, script=actions))
    record = played.record
    assert record.outcome is not None
    print(f"{wording.result_text(record.position, record.shown_players, record.outcome)}.")
    print(record.comment or f"Moves: {format_moves(record.position.moves)}")


def with_replay_command(game: PlayedGame, tournament: Tournament) -> PlayedGame:
    if not game.is_forfeit:
        return game
    comment = f"{game.forfeit_report.rstrip()}\nTo replay it:\n{_command(game, tournament)}"
    return replace(game, record=replace(game.record, comment=comment))


def _command(game: PlayedGame, tournament: Tournament) -> str:
    fixture, limit, clock = game.fixture, tournament.limit, tournament.clock
    opening, rules = fixture.opening, GAMES[fixture.opening.game]
    flags = {
        "size": opening.size if len(rules.sizes) > 1 else None,
        "rule": opening.rule,
        "board": opening.start_board,
        "turn": None if opening.start_turn is None else opening.start_turn.name.lower(),
        "first-mark": opening.marks[0] if opening.marks != rules.marks else None,
        "opening-rule": None
        if fixture.rule.rule == FREE or fixture.rule.dealt
        else fixture.rule.rule,
        "clock": clock and f"{clock.base:.3f}s+{clock.increment:.3f}s",
        "time": limit.time,
        "nodes": limit.nodes,
        "depth": limit.depth,
        "margin": tournament.margin,
        "seed": fixture.seed,
        "moves": format_moves(opening.moves) or None,
        "then": " ".join(map(str, game.actions)) or None,
    }
    specs = (
        str(BotSpec.parse(tournament.specs[entrant]).anchored()) for entrant in fixture.entrants
    )
    words = ["inarow", "replay", opening.game, *specs]
    words += [
        word
        for flag, value in flags.items()
        if value is not None
        for word in (f"--{flag}", str(value))
    ]
    return shlex.join(words) if os.name == "posix" else subprocess.list2cmdline(words)
