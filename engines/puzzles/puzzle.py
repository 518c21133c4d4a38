"""A position with a task, and the sets of them that ship with inarow."""

import functools
import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engines.games import Move, Position, Side, new_game, parse_moves
from engines.records.prospect import Prospect

_SETS = Path(__file__).with_name("sets")

DEFENCE = "only defence"


@dataclass(frozen=True)
class Puzzle:
    game: str
    rule: str | None
    size: int
    moves: tuple[Move, ...]
    solutions: tuple[Move, ...]
    """The first moves that win quickest, or the one that holds. Others may do too."""
    win_in: int | None
    """In plies. Without it, the task is to find one move that holds the game."""
    rating: int
    themes: tuple[str, ...]
    chances: float = 1.0
    """What a solution keeps."""
    board: str | None = None
    turn: Side | None = None
    first_mark: str | None = None

    @classmethod
    def at(
        cls, position: Position, solutions: Iterable[Move], best: Prospect, rating: int
    ) -> "Puzzle":
        """`best` is the first solution's, played out if it wins."""
        themes = position.themes(best.line) if best.wins else [DEFENCE]
        return cls(
            position.game,
            position.rule,
            position.size,
            position.moves,
            tuple(solutions),
            best.win_in if best.wins else None,
            rating,
            tuple(themes),
            best.chances,
            board=position.start_board,
            turn=position.start_turn,
            first_mark="O" if position.marks[0] == "O" else None,
        )

    @functools.cached_property
    def position(self) -> Position:
        start = new_game(
            self.game,
            size=self.size,
            rule=self.rule,
            board=self.board,
            first_mark=self.first_mark,
            turn=self.turn,
        )
        return start.play_all(self.moves)

    @functools.cached_property
    def id(self) -> str:
        """It stays the same when the sets change around it."""
        turn = None if self.turn is None else int(self.turn)
        facts = [self.game, self.rule, self.size, self.board, turn, *map(str, self.moves)]
        return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:10]

    def to_json(self) -> dict[str, Any]:
        start = {"board": self.board, "turn": self.turn, "first_mark": self.first_mark}
        return (
            {
                "rule": self.rule,
                "size": self.size,
                "moves": list(map(str, self.moves)),
                "win_in": self.win_in,
                "solutions": list(map(str, self.solutions)),
                "rating": self.rating,
                "themes": list(self.themes),
            }
            | ({"chances": round(self.chances, 2)} if self.win_in is None else {})
            | {key: value for key, value in start.items() if value is not None}
        )

    @classmethod
    def from_json(cls, game: str, data: dict[str, Any]) -> "Puzzle":
        moves, solutions = (
            tuple(parse_moves(" ".join(data[key]))) for key in ("moves", "solutions")
        )
        return cls(
            game,
            data["rule"],
            data["size"],
            moves,
            solutions,
            data["win_in"] and int(data["win_in"]),
            int(data["rating"]),
            tuple(map(str, data["themes"])),
            float(data.get("chances", 1)),
            data.get("board"),
            Side(data["turn"]) if "turn" in data else None,
            data.get("first_mark"),
        )


@functools.cache
def shipped(game: str) -> list[Puzzle]:
    """Of every rule. Empty for a game that has none."""
    files = sorted(_SETS.glob(f"{game}*.jsonl"))
    lines = (line for file in files for line in file.read_text().splitlines())
    return [Puzzle.from_json(game, json.loads(line)) for line in lines]
