"""A plain list of moves. A comment like `# ultimate rule=most-boards` can name the game."""

import re
from contextlib import suppress
from dataclasses import replace

from engines.errors import IllegalMoveError, RecordError
from engines.games import GAMES, Move, Position, Side, format_moves, new_game, parse_moves
from engines.records.formats.reading import Assumptions, FoundGame, play_gomoku
from engines.records.record import UNKNOWN, GameRecord

_HEADER = re.compile(r"#[ \t]*(\w+)((?:[ \t]+[\w-]+=\S+)*)[ \t]*$", re.MULTILINE)
_NOT_MOVES = re.compile(r"#.*|(?<!\S)\d+\.")
"""Comments, and move numbers."""
_LONGEST_LIST = 100_000
_LEAST_TO_TELL_ULTIMATE = 5
"""So many moves rarely obey Ultimate's forced boards by chance."""


def read_moves(text: str) -> list[Move]:
    if len(text) > _LONGEST_LIST:
        raise RecordError("it is too long for a list of moves")
    return parse_moves(_NOT_MOVES.sub(" ", text))


def read_pasted(text: str, start: Position) -> Position:
    """The moves follow `start`, unless a comment names their game."""
    text = text.replace("\r", "\n")  # As terminals paste line ends.
    if _header(text):
        return read(text, Assumptions())[0].load().position
    return start.play_all(read_moves(text))


def read(text: str, assumed: Assumptions) -> list[FoundGame]:
    moves = read_moves(text)
    if header := _header(text):
        stated = dict(option.lower().split("=", 1) for option in header[2].split())
        size = stated.get("size", "")
        assumed = Assumptions(
            header[1].lower(),
            int(size) if size.isdecimal() and len(size) < 9 else assumed.size,
            stated.get("rule", assumed.rule),
            stated.get("board"),
            stated.get("first-mark"),
            Side.named(stated["turn"]) if "turn" in stated else None,
        )
    elif not moves:
        raise RecordError("it holds no moves")
    note = ""
    if assumed.game is None:
        assumed = replace(assumed, game=_likeliest_game(moves, assumed))
        note = f"it names no game, and was read as {assumed.game}"
    return [
        FoundGame(
            "", lambda: GameRecord(_play(moves, assumed), (UNKNOWN, UNKNOWN)), note, note and "game"
        )
    ]


def _header(text: str) -> re.Match[str] | None:
    return next((found for found in _HEADER.finditer(text) if found[1].lower() in GAMES), None)


def _likeliest_game(moves: list[Move], assumed: Assumptions) -> str:
    evidence = {"tictactoe": moves}
    if len(moves) >= _LEAST_TO_TELL_ULTIMATE:
        # Only the start, so that a slip later on is reported rather than read as Gomoku.
        evidence["ultimate"] = moves[: _LEAST_TO_TELL_ULTIMATE + 1]
    for game, telling_moves in evidence.items():
        if assumed.size in (None, *GAMES[game].sizes) and assumed.rule in (
            None,
            *GAMES[game].rules,
        ):
            with suppress(IllegalMoveError):
                new_game(game).play_all(telling_moves)
                return game
    return "gomoku"


def _play(moves: list[Move], assumed: Assumptions) -> Position:
    assert assumed.game is not None
    if assumed.game == "gomoku" and assumed.board is None and assumed.turn is None:
        reach = max((max(move) + 1 for move in moves), default=0)
        size = assumed.size or next((size for size in (15, 19, 20) if reach <= size), 26)
        return play_gomoku(moves, size, None, assumed.rule)
    start = new_game(
        assumed.game,
        size=assumed.size,
        rule=assumed.rule,
        board=assumed.board,
        first_mark=assumed.first_mark,
        turn=assumed.turn,
    )
    return start.play_all(moves)


def write(record: GameRecord) -> str:
    """Only the moves, if they alone read back as the same game."""
    position = record.position
    game, moves = GAMES[position.game], format_moves(position.moves)
    with suppress(ValueError):
        if read(moves, Assumptions())[0].load().position == position:
            return f"{moves}\n"
    options = {
        "size": position.size if len(game.sizes) > 1 else None,
        "rule": position.rule,
        "board": position.start_board,
        "turn": None if position.start_turn is None else position.start_turn.name.lower(),
        "first-mark": position.marks[0] if position.marks != game.marks else None,
    }
    header = " ".join(f"{key}={value}" for key, value in options.items() if value)
    return f"# {position.game} {header}".rstrip() + f"\n{moves}\n"
