"""A position with a task, and the sets of them that ship with inarow."""

import functools
import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta, Struct

from engines.games import GAMES, Move, Position, Side, new_game
from engines.games.notation import parse_move
from engines.records.scored_line import ScoredLine
from engines.system.validation import validated

DEFENCE = "only defence"


class _PuzzleJson(Struct):
    rule: str | None
    size: int
    moves: list[str]
    solutions: Annotated[list[str], Meta(min_length=1)]
    win_in: Annotated[int, Meta(ge=1, le=10_000)] | None
    rating: Annotated[int, Meta(ge=-100_000, le=100_000)]
    themes: tuple[str, ...]
    chances: Annotated[float, Meta(ge=0, le=1)] = 1.0
    board: str | None = None
    turn: Side | None = None
    first_mark: str | None = None


@dataclass(frozen=True)
class Puzzle:
    game: str
    rule: str | None
    size: int
    moves: tuple[Move, ...]
    solutions: tuple[Move, ...]
    """These are the first moves that win quickest, or the one that holds. Others may do too."""
    win_in: int | None
    """It counts plies. Without it, the task is to find one move that holds the game."""
    rating: int
    themes: tuple[str, ...]
    chances: float = 1.0
    """A solution keeps these winning chances."""
    board: str | None = None
    turn: Side | None = None
    first_mark: str | None = None

    @classmethod
    def at(
        cls, position: Position, solutions: Iterable[Move], best: ScoredLine, rating: int
    ) -> "Puzzle":
        """Make a puzzle. `best` is the first solution's line, played out if it wins."""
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
    def from_json(cls, game: str, data: object) -> "Puzzle":
        stored = validated(data, _PuzzleJson, "a puzzle")
        return cls(
            game,
            stored.rule,
            stored.size,
            tuple(map(parse_move, stored.moves)),
            tuple(map(parse_move, stored.solutions)),
            stored.win_in,
            stored.rating,
            stored.themes,
            stored.chances,
            stored.board,
            stored.turn,
            stored.first_mark,
        )

    def check(self) -> None:
        """Raise an InputError unless its moves and each of its solutions can be played."""
        for solution in self.solutions:
            self.position.play(solution)


@functools.cache
def shipped(game: str) -> list[Puzzle]:
    """Return the puzzles that come with a game, under every rule. A game may have none."""
    files = sorted(GAMES[game].folder.glob("puzzles/*.jsonl"))
    lines = (line for file in files for line in file.read_text().splitlines())
    return [Puzzle.from_json(game, json.loads(line)) for line in lines]
