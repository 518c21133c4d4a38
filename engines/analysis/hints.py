"""Why a move is good, in words, where there is a plain reason."""

from engines.games import Move, Position
from engines.games.gomoku import Gomoku
from engines.games.lines import LinePosition
from engines.games.renju import fours_and_threes
from engines.games.ultimate import BOARD_NAMES, Ultimate, board_and_cell


def reason_for(position: Position, move: Move, win_in: int | None = None) -> str:
    """Completes "The move ...". Empty if there is nothing plain to say."""
    after = position.play(move)
    if after.outcome is not None and after.outcome.winner is position.turn:
        return "wins"
    reasons = []
    if isinstance(position, LinePosition):
        reasons = _line_reasons(position, move)
    elif isinstance(after, Ultimate):
        reasons = _ultimate_reasons(after, move)
    if win_in is not None and win_in > 0:
        reasons.append(f"forces a win in {(win_in + 1) // 2}")
    return (
        " and ".join([", ".join(reasons[:-1]), reasons[-1]])
        if len(reasons) > 1
        else "".join(reasons)
    )


def _line_reasons(position: LinePosition, move: Move) -> list[str]:
    side, is_gomoku = position.turn, isinstance(position, Gomoku)
    reasons = []
    if position.completes_line(move, side.opponent):
        reasons.append("blocks a four" if is_gomoku else "blocks a line")
    if is_gomoku:
        if not reasons and fours_and_threes(position, move, side.opponent).straight_fours:
            reasons.append("blocks an open three")
        made = fours_and_threes(position, move, side)
        threats = made.fours + made.straight_fours + made.threes
        single = "makes a four" if made.fours else "makes an open three"
    else:
        after = position.play(move)
        threats = sum(after.completes_line(other, side) for other in after.legal_moves())
        single = "threatens to win"
    return reasons + (["makes a double threat"] if threats > 1 else [single] * threats)


def _ultimate_reasons(after: Ultimate, move: Move) -> list[str]:
    board, _ = board_and_cell(move)
    reasons = (
        [f"wins the {BOARD_NAMES[board]} board"] if after.board_winners[board] is not None else []
    )
    if after.outcome is None and after.forced_board is None:
        reasons.append("gives the opponent a free move")
    return reasons
