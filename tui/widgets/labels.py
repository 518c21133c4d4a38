"""What analysis and hints write on a board's empty cells."""

from collections.abc import Sequence

from engines import Candidate, Move, Position, SearchResult
from engines.records.tree import Note
from engines.search.values import moves_in
from engines.study.chances import winning_chances
from engines.study.review import LEAST_LOSS, Grade
from tui.text import wording
from tui.widgets.boards.board import Label

_MOST_WEIGHED = 9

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


def valued_moves(
    position: Position, candidates: Sequence[Candidate], *, by_tenths: bool
) -> dict[Move, Label]:
    """Where a cell has room for one digit, that is the rank, or else the chances in tenths."""
    labels = {}
    chances = [winning_chances(position.game, one.score) for one in candidates]
    for rank, (candidate, share) in enumerate(zip(candidates, chances, strict=True), 1):
        label, shortfall = label_for(position, candidate, rank), chances[0] - share
        if by_tenths and label.texts[-1] == str(rank):
            tone = "bad" if shortfall >= LEAST_LOSS[Grade.MISTAKE] else label.tone
            label = Label((label.texts[0], str(min(9, int(share * 10)))), tone)
        if rank <= _MOST_WEIGHED or shortfall < LEAST_LOSS[Grade.BLUNDER]:
            labels[candidate.move] = label
    return labels


def written_labels(position: Position, note: Note) -> dict[Move, Label]:
    """Return a file's own labels. A star stands for one that is too long, or not plain ASCII."""
    return {
        move: Label(
            (text, "*") if text and text.isascii() and text.isprintable() else ("*",), "even"
        )
        for move, text in note.labels or ()
        if position.is_on_board(move) and position[move] is None
    }


def weighed_moves(result: SearchResult, *, by_visits: bool) -> dict[Move, Label]:
    """Return the moves that a search has weighed, best first: by their visits, or else by their
    values.
    """
    labels = {}
    for rank, candidate in enumerate(result.candidates[:_MOST_WEIGHED], 1):
        if candidate.win_in is not None:
            letter = "W" if candidate.win_in > 0 else "L"
            texts: tuple[str, ...] = (f"{letter}{moves_in(candidate.win_in)}", letter)
        elif by_visits:
            count = candidate.nodes
            # A lone digit would pass for a rank.
            texts = (
                f"{count:2,}",
                wording.count(count).rjust(2),
                f"{count / 1000:.0f}k",
                f"{count / 1e6:.1f}M".removeprefix("0"),
            )
        else:
            bound, value = "" if candidate.exact else "≤", wording.value(candidate.score, None)
            short = value.replace("0.", ".")
            tenths = f"{round(candidate.score or 0, 1) + 0:+.1f}".replace("0.", ".")
            texts = (
                bound + value,
                bound + short,
                bound + tenths,
                bound + tenths.lstrip("+"),
                bound or tenths,
            )
        labels[candidate.move] = Label((*texts, str(rank)), "good" if rank == 1 else "even")
    return labels
