"""How other programs write down a game of Gomoku."""

from engines.games import Move, Position
from engines.gomoku.formats import pgn, psq, sgf, sgf_syntax, sgf_writing, yixin
from engines.gomoku.rule import FREESTYLE, RENJU, STANDARD
from engines.records.formats.notations import numbers_in, offsets, pairs_of
from engines.records.formats.reading import Conventions, Reader, Writer


def _squares(text: str, start: Position) -> list[Move]:
    """Read the Gomocup protocol's x,y, which count from the top left."""
    return [Move(x, start.size - 1 - y) for x, y in pairs_of(numbers_in(text, least=0))]


CONVENTIONS = Conventions(
    readers=(
        Reader("Piskvork's .psq", psq.is_psq, psq.read),
        Reader("PlayOK's text", pgn.is_pgn, pgn.read),
        Reader("SGF", sgf_syntax.is_sgf, sgf.read),
        Reader("Yixin-Board's .sav", yixin.is_sav, yixin.read),
        Reader("Piskvork's .rec", psq.is_rec, psq.read_rec),
    ),
    writers={
        "sgf": Writer(sgf_writing.write, sgf_writing.left_out, holds_many_games=True),
        "psq": Writer(psq.write, psq.left_out),
    },
    endings=(".sgf", ".psq", ".rec", ".pos", ".sav", ".pgn"),
    notations={"x-y": _squares, "offsets": offsets},
    may_be_this_game=lambda moves: True,
    usual_sizes=(15, 19, 20),
    tournament_sizes=(15, 20),
    rule_clues={
        # Renju's opening rules go by their inventors' names.
        RENJU.name: "renju|^rif|yamaguchi|soos.rv|taraguchi|tarannikov|sakata|jonsson"
        "|连珠|連珠|рэндзю|有禁",
        FREESTYLE.name: "free.?style|^free$|fastgame|无禁",
        STANDARD.name: "standard|exact|playok",
    },
    other_games=("caro", "pente", "ninuki", "connect6", "connect 6"),
)
