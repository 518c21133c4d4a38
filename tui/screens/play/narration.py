"""What the status line and the prompt say about a match."""

from collections.abc import Callable
from itertools import takewhile

from engines import Side
from engines.games.steps import Choice
from engines.play.cursor import Cursor
from engines.play.snapshot import Offer, Proposal, Snapshot
from engines.records.record import HUMAN, Help
from tui.screens.play.turns import TurnTaker
from tui.screens.shared.narration import compiling
from tui.text import wording
from tui.widgets.status_line import Status

_SETTLED_AFTER = 6

KeyText = Callable[[str], str]


def match_status(now: Snapshot, turns: TurnTaker, advice: str, key: KeyText) -> Status:
    task = now.task
    if task is None:
        return _ending(now)
    player = task.seat.shown_name
    if turns.has_failed:
        return Status(f"{player} failed.", f"{key('p')} tries again", "-error")
    if now.is_paused and turns.busy_since is None and (now.is_bots_turn or now.record.clock):
        stepping = " · . plays one move" if now.is_bots_turn else ""
        return Status("Paused.", f"{key('p')} resumes{stepping}")
    if now.is_humans_turn:
        what = "choice" if task.step.choices else "move"
        if len(now.human_sides) == 1:
            has_colour = _is_unsettled(now.cursor) and not task.step.instruction
            colour = f", as {task.position.marks[task.step.side]}" if has_colour else ""
            return Status(f"Your {what}{colour}.", task.step.instruction or news(now) or advice)
        verb = "choose" if task.step.choices else "move"
        return Status(
            f"{person_at(now, task.step.side)} to {verb}.", task.step.instruction or advice
        )
    if turns.compile is not None:
        return compiling(player, turns.compile)
    return Status(f"{player} is thinking…", hurrying(turns, key), busy_since=turns.busy_since)


def rule_for_a_newcomer(now: Snapshot) -> str:
    """Explain the rule that has just come into play, to a person who is to move or has moved."""
    position = now.position
    if now.task is None or now.task.step.instruction or now.is_paused or not now.human_sides:
        return ""
    last, mover = position.marks[position.turn.opponent], position.marks[position.turn]
    if now.faces_a_bot:
        last, mover = (last, "you") if now.is_humans_turn else ("You", mover)
    return position.rule_in_force(last, mover)


def hurrying(turns: TurnTaker, key: KeyText) -> str:
    """Name the key that hurries the bot on turn, if it can be hurried."""
    return f"{key('f')} makes it move now" if turns.can_hurry else ""


def news(now: Snapshot) -> str:
    """Say what happened in the opening since the player on turn last acted, besides stones."""
    cursor = now.cursor
    dealt = cursor.opening.dealt
    if dealt and len(cursor.position.moves) <= dealt + 1:
        return f"The first {dealt} moves were dealt, for an even game."
    if _is_unsettled(cursor):
        for earlier in takewhile(lambda one: one.place != cursor.place, cursor.earlier()):
            if isinstance(choice := earlier.next_action, Choice):
                name = wording.player_name(now.record.shown_players, cursor.step.side.opponent)
                return wording.decision(name, choice, earlier.step, earlier.position)
    return ""


def question(now: Snapshot, offer: Offer) -> tuple[str, str]:
    """Return the title and the question with which an offer is put to the other person."""
    side = now.side_at(offer.place)
    asker, other = person_at(now, side), person_at(now, side.opponent)
    if offer.proposal is Proposal.DRAW:
        return "Draw", f"{asker} offers a draw. {other}, do you accept?"
    if offer.target is None or offer.target == now.cursor:
        return "Undo", "Do both players agree to play on?"
    return "Undo", f"{asker} asks to take back {offer.target.next_action}. {other}, do you agree?"


def person_at(now: Snapshot, side: Side) -> str:
    """Name one of two people. While colours may still change, a colour names nobody."""
    name, mark = now.record.names[side], now.position.marks[side]
    if now.cursor.step.instruction:
        return name or f"Player {now.place_of(side) + 1}"
    return f"{name} ({mark})" if name else mark


def result_line(now: Snapshot) -> str:
    outcome, players = now.outcome, now.record.shown_players
    assert outcome is not None
    if Help.SEAT in now.helps:
        players = (HUMAN, HUMAN)
    return f"{wording.result_text(now.position, players, outcome)}."


def why_not_counted(now: Snapshot) -> str:
    if now.is_counted:
        return ""
    if now.record.first_ending is not None:
        return "The game counts as it first ended."
    is_retry = Help.RETRY in now.helps
    return f"Not counted: {'it is a second try' if is_retry else 'a seat changed hands'}."


def _is_unsettled(cursor: Cursor) -> bool:
    """Return whether colours may just have changed hands."""
    return bool(cursor.opening.decisions) and len(cursor.position.moves) <= _SETTLED_AFTER


def _ending(now: Snapshot) -> Status:
    outcome, humans = now.outcome, now.human_sides
    assert outcome is not None
    if not humans:
        next_game = (
            "p starts the next game." if now.is_paused else "The next game follows; p pauses."
        )
        return Status(result_line(now), next_game, "-over")
    tone = "-won" if outcome.winner in humans else "-over"
    return Status(result_line(now), "n rematch · v review", tone)
