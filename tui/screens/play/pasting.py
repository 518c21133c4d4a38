"""What is pasted is a whole game: it extends the match's, replaces it, or opens for study."""

from dataclasses import replace

from engines import InputError, Position
from engines.games import start_of
from engines.records import GameRecord
from tui.screens.play.view import MatchView


def take_pasted_game(view: MatchView, record: GameRecord) -> None:
    match, pasted = view.match, record.position
    played = match.position.moves

    def take_afresh() -> None:
        match.start_next_game()
        match.play_for_both(pasted.moves)

    if record.verdict or record.is_annotated or not _fits(view, pasted):
        view.services.navigator.open_study(record)
    elif match.outcome is None and pasted.moves[: len(played)] == played:
        if len(pasted.moves) > len(played):
            match.play_for_both(pasted.moves[len(played) :])
    elif match.is_in_mid_game:
        view.confirm("Paste", "Leave this game for the pasted one?", take_afresh)
    else:
        take_afresh()


def _fits(view: MatchView, pasted: Position) -> bool:
    """Not if it is for another board or opening, or is over and so nothing to play on against."""
    game = view.match.game
    is_finished = pasted.outcome is not None and len(view.match.human_sides) < 2
    played = game.position.moves
    extends = game.outcome is None and pasted.moves[: len(played)] == played
    if start_of(pasted) != game.root.position or is_finished:
        return False
    if game.cursor.opening.dealt:
        return extends
    try:
        (game.cursor.opening if extends else replace(game.cursor.opening, decisions=())).fitted_to(
            pasted
        )
    except InputError:
        return False
    return True
