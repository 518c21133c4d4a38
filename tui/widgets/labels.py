"""What analysis and hints write on a board's empty cells."""

from engines import Candidate, Position
from engines.analysis.chances import winning_chances
from engines.search.values import moves_in
from tui.text import wording
from tui.widgets.boards.board import Label

THREAT_LABEL = Label((" ! ", "!"), "bad")
HINT_LABEL = Label(("hint", " ! ", "!"), "good")


def label_for(position: Position, candidate: Candidate, rank: int) -> Label:
    if candidate.win_in is not None:
        letter, tone = ("W", "good") if candidate.win_in > 0 else ("L", "bad")
        moves = moves_in(candidate.win_in)
        return Label((wording.value(None, candidate.win_in), f"{letter}{moves}", letter), tone)
    if candidate.score == 0 and position.play_all(candidate.line).outcome is not None:
        return Label(("draw", "="), "even")
    chances = min(0.99, winning_chances(position.game, candidate.score))
    return Label((f"{chances:.0%}", str(rank)), "good" if rank == 1 else "even")
