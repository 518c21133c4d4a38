"""Starts a game against a bot from a position that is being studied."""

from functools import partial

from engines import Position, Side
from engines.bots.trust import is_built_in
from engines.play.seats import normalise_spec, to_play_on
from engines.records import HUMAN, GameRecord
from tui.screens.shared.base import AppScreen
from tui.screens.study.desk import BoardDesk


def play_on(
    screen: AppScreen,
    desk: BoardDesk,
    studied: GameRecord,
    position: Position,
    side: Side | None = None,
) -> None:
    if position.outcome is not None:
        desk.complain("The game is over here.")
        return
    record = to_play_on(studied, position, side)
    start = partial(screen.services.navigator.start_match, record)
    bot = next((name for name in record.players if name != HUMAN), None)
    is_recorded = bot in list(map(normalise_spec, studied.players))
    if bot is None or (is_recorded and is_built_in(bot, position.game)):
        start()
    elif is_recorded:
        screen.confirm("Play on", f"This will run {bot}. Go on?", start)
    else:
        screen.notify(f"You play {bot}; s changes that.", markup=False)
        start()
