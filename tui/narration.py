"""What the status line says about a match."""

from engines.arena.match import Match
from tui import wording
from tui.widgets.status_line import Status


def match_status(match: Match, advice: str, busy_since: float | None, is_compiling: bool) -> Status:
    position = match.position
    player, mark = match.players[position.turn], position.marks[position.turn]
    if match.outcome is not None:
        return _ending(match)
    if match.is_humans_turn:
        headline = "Your move." if len(match.human_sides) == 1 else f"{mark} to move."
        return Status(headline, advice)
    if busy_since is None:
        return Status("Paused.", "p resumes · . plays one move")
    if is_compiling:
        return Status(
            f"Compiling {player}…",
            "Only the first time; the keys still work.",
            busy_since=busy_since,
        )
    return Status(f"{player} is thinking…", "f makes it move now", busy_since=busy_since)


def _ending(match: Match) -> Status:
    outcome, humans = match.outcome, match.human_sides
    assert outcome is not None
    headline = f"{wording.result_text(match.position, match.players, outcome)}."
    if not humans and not match.is_paused:
        return Status(headline, "The next game follows; p pauses.", "-over")
    return Status(
        headline, "n rematch · w swap sides", "-won" if outcome.winner in humans else "-over"
    )
