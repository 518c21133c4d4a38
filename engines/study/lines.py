"""What a move leads to, by the master's search of the reply. Its proofs are never wrong."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from engines.bots.proofs import SEARCHING_MASTER
from engines.games import Move, Position
from engines.games.boards import FORCED
from engines.games.registry import set_up_like
from engines.records.scored_line import ScoredLine
from engines.search import Limit, SearchResult
from engines.study.chances import winning_chances

JUDGE = f"{SEARCHING_MASTER},lines=2"
"""With a single line, a master would answer an only move at once, and not know its value.

By a proof of the whole game, it would take every other way to win for a win that was let go.
"""

Think = Callable[[Position, Limit], SearchResult]
Look = tuple[int, float]
"""It pairs the nodes of a search with the chances under which no longer one follows."""

_NODES_TO_FINISH = 50_000


def scored_line_of(position: Position, result: SearchResult) -> ScoredLine:
    return ScoredLine(result.line, winning_chances(position.game, result.score), result.win_in)


def ending(position: Position, move: Move) -> ScoredLine | None:
    """Return the move's scored line if it ends the game, and otherwise None."""
    if (outcome := position.play(move).outcome) is None:
        return None
    if outcome.winner is None:
        return ScoredLine((move,), 0.5)
    is_won = outcome.winner is position.turn
    return ScoredLine((move,), float(is_won), 1 if is_won else -1)


def score_move(position: Position, move: Move, think: Think, looks: Iterable[Look]) -> ScoredLine:
    """Search ever longer, until a search proves the result or finds the move poor enough."""
    found = ending(position, move)
    if found is None:
        after = position.play(move)
        for nodes, least in looks:
            found = scored_line_of(after, think(after, Limit(nodes=nodes))).before(move)
            if found.win_in is not None or found.chances < least:
                break
    assert found is not None
    return found


def played_out(position: Position, scored_line: ScoredLine, think: Think) -> ScoredLine:
    """Carry a proven line on to the end of the game, since a search stops once that is plain."""
    end = position.play_all(scored_line.line)
    while scored_line.win_in is not None and end.outcome is None:
        rest = think(end, Limit(nodes=_NODES_TO_FINISH))
        if rest.win_in is None:
            break
        end = end.play_all(rest.line)
    return replace(scored_line, line=end.moves[len(position.moves) :])


def with_turn_passed(position: Position) -> Position:
    """The opponent's best move there is the threat. In Ultimate that is a free move."""
    return set_up_like(position, position.board.replace(FORCED, "."), position.turn.opponent)
