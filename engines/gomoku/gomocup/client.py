"""A Gomoku engine that speaks the Gomocup protocol."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from random import Random

from engines.bots.outside.process import ProcessStrategy, program_name
from engines.errors import BotFaultError, printable, quote
from engines.games import PASS, Move, Position
from engines.games.steps import Action, Choice, Step
from engines.gomoku.gomocup.board_order import stones_to_send
from engines.gomoku.rule import FREESTYLE, RENJU, STANDARD, rule_named
from engines.search import Limit, SearchRequest, SearchResult

RULE_CODES = {FREESTYLE: 0, STANDARD: 1, RENJU: 4}
SWAP2_CHOICES = {
    (0, 3): None,
    (3, 0): Choice.SWAP,
    (3, 1): Choice.KEEP,
    (3, 2): Choice.ADD_TWO,
    (5, 0): Choice.KEEP,
    (5, 1): Choice.SWAP,
}
"""A choice is told by the stones sent and the squares answered. SWAP alone takes Black."""

_PASS_SQUARE = "-1,-1"
"""The protocol has no pass, but this is what Rapfi and Yixin-Board use."""
_SQUARE = re.compile(r"(-?\d{1,9})\s*,\s*(-?\d{1,9})")
_SWAP2_ANSWER = re.compile(
    rf"swap|(unknown|error).*|{_SQUARE.pattern}(\s+{_SQUARE.pattern})*", re.IGNORECASE
)
_DEPTH = re.compile(r"\bdep(?:th)?[\s:=]+(\d{1,3})()", re.IGNORECASE)
_NODES = re.compile(r"\bn(?:odes?)?[\s:=]+(\d{1,15}(?:\.\d+)?)([kmg]?)\b", re.IGNORECASE)
_REMARKS_KEPT = 2000
_RESTART_SECONDS = 1.0
_REMARKS = ("MESSAGE", "DEBUG", "UNKNOWN", "OK")
_ENDLESS_MATCH = 1_000_000_000
"""The protocol says 0 milliseconds, but not every engine takes that to mean no limit."""
_MEMORY = 350 << 20
_SETTLING_SECONDS = 0.02
"""Rapfi prints its move just before it listens again, and drops whatever comes sooner."""


def to_square(move: Move, size: int) -> str:
    """The protocol counts from zero at the top left."""
    return _PASS_SQUARE if move == PASS else f"{move.column},{size - 1 - move.row}"


def from_square(text: str, size: int) -> Move | None:
    if text.strip() == _PASS_SQUARE:
        return PASS
    found = _SQUARE.fullmatch(text.strip())
    return Move(int(found[1]), size - 1 - int(found[2])) if found else None


class GomocupEngine(ProcessStrategy):
    def __init__(
        self,
        game: str,
        random: Random,
        path: list[str],
        deadline: float | None = None,
        extras: dict[str, str] | None = None,
    ) -> None:
        super().__init__(game, random, program_name(path), deadline)
        self._command, self._info = path, extras or {}
        self._setting: tuple[int, str | None] | None = None
        self._known: Position | None = None
        """This is the position on the engine's board, after its last move."""
        self._is_cleared = False
        self._plan: dict[tuple[tuple[Move, ...], bool], Action] = {}
        """This is the rest of its answer to SWAP2BOARD, by the moves so far and whether it is a
        choice.
        """
        self._knows_swap2 = True
        self._listens_from = 0.0

    def new_game(self) -> None:
        self._known, self._plan = None, {}

    def prepare(self, position: Position) -> None:
        time.sleep(max(0.0, self._listens_from - time.perf_counter()))

    def close(self) -> None:
        if self.child is not None:
            self._send("END")
            self.child.close(grace=0.1)
        super().close()

    def load(self, request: SearchRequest) -> None:
        position = request.position
        is_cleared = self._is_cleared and self._is_set_for(position)
        if not (is_cleared or self._is_one_move_on(position) or self._plan):
            self._clear_board(request)
            self._is_cleared, self._known = True, None

    def ask(self, request: SearchRequest) -> SearchResult:
        position = request.position
        planned, self._plan = self._plan.get((position.moves, False)), {}
        if isinstance(planned, Move):
            return SearchResult(planned)
        self.load(request)
        is_one_on = self._is_one_move_on(position)
        turn = [f"TURN {to_square(position.moves[-1], position.size)}"] if is_one_on else []
        answer, remarks = self._put(request, turn or self._whole_board(position), _SQUARE)
        move = from_square(answer, position.size)
        assert move is not None
        after = position.play(self.check_legal(position, move))
        # A stone that stands for a pass must be placed anew for each question.
        self._known = after if move != PASS and (is_one_on or _is_sent_as_is(position)) else None
        return SearchResult(move, depth=_figure(_DEPTH, remarks), nodes=_figure(_NODES, remarks))

    def opening_action(self, request: SearchRequest, rule: str, step: Step) -> Action | None:
        position, is_choice = request.position, bool(step.choices)
        if rule == "swap2" and self._knows_swap2 and (is_choice or not position.moves):
            with self.talking():
                self._plan = {}
                self.load(request)
                self._plan = self._swap2_plan(request)
        return self._plan.pop((position.moves, is_choice), None)

    def _swap2_plan(self, request: SearchRequest) -> dict[tuple[tuple[Move, ...], bool], Action]:
        position, count = request.position, len(request.position.moves)
        stones = [to_square(move, position.size) for move in position.moves]
        answer, _ = self._put(request, ["SWAP2BOARD", *stones, "DONE"], _SWAP2_ANSWER)
        if answer.upper().startswith(("UNKNOWN", "ERROR")):
            # It may have taken each line that followed for a command, and answered that too.
            self._knows_swap2 = False
            self.kill()
            return {}
        moves = list(
            filter(None, (from_square(one[0], position.size) for one in _SQUARE.finditer(answer)))
        )
        if (count, len(moves)) not in SWAP2_CHOICES:
            raise BotFaultError(f"answered {quote(answer, 100)} to SWAP2BOARD with {count} stones")
        choice = SWAP2_CHOICES[count, len(moves)]
        plan: dict[tuple[tuple[Move, ...], bool], Action] = (
            {(position.moves, True): choice} if choice else {}
        )
        for move in moves:
            plan[position.moves, False] = self.check_legal(position, move)
            position = position.play(move)
        return plan

    def _put(
        self, request: SearchRequest, question: list[str], shape: re.Pattern[str]
    ) -> tuple[str, str]:
        """Return the answer, and the messages that came before it."""
        self._known, self._is_cleared = None, False
        self._send(*self._settings(request.limit), *question)
        lines, remarks = self.lines(self.deadline(request.limit), request), ""
        while not shape.fullmatch(line := next(lines)):
            word, _, rest = line.partition(" ")
            if word.upper() == "SUGGEST":
                self._send(f"PLAY {rest.strip()}")
            elif word.upper() in _REMARKS:
                remarks = f"{remarks[-_REMARKS_KEPT:]}\n{line}"
                self.log.add(line.encode())
            # PentaZen's messages hold raw bytes, which can break them across lines.
            elif word.upper() == "ERROR" or not remarks:
                raise BotFaultError(f"answered {quote(line, 100)} instead of a move")
        self._listens_from = time.perf_counter() + _SETTLING_SECONDS
        return line, remarks

    def _send(self, *lines: str) -> None:
        assert self.child is not None
        self.child.send(*lines, end="\r\n")

    def _is_set_for(self, position: Position) -> bool:
        return self.child is not None and self._setting == (position.size, position.rule)

    def _is_one_move_on(self, position: Position) -> bool:
        known = self._known
        return (
            self._is_set_for(position)
            and known is not None
            and known.moves == position.moves[:-1]
            and known.turn is not position.turn
            and PASS not in position.moves[-1:]
            and known.start_board == position.start_board
        )

    def _clear_board(self, request: SearchRequest) -> None:
        """Some engines keep their stones on BOARD. One that cannot RESTART is started afresh."""
        position = request.position
        if self._is_set_for(position):
            with suppress(BotFaultError):
                self._expect_ok("RESTART", _RESTART_SECONDS, request)
                return
        self.launch(self._command)
        self._setting = position.size, position.rule
        self._expect_ok(f"START {position.size}", self.startup_deadline, request)
        usual = {
            "rule": RULE_CODES[rule_named(position.rule)],
            "max_memory": _MEMORY,
            "thread_num": 1,
        }
        self._send(*_info_lines({**usual, **self._info}))

    def _expect_ok(self, command: str, seconds: float, request: SearchRequest) -> None:
        self._send(command)
        # Anything else may be a banner.
        for line in self.lines(seconds, request):
            if line.upper().partition(" ")[0] == "OK":
                return
            if line.upper().startswith(("ERROR", "UNKNOWN")):
                raise BotFaultError(f"refused {command} with {quote(line, 100)}")

    def _settings(self, limit: Limit) -> list[str]:
        deadline, left = self.deadline(limit), limit.time_left
        times = [time for time in (limit.time_allowed, left) if time is not None]
        settings = {
            "timeout_turn": _milliseconds(
                min(times, default=max(deadline - self.margin, deadline / 2))
            ),
            "timeout_match": _ENDLESS_MATCH
            if left is None
            else _milliseconds(limit.game_time or left),
            "time_left": _ENDLESS_MATCH if left is None else _milliseconds(left),
            "max_node": limit.nodes,
            "max_depth": limit.depth,
        }
        return _info_lines({key: value for key, value in settings.items() if key not in self._info})

    @staticmethod
    def _whole_board(position: Position) -> list[str]:
        stones = stones_to_send(position)
        if not stones:
            return ["BEGIN"]
        lines = (
            f"{to_square(move, position.size)},{1 if side is position.turn else 2}"
            for move, side in stones.items()
        )
        return ["BOARD", *lines, "DONE"]


def _is_sent_as_is(position: Position) -> bool:
    return all(position[move] is not None for move in stones_to_send(position))


def _figure(pattern: re.Pattern[str], remarks: str) -> int:
    """Return the last figure that the engine told. No standard says how, so read the usual ways."""
    number, unit = [("0", ""), *pattern.findall(remarks)][-1]
    return round(float(number) * {"k": 1e3, "m": 1e6, "g": 1e9}.get(unit.lower(), 1))


def _milliseconds(seconds: float) -> int:
    """Engines disagree on what 0 means."""
    return max(1, round(seconds * 1000))


def _info_lines(values: Mapping[str, object]) -> list[str]:
    return [printable(f"INFO {key} {value}") for key, value in values.items() if value is not None]
