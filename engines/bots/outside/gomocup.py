"""A Gomoku engine that speaks the Gomocup protocol."""

import re
import time
from contextlib import suppress
from itertools import chain, zip_longest
from pathlib import Path
from random import Random

from engines.bots.outside.process import GRACE_SECONDS, ProcessStrategy
from engines.errors import BotFaultError, quote
from engines.games import PASS, Move, Position, Side
from engines.search import SearchRequest, SearchResult

RULE_CODES = {"freestyle": 0, "standard": 1, "renju": 4}

_SQUARE = re.compile(r"(-?\d{1,9})\s*,\s*(-?\d{1,9})")
_REMARKS = ("MESSAGE", "DEBUG", "UNKNOWN", "OK")
_ENDLESS_MATCH = 1_000_000_000
"""Milliseconds. The protocol says 0, but not every engine takes that to mean no limit."""
_MEMORY = 350 << 20
_SETTLING_SECONDS = 0.02
"""Rapfi prints its move just before it listens again, and drops whatever comes sooner."""


def to_square(move: Move, size: int) -> str:
    """The protocol counts from zero at the top left."""
    return f"{move.column},{size - 1 - move.row}"


def from_square(text: str, size: int) -> Move | None:
    found = _SQUARE.fullmatch(text.strip())
    return Move(int(found[1]), size - 1 - int(found[2])) if found else None


class GomocupEngine(ProcessStrategy):
    def __init__(
        self, game: str, random: Random, path: list[str], deadline: float | None = None
    ) -> None:
        super().__init__(game, random, Path(path[0]).stem, deadline)
        self._command = path
        self._setting: tuple[int, str | None] | None = None
        self._known: Position | None = None
        """The position on the engine's board, after its last move."""
        self._listens_from = 0.0

    def new_game(self) -> None:
        self._known = None

    def prepare(self, position: Position) -> None:
        time.sleep(max(0.0, self._listens_from - time.perf_counter()))

    def close(self) -> None:
        if self.child is not None:
            self._send("END")
            self.child.close(grace=0.1)
        super().close()

    def ask(self, request: SearchRequest) -> SearchResult:
        position = request.position
        if self._is_one_move_on(position):
            question = [f"TURN {to_square(position.moves[-1], position.size)}"]
        else:
            self._clear_board(request)
            question = self._whole_board(position)
        self._known = None
        self._send(*self._settings(request), *question)
        move = self._read_move(request)
        self._listens_from = time.perf_counter() + _SETTLING_SECONDS
        self._known = position.play(self.check_legal(position, move))
        return SearchResult(move)

    def _send(self, *lines: str) -> None:
        assert self.child is not None
        self.child.send(*lines, end="\r\n")

    def _is_one_move_on(self, position: Position) -> bool:
        known = self._known
        return (
            self.child is not None
            and known is not None
            and known.moves == position.moves[:-1]
            and known.turn is not position.turn
            and PASS not in position.moves[-1:]
            and known.start_board == position.start_board
            and self._setting == (position.size, position.rule)
        )

    def _clear_board(self, request: SearchRequest) -> None:
        """Some engines keep their stones on BOARD. One that cannot RESTART is started afresh."""
        position = request.position
        if self.child is not None and self._setting == (position.size, position.rule):
            with suppress(BotFaultError):
                self._expect_ok("RESTART", GRACE_SECONDS, request)
                return
        self.launch(self._command)
        self._setting = position.size, position.rule
        self._expect_ok(f"START {position.size}", self.startup_deadline, request)
        rule = RULE_CODES[position.rule or ""]
        self._send(f"INFO rule {rule}", f"INFO max_memory {_MEMORY}", "INFO thread_num 1")

    def _expect_ok(self, command: str, seconds: float, request: SearchRequest) -> None:
        self._send(command)
        # Anything else may be a banner.
        for line in self.lines(seconds, request):
            if line.upper() == "OK":
                return
            if line.upper().startswith(("ERROR", "UNKNOWN")):
                raise BotFaultError(f"refused {command} with {quote(line, 100)}")

    def _settings(self, request: SearchRequest) -> list[str]:
        limit = request.limit
        deadline = self.deadline(limit)
        seconds = max(deadline - GRACE_SECONDS, deadline / 2) if limit.time is None else limit.time
        settings = {
            # Engines disagree on what 0 means.
            "timeout_turn": max(1, round(seconds * 1000)),
            "timeout_match": _ENDLESS_MATCH,
            "time_left": _ENDLESS_MATCH,
            "max_node": limit.nodes,
            "max_depth": limit.depth,
        }
        return [f"INFO {key} {value}" for key, value in settings.items() if value is not None]

    @staticmethod
    def _whole_board(position: Position) -> list[str]:
        """In playing order, from which engines tell the colours."""
        stones = [Move.from_cell(cell, position.size) for cell in range(len(position.cells))]
        set_up = [
            [move for move in stones if position[move] is side and move not in position.moves]
            for side in Side
        ]
        ordered = [
            *filter(None, chain(*zip_longest(*set_up))),
            *(move for move in position.moves if move != PASS),
        ]
        if not ordered:
            return ["BEGIN"]
        lines = (
            f"{to_square(move, position.size)},{1 if position[move] is position.turn else 2}"
            for move in ordered
        )
        return ["BOARD", *lines, "DONE"]

    def _read_move(self, request: SearchRequest) -> Move:
        size, lines = request.position.size, self.lines(self.deadline(request.limit), request)
        has_remarked = False
        while True:
            line = next(lines)
            word = line.split()[0].upper() if line.split() else ""
            if (move := from_square(line, size)) is not None:
                return move
            if word == "SUGGEST":
                self._send(f"PLAY {line[len(word) :].strip()}")
            elif word in _REMARKS:
                has_remarked = True
            # PentaZen's messages hold raw bytes, which can break them across lines.
            elif word == "ERROR" or not has_remarked:
                raise BotFaultError(f"answered {quote(line, 100)} instead of a move")
