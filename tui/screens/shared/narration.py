"""What the status line says about a match or a job."""

from engines.play.match import Match
from tui.jobs.runner import JobReported, Phase
from tui.text import wording
from tui.widgets.status_line import Status

_COMPILING_NOTE = "Only the first time; the keys still work."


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
            _COMPILING_NOTE,
            busy_since=busy_since,
        )
    return Status(f"{player} is thinking…", "f makes it move now", busy_since=busy_since)


def job_status(report: JobReported, doing: str, done: Status, detail: str = "") -> Status:
    started = report.job.started
    match report.phase:
        case Phase.COMPILING:
            return Status("Compiling…", _COMPILING_NOTE, busy_since=started)
        case Phase.THINKING:
            return Status(doing, detail, busy_since=started)
        case Phase.FAILED:
            return Status("Failed.", wording.failure(report.news), "-error")
    return done


def _ending(match: Match) -> Status:
    outcome, humans = match.outcome, match.human_sides
    assert outcome is not None
    headline = f"{wording.result_text(match.position, match.players, outcome)}."
    if not humans and not match.is_paused:
        return Status(headline, "The next game follows; p pauses.", "-over")
    return Status(
        headline,
        "n rematch · w swap sides · v review",
        "-won" if outcome.winner in humans else "-over",
    )
