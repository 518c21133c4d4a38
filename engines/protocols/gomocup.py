"""Puts any of our Gomoku bots behind the Gomocup protocol, so that other managers can run it."""

import queue
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from importlib.metadata import version

from engines.bots.outside.gomocup import RULE_CODES, from_square, to_square
from engines.bots.protocol import Bot
from engines.errors import BotFaultError, InputError, printable, quote
from engines.games import Move, Position, new_game
from engines.search import Limit

_USUAL_TURN_SECONDS = 5.0
_MOVES_TO_PLAN_FOR = 20
_TIME_USED, _SAFETY_SECONDS = 0.95, 0.02
"""What is left of a turn covers the pipes and a busy machine."""
_INSTANT_NODES = 1000
_END_GRACE_SECONDS = 0.5
"""END cuts a search short, but not at once: a script may send it right behind its question."""


class GomocupServer:
    def __init__(self, bot: Bot, name: str, say: Callable[[str], None], limit: Limit) -> None:
        """`limit` applies as well as the manager's clocks."""
        self._bot, self._name, self._say, self._limit = bot, name, say, limit
        self._size: int | None = None
        self._is_mine: dict[Move, bool] = {}
        """The stones. The protocol gives their owners, not their colours."""
        self._info: dict[str, int] = {}
        self._stop = threading.Event()
        self._is_ending = False
        self._lines: Iterator[str] = iter(())

    def serve(self, lines: Iterable[str]) -> None:
        """Answer commands until END, or the end of the input."""
        inbox: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        threading.Thread(target=self._listen, args=(lines, inbox), daemon=True).start()
        self._lines = iter(inbox.get, None)
        for line in self._lines:
            command, _, argument = line.partition(" ")
            handle = getattr(self, f"_on_{command.lower()}", None)
            try:
                answer = handle(argument.strip()) if handle else f"UNKNOWN command {quote(command)}"
            except (InputError, BotFaultError) as error:
                answer = f"ERROR {printable(str(error))}"
            if answer is not None:
                self._say(answer)

    def _listen(self, lines: Iterable[str], inbox: "queue.SimpleQueue[str | None]") -> None:
        for line in filter(None, (" ".join(line.lstrip("\ufeff").split()) for line in lines)):
            if line.upper() == "END":
                _after(_END_GRACE_SECONDS, self._end)
                break
            if line.upper() in ("YXSTOP", "STOP"):
                self._stop.set()
            else:
                inbox.put(line)
        inbox.put(None)

    def _end(self) -> None:
        self._is_ending = True
        self._stop.set()

    def _on_about(self, argument: str) -> str:
        name = printable(self._name).replace('"', "'")
        return f'name="inarow {name}", version="{version("inarow")}", author="the inarow project"'

    def _on_start(self, argument: str) -> str:
        if not (argument.isdecimal() and len(argument) < 9):
            raise InputError(f"{quote(argument)} is not a board size")
        # The move clock does not run during START, so this is the time to load.
        self._bot.prepare(new_game("gomoku", size=int(argument)))
        self._size = int(argument)
        return self._on_restart("")

    def _on_rectstart(self, argument: str) -> str:
        width, _, height = (side.strip() for side in argument.partition(","))
        if width != height:
            raise InputError("only square boards are supported")
        return self._on_start(width)

    def _on_restart(self, argument: str) -> str:
        self._started_size()
        self._is_mine = {}
        self._bot.new_game()
        return "OK"

    def _on_info(self, argument: str) -> None:
        key, _, value = argument.partition(" ")
        with suppress(ValueError):
            self._info[key.lower()] = min(int(value), 2**62)

    def _on_begin(self, argument: str) -> str:
        return self._move(self._is_mine)

    def _on_turn(self, argument: str) -> str:
        return self._move(self._is_mine | {self._empty_square(argument, self._is_mine): False})

    def _on_board(self, argument: str) -> str:
        listed = []
        for line in self._lines:
            if line.upper() == "DONE":
                break
            listed.append(line.rpartition(","))
        stones: dict[Move, bool] = {}
        for square, _, owner in listed:
            if owner.strip() not in ("1", "2"):
                raise InputError(f"a stone's owner must be 1 or 2, not {quote(owner)}")
            stones[self._empty_square(square, stones)] = owner.strip() == "1"
        return self._move(stones)

    def _on_takeback(self, argument: str) -> str:
        move = from_square(argument, self._started_size())
        if move not in self._is_mine:
            raise InputError(f"there is no stone at {quote(argument)}")
        del self._is_mine[move]
        return "OK"

    def _started_size(self) -> int:
        if self._size is None:
            raise InputError("send START first")
        return self._size

    def _empty_square(self, text: str, stones: dict[Move, bool]) -> Move:
        size = self._started_size()
        move = from_square(text, size)
        if move is None or not (0 <= move.column < size and 0 <= move.row < size):
            raise InputError(f"{quote(text)} is not a square of the board")
        if move in stones:
            raise InputError(f"{text} is already taken")
        return move

    def _move(self, stones: dict[Move, bool]) -> str:
        position, seconds = self._position(stones), self._seconds_for_this_move()
        nodes = self._limit.nodes or max(0, self._info.get("max_node", 0)) or None
        depth = self._limit.depth or max(0, self._info.get("max_depth", 0)) or None
        limit = Limit(seconds, nodes, depth) if seconds > 0 else Limit(nodes=_INSTANT_NODES)
        stop = self._stop = threading.Event()
        if self._is_ending:
            limit = Limit(nodes=_INSTANT_NODES)
        # A limit in the bot's spec replaces ours, and the clock must hold all the same.
        alarm = _after(seconds + _SAFETY_SECONDS, stop.set)
        move = self._bot.choose(position, limit, stop).move
        alarm.cancel()
        self._is_mine = stones | {move: True}
        return to_square(move, position.size)

    def _position(self, stones: dict[Move, bool]) -> Position:
        size, code = self._started_size(), self._info.get("rule", 0)
        # The codes are bits, and some managers add "exactly five" to Renju.
        rules = {number: rule for rule, number in RULE_CODES.items()} | {5: "renju"}
        if code not in rules:
            raise InputError(f"rule {code} is not supported")
        am_black = len(stones) % 2 == 0
        if sum(stones.values()) != len(stones) // 2:
            raise InputError("by the number of stones, it is not this engine's turn")
        cells = ["."] * size**2
        for move, is_mine in stones.items():
            cells[move.cell(size)] = "X" if is_mine == am_black else "O"
        rows = ("".join(cells[start : start + size]) for start in range(0, size**2, size))
        return new_game("gomoku", rule=rules[code], board="/".join(rows))

    def _seconds_for_this_move(self) -> float:
        info = self._info
        seconds = info.get("timeout_turn", 1000 * _USUAL_TURN_SECONDS) / 1000
        match_time = info.get("timeout_match")
        if match_time != 0 and (left := info.get("time_left", match_time)) is not None:
            seconds = min(seconds, left / 1000 / _MOVES_TO_PLAN_FOR)
        seconds = max(0.0, seconds * _TIME_USED - _SAFETY_SECONDS)
        return seconds if self._limit.time is None else min(seconds, self._limit.time)


def _after(seconds: float, action: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), action)
    timer.daemon = True
    timer.start()
    return timer
