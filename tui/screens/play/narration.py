"""What the status line and the prompt say about a match."""

from collections.abc import Callable
from itertools import takewhile

from engines import Side
from engines.games.steps import Choice
from engines.play.cursor import Cursor
from engines.play.match import Match
from engines.records.record import HUMAN, Help, is_counted
from tui.screens.play.turns import TurnTaker
from tui.screens.shared.narration import compiling
from tui.text import wording
from tui.widgets.status_line import Status

_SETTLED_AFTER = 6

KeyText = Callable[[str], str]


def match_status(match: Match, turns: TurnTaker, advice: str, key: KeyText) -> Status:
    task = match.task
    if task is None:
        return _ending(match)
    player = task.seat.player
    if turns.has_failed:
        return Status(f"{player} failed.", f"{key('p')} tries again", "-error")
    if match.is_paused and turns.busy_since is None and (match.is_bots_turn or match.game.clock):
        stepping = " · . plays one move" if match.is_bots_turn else ""
        return Status("Paused.", f"{key('p')} resumes{stepping}")
    if match.is_humans_turn:
        what = "choice" if task.step.choices else "move"
        if len(match.human_sides) == 1:
            has_colour = _is_unsettled(match.game.cursor) and not task.step.instruction
            colour = f", as {task.position.marks[task.step.side]}" if has_colour else ""
            return Status(f"Your {what}{colour}.", task.step.instruction or news(match) or advice)
        verb = "choose" if task.step.choices else "move"
        return Status(
            f"{person_at(match, task.step.side)} to {verb}.", task.step.instruction or advice
        )
    if turns.compile is not None:
        return compiling(player, turns.compile)
    return Status(f"{player} is thinking…", hurrying(turns, key), busy_since=turns.busy_since)


def hurrying(turns: TurnTaker, key: KeyText) -> str:
    """Name the key that hurries the bot on turn, if it can be hurried."""
    return f"{key('f')} makes it move now" if turns.can_hurry else ""


def news(match: Match) -> str:
    """What happened in the opening since the player on turn last acted, besides stones."""
    now = match.game.cursor
    if now.opening.dealt and len(now.position.moves) <= now.opening.dealt + 1:
        return f"The first {now.opening.dealt} moves were dealt, for an even game."
    if _is_unsettled(now):
        for cursor in takewhile(lambda one: one.place != now.place, now.earlier()):
            if isinstance(choice := cursor.next_action, Choice):
                name = wording.player_name(match.record.shown_players, now.step.side.opponent)
                return wording.decision(name, choice, cursor.step, cursor.position)
    return ""


def person_at(match: Match, side: Side) -> str:
    """One of two people. While colours may still change, a colour names nobody."""
    name, mark = match.record.names[side], match.position.marks[side]
    if match.game.cursor.step.instruction:
        return name or f"Player {match.game.place_of(side) + 1}"
    return f"{name} ({mark})" if name else mark


def result_line(match: Match) -> str:
    outcome, players = match.outcome, match.record.shown_players
    assert outcome is not None
    if Help.SEAT in match.game.helps:
        players = (HUMAN, HUMAN)
    return f"{wording.result_text(match.position, players, outcome)}."


def why_not_counted(match: Match) -> str:
    record = match.record
    if record.first_ending is not None:
        return "The game counts as it first ended."
    if is_counted(record.helps):
        return ""
    is_retry = Help.RETRY in match.game.helps
    return f"Not counted: {'it is a second try' if is_retry else 'a seat changed hands'}."


def _is_unsettled(cursor: Cursor) -> bool:
    """Whether colours may just have changed hands."""
    return bool(cursor.opening.decisions) and len(cursor.position.moves) <= _SETTLED_AFTER


def _ending(match: Match) -> Status:
    outcome, humans = match.outcome, match.human_sides
    assert outcome is not None
    if not humans:
        next_game = (
            "p starts the next game." if match.is_paused else "The next game follows; p pauses."
        )
        return Status(result_line(match), next_game, "-over")
    tone = "-won" if outcome.winner in humans else "-over"
    return Status(result_line(match), "n rematch · v review", tone)
