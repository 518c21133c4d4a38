"""Says what is wrong with a move in terms of what a learner can see on the board."""

from dataclasses import dataclass

from engines.games import Move, Position
from engines.games.sight import Sight
from engines.records.scored_line import ScoredLine
from engines.study.hints import reason_for


@dataclass(frozen=True)
class Fault:
    text: str
    """It completes "This ..."."""
    cells: tuple[Move, ...]
    """These show it on the board."""
    topics: tuple[str, ...]
    """They lead to the lesson that would have helped, the most fitting first."""


def fault_in(position: Position, played: ScoredLine, best: ScoredLine) -> Fault:
    """Explain why a move is worse than the best, by the plainest thing that it overlooks."""
    after = position.play(played.move)
    threat = position.threat_of(position.turn.opponent)
    was_faster = best.win_in == 1 or (best.win_in == 3 and position.threat_of(position.turn))
    if threat and played.loses and after.outcome is None and not was_faster:
        if after.threat_of(after.turn) == threat:
            return Fault(f"leaves {threat} unanswered", threat.cells, (f"{threat.kind} ignored",))
        if not best.wins and (blocked := _wrong_block(position, played, threat)):
            return blocked
    if best.wins and not played.wins:
        return missed_win(position, best)
    return _allowed(position, played, best)


def refutation(position: Position, played: ScoredLine, best: ScoredLine) -> Fault:
    """Explain a wrong move to somebody who will try again, and so without naming the right one."""
    fault, after, reply = (
        fault_in(position, played, best),
        position.play(played.move),
        played.reply(),
    )
    if str(best.move) not in fault.text.replace(",", " ").split():
        return fault
    own = position.threat_of(position.turn)
    text = f"wastes {own}" if own else "lets the win go" if best.wins else "is too slow"
    if reply.line:
        text += f": {after.marks[after.turn]} answers {_plan(after, reply)[0]}"
    return Fault(text, own.cells if own else (), fault.topics)


def missed_win(position: Position, best: ScoredLine) -> Fault:
    themes = _themes(position, best)
    own = position.threat_of(position.turn)
    if own is not None and best.win_in == 1:
        return Fault(f"misses the win: {best.move} completes {own}", own.cells, ("win in one",))
    if best.win_in == 1:
        return Fault(f"misses {best.move}, which wins at once", (best.move,), ("win in one",))
    if own is not None and best.win_in == 3:
        text = f"wastes {own}: after {best.move} it cannot be stopped"
        return Fault(text, own.cells, (f"{own.kind} wasted", *themes))
    plan, cells = _plan(position, best)
    return Fault(f"misses a win that starts with {plan}", cells, _topics(plan, best, themes))


def _wrong_block(position: Position, played: ScoredLine, threat: Sight) -> Fault | None:
    after, reply = position.play(played.move), played.reply()
    if not reply.line or not position.effects(played.move):
        return None
    plan, cells = _plan(after, reply)
    text = f"meets {threat} in the wrong way: {after.marks[after.turn]} goes on with {plan}"
    return Fault(text, (*threat.cells, *cells), ("wrong block", *_themes(after, reply)))


def _allowed(position: Position, played: ScoredLine, best: ScoredLine) -> Fault:
    after, reply = position.play(played.move), played.reply()
    if after.outcome is not None or not reply.line:
        return Fault(f"is weaker than {best.move}", (best.move,), ("quiet move",))
    opponent, (plan, cells) = after.marks[after.turn], _plan(after, reply)
    topics = _topics(plan, reply, _themes(after, reply))
    if sent := after.sending():
        text = f"{sent.kind}, and {opponent} plays {plan}"
        return Fault(text, cells, ("sent" if sent.cells else "gives a free move", *topics))
    if plan == str(reply.move) and not reply.wins:
        text = f"is too slow: it leaves {opponent} time for {plan}, while {best.move} was urgent"
        return Fault(text, (best.move, *cells), ("quiet move",))
    return Fault(
        f"lets {opponent} play {plan}", cells, tuple(f"{one} allowed" for one in topics) + topics
    )


def _plan(position: Position, line: ScoredLine) -> tuple[str, tuple[Move, ...]]:
    """Describe a line by its first move, since the later ones cannot be seen on the board."""
    reason = reason_for(position, line.move) or ("prepares a forced win" if line.wins else "")
    return f"{line.move}, which {reason}" if reason else str(line.move), (line.move,)


def _themes(position: Position, line: ScoredLine) -> list[str]:
    is_whole = line.wins and position.play_all(line.line).outcome is not None
    return position.themes(line.line) if is_whole else []


def _topics(plan: str, line: ScoredLine, themes: list[str]) -> tuple[str, ...]:
    is_double = "double threat" in plan and (line.win_in or 0) <= 5
    return (*(["double threat"] if is_double else []), *themes, "quiet move")
