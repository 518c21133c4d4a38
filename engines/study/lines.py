"""What a move leads to, by the master's search of the reply. Its proofs are never wrong."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from engines.games import Move, Position
from engines.games.boards import FORCED
from engines.games.registry import set_up_like
from engines.records.scored_line import Prospect
from engines.search import Limit, SearchResult
from engines.study.chances import winning_chances

JUDGE = "master:lines=2"
"""With a single line, a master would answer an only move at once, and not know its value."""

Think = Callable[[Position, Limit], SearchResult]
Look = tuple[int, float]
"""The nodes of a search, and the chances under which no longer one follows."""

_NODES_TO_FINISH = 50_000


def prospect_in(position: Position, result: SearchResult) -> Prospect:
    return Prospect(result.line, winning_chances(position.game, result.score), result.win_in)


def ending(position: Position, move: Move) -> Prospect | None:
    """None unless the move ends the game."""
    if (outcome := position.play(move).outcome) is None:
        return None
    if outcome.winner is None:
        return Prospect((move,), 0.5)
    is_won = outcome.winner is position.turn
    return Prospect((move,), float(is_won), 1 if is_won else -1)


def prospect_of(position: Position, move: Move, think: Think, looks: Iterable[Look]) -> Prospect:
    """Ever longer searches, until one proves the result or finds the move poor enough."""
    found = ending(position, move)
    if found is None:
        after = position.play(move)
        for nodes, least in looks:
            found = prospect_in(after, think(after, Limit(nodes=nodes))).before(move)
            if found.win_in is not None or found.chances < least:
                break
    assert found is not None
    return found


def played_out(position: Position, prospect: Prospect, think: Think) -> Prospect:
    """With a proven line carried on to the end of the game: a search stops once that is plain."""
    end = position.play_all(prospect.line)
    while prospect.win_in is not None and end.outcome is None:
        rest = think(end, Limit(nodes=_NODES_TO_FINISH))
        if rest.win_in is None:
            break
        end = end.play_all(rest.line)
    return replace(prospect, line=end.moves[len(position.moves) :])


def with_turn_passed(position: Position) -> Position:
    """The opponent's best move there is the threat. In Ultimate that is a free move."""
    return set_up_like(position, position.board.replace(FORCED, "."), position.turn.opponent)
