"""The dialogs that change who plays."""

from collections.abc import Callable
from functools import partial

from engines import InputError, Side, available_bots
from engines.bots import BotSpec, resolve
from engines.bots.catalog import LEVELS
from engines.bots.discovery import refuse_ambiguous
from engines.bots.info import LIMIT_OPTIONS
from engines.play.seats import BotSeat, PersonSeat, player_named
from engines.records import HUMAN
from tui.screens.play.view import MatchView
from tui.text import wording


def leave_game(view: MatchView, then: Callable[[], object]) -> None:
    if view.match.is_in_mid_game and not view.match.is_watched:
        view.confirm("New game", "Leave this game unfinished and start a new one?", then)
    else:
        then()


def change_seat(view: MatchView) -> None:
    match = view.match
    players = [HUMAN, *(info.name for info in available_bots(match.position.game))]

    def seat(side: Side, index: int) -> None:
        match.change_seat(side, BotSeat(players[index]) if index else PersonSeat())
        if match.outcome is not None:
            view.notify(f"{players[index]} takes that seat in the next game.", markup=False)

    def offer_players(side: Side) -> None:
        view.pick(f"Who plays {match.position.marks[side]}?", players, partial(seat, side))

    _pick_side(view, "Change a seat", offer_players)


def change_level(view: MatchView) -> None:
    match = view.match
    side, names = match.human_sides[0].opponent, [info.name for info in LEVELS]
    current = match.seat_at(side).player

    def start(index: int) -> None:
        leave_game(view, partial(match.start_next_game, change=(side, BotSeat(names[index]))))

    lines = [f"{info.name:<9}{info.summary}" for info in LEVELS]
    view.pick("Play against", lines, start, names.index(current) if current in names else 0)


def change_options(view: MatchView) -> None:
    match = view.match

    def accept(side: Side, text: str) -> Callable[[], object]:
        refuse_ambiguous(BotSpec.parse(text).name)
        resolve(text).implementation(match.position.game)
        return partial(match.change_seat, side, BotSeat(player_named(text)))

    def ask(side: Side) -> None:
        spec = match.seat_at(side).player
        try:
            info = resolve(spec).info
        except InputError as error:
            view.complain(wording.sentence(str(error)))
            return
        options = ", ".join([*(LIMIT_OPTIONS if info.takes_limit else ()), *info.options]) or "none"
        question = (
            f"As in mcts:time=2,exploration=0.7. The options of {info.name}: {options}. "
            "A change starts the match's score again."
        )
        view.ask("A bot and its options", question, spec, partial(accept, side))

    _pick_side(view, "Set a bot's options", ask)


def _pick_side(view: MatchView, title: str, then: Callable[[Side], object]) -> None:
    """Between bots the match waits, since the next game would swap the sides under the dialog."""
    match = view.match
    if not match.human_sides:
        match.set_paused(True)
    seats = [f"{match.position.marks[side]}: {view.record.shown_players[side]}" for side in Side]
    view.pick(title, seats, lambda index: then(Side(index)), match.position.turn)
