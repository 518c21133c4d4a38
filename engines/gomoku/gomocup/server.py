"""Puts any of our Gomoku bots behind the Gomocup protocol, so that other managers can run it."""

import time
from collections.abc import Callable, Sequence
from importlib.metadata import version
from itertools import islice, takewhile
from random import Random

from engines.errors import BotFaultError, InputError, NoAnswerError, printable, quote
from engines.games import PASS, Move, Position, Side, new_game
from engines.gomoku.gomocup.client import RULE_CODES, from_square, to_square
from engines.gomoku.gomocup.stones import Stone, in_known_order, set_up, with_me_to_move
from engines.gomoku.gomocup.swap2 import swap2_squares
from engines.gomoku.rule import RENJU
from engines.protocols.inbox import EndlessInputError, Inbox, Line
from engines.protocols.player import Deadline, Player
from engines.search import Candidate, Limit, SearchResult
from engines.search.values import moves_in
from engines.system.pool import available_cores

_YIXIN_RENJU = 2
_RULES = {number: rule for rule, number in RULE_CODES.items()} | {_YIXIN_RENJU: RENJU, 5: RENJU}
"""The codes are bits, and some managers add "exactly five" to Renju."""
_USUAL_TURN_SECONDS = 5.0
_TIME_USED, _SAFETY_SECONDS = 0.95, 0.02
"""What is left of a turn covers the pipes and a busy machine."""
_INFO_KEYS = (
    "timeout_turn",
    "timeout_match",
    "time_left",
    "max_memory",
    "rule",
    "max_node",
    "max_depth",
    "thread_num",
)
_LARGEST_NUMBER = 2**62
_MOST_BOARD_LINES = 2000
_MEMORY_NEEDED = {True: 320 << 20, False: 60 << 20}
"""The key says whether the bot is compiled code."""
_MESSAGE_SECONDS, _MOST_LINES = 0.25, 32


class GomocupServer:
    def __init__(
        self,
        player: Player,
        inbox: Inbox,
        say: Callable[[str], None],
        limit: Limit,
        seed: int | None = None,
    ) -> None:
        """`limit` applies as well as the manager's clocks."""
        self._player, self._inbox, self._say, self._limit = player, inbox, say, limit
        self._random = Random(seed)
        self._size: int | None = None
        self._stones: list[Stone] = []
        self._info: dict[str, int] = {}
        self._remarks: dict[str, str] = {}
        """INFO gets no answer, so these wait for the next move."""
        self._question: Line
        self._last_move_at = 0.0

    def serve(self) -> None:
        """Answer commands until END, or the end of the input."""
        try:
            for line in self._inbox:
                if (answer := self._answer(line)) is not None:
                    self._say(answer)
        except EndlessInputError as error:
            self._say(f"ERROR {error}")
            raise
        except NoAnswerError:
            # END came while the bot was thinking.
            return

    def _answer(self, line: Line) -> str | None:
        self._question = line
        command, _, argument = line.text.partition(" ")
        handle = getattr(self, f"_on_{command.lower()}", None)
        try:
            return handle(argument) if handle else f"UNKNOWN command {quote(command)}"
        except EndlessInputError:
            raise
        except BotFaultError as fault:
            return f"ERROR the bot {fault}"
        except InputError as error:
            return f"ERROR {printable(str(error))}"

    def _tell(self, message: str) -> None:
        self._say(f"MESSAGE {printable(message)}")

    def _on_about(self, argument: str) -> str:
        name = printable(self._player.spec).replace('"', "'")
        return f'name="inarow {name}", version="{version("inarow")}", author="the inarow project"'

    def _on_start(self, argument: str) -> str:
        """Yixin-Board gives the width and the height."""
        width, *others = argument.replace(",", " ").split() or [""]
        if not (width.isdecimal() and len(width) < 9):
            raise InputError(f"{quote(argument)} is not a board size")
        if others not in ([], [width]):
            raise InputError("only square boards are supported")
        self._size = new_game("gomoku", size=int(width)).size
        return self._on_restart("")

    _on_rectstart = _on_start

    def _on_restart(self, argument: str) -> str:
        self._stones = []
        self._player.start_game(new_game("gomoku", size=self._started_size()), self._tell)
        return "OK"

    def _on_yxhashclear(self, argument: str) -> None:
        self._player.forget()

    def _on_yxshowinfo(self, argument: str) -> None:
        """It asks for what the engine has to say of itself, and needs no answer."""

    def _on_info(self, argument: str) -> None:
        key, _, value = argument.lower().partition(" ")
        if key not in _INFO_KEYS:
            return
        try:
            number = self._info[key] = max(-_LARGEST_NUMBER, min(int(value), _LARGEST_NUMBER))
        except ValueError:
            self._remarks[key] = f"{key} is ignored, since {quote(value)} is not a whole number"
            return
        needed = _MEMORY_NEEDED[self._player.is_compiled_code]
        if key == "max_memory" and 0 < number < needed:
            self._remarks[key] = (
                f"{key} cannot be honoured: this engine needs up to {needed >> 20} MB"
            )
        if key == "rule" and number == _YIXIN_RENJU:
            self._remarks[key] = "rule 2 is taken for Renju; continuous games are not supported"

    def _on_begin(self, argument: str) -> str:
        return self._move(self._stones)

    def _on_turn(self, argument: str) -> str:
        return self._move(self._with_stone(self._stones, argument, is_mine=False))

    def _on_board(self, argument: str) -> str:
        return self._move(self._read_stones())

    def _on_yxboard(self, argument: str) -> None:
        self._stones = self._read_stones()

    def _on_yxnbest(self, argument: str) -> str:
        if not (argument.isdecimal() and len(argument) < 9 and int(argument)):
            raise InputError(f"{quote(argument)} is not a number of moves")
        return self._move(self._stones, min(int(argument), _MOST_LINES))

    def _on_yxshowforbid(self, argument: str) -> str:
        """List the forbidden points of the side to move. The first stone is Black's."""
        stones = self._stones
        am_black = not stones or stones[0].is_mine
        is_blacks_turn = not stones or stones[-1].is_mine != am_black
        turn = Side.FIRST if is_blacks_turn else Side.SECOND
        position = set_up(self._start(), stones, am_black, turn)
        points = (
            f"{move.column:02}{position.size - 1 - move.row:02}" for move in position.forbidden
        )
        return f"FORBID {''.join(points)}."

    def _on_swap2board(self, argument: str) -> str:
        laid: list[Move] = []
        for text in self._until_done():
            laid.append(self._empty_square(text, laid))
        start, deadline = self._start(), self._begin_thinking()
        added, is_by_lot = swap2_squares(
            self._player, start, laid, self._search_limit(), deadline, self._random
        )
        if is_by_lot:
            self._tell(f"{self._player.spec} gives no values, so this answer is drawn by lot")
        # Whoever adds one stone is White, and otherwise Black for now.
        moves, mine = [*laid, *added], int(len(added) in (1, 2))
        self._stones = [Stone(move, ply % 2 == mine) for ply, move in enumerate(moves)]
        self._last_move_at = time.perf_counter()
        return " ".join(to_square(move, start.size) for move in added) or "SWAP"

    def _on_takeback(self, argument: str) -> str:
        move = from_square(argument, self._started_size())
        places = [place for place, stone in enumerate(self._stones) if stone.move == move]
        if not places:
            raise InputError(f"there is no stone at {quote(argument)}")
        del self._stones[places[-1]]
        return "OK"

    def _started_size(self) -> int:
        if self._size is None:
            raise InputError("send START first")
        return self._size

    def _empty_square(self, text: str, taken: Sequence[Move]) -> Move:
        size = self._started_size()
        move = from_square(text, size)
        if move is None or not (0 <= move.column < size and 0 <= move.row < size):
            raise InputError(f"{quote(text)} is not a square of the board")
        if move in taken:
            raise InputError(f"{text} is already taken")
        return move

    def _with_stone(self, stones: list[Stone], square: str, *, is_mine: bool) -> list[Stone]:
        is_pass = from_square(square, self._started_size()) == PASS
        move = PASS if is_pass else self._empty_square(square, [stone.move for stone in stones])
        return [*stones, Stone(move, is_mine)]

    def _until_done(self) -> list[str]:
        lines = takewhile(lambda line: line.text.upper() != "DONE", self._inbox)
        texts = [line.text for line in islice(lines, _MOST_BOARD_LINES + 1)]
        if len(texts) > _MOST_BOARD_LINES:
            raise EndlessInputError(f"a board has over {_MOST_BOARD_LINES:,} lines before its DONE")
        return texts

    def _read_stones(self) -> list[Stone]:
        stones: list[Stone] = []
        for square, _, owner in (text.rpartition(",") for text in self._until_done()):
            if owner.strip() not in ("1", "2"):
                raise InputError(f"a stone's owner must be 1 or 2, not {quote(owner)}")
            stones = self._with_stone(stones, square, is_mine=owner.strip() == "1")
        return in_known_order(self._start(), stones, self._stones)

    def _move(self, stones: list[Stone], lines: int = 1) -> str:
        position = with_me_to_move(self._start(), stones)
        deadline, told_at = self._begin_thinking(), time.perf_counter()

        def tell(result: SearchResult) -> None:
            nonlocal told_at
            if time.perf_counter() > told_at + _MESSAGE_SECONDS:
                told_at = time.perf_counter()
                self._tell_thinking(result, position.size, lines)

        threads = min(self._info.get("thread_num", 1), available_cores())
        result = self._player.choose(
            position, self._search_limit(), deadline, tell, lines=lines, threads=threads
        )
        self._tell_thinking(result, position.size, lines)
        square = to_square(result.move, position.size)
        self._stones = self._with_stone(stones, square, is_mine=True)
        self._last_move_at = time.perf_counter()
        return square

    def _begin_thinking(self) -> Deadline:
        """The time runs from the question, or in a script of several, from the answer before."""
        for remark in self._remarks.values():
            self._tell(remark)
        self._remarks = {}
        asked = max(self._question.sent, self._last_move_at)
        return Deadline(asked + self._seconds_for_this_move(), self._question.stop, self._inbox)

    def _tell_thinking(self, result: SearchResult, size: int, lines: int) -> None:
        found: Sequence[Candidate | SearchResult] = (
            result.candidates[:lines] if lines > 1 else ()
        ) or [result]
        for rank, one in enumerate(found if result.score is not None else (), 1):
            value = f"{one.score or 0:+.2f}"
            if one.win_in is not None:
                value = f"{'win' if one.win_in > 0 else 'loss'} in {moves_in(one.win_in)}"
            line = " ".join(to_square(move, size) for move in one.line)
            effort = f"depth {result.depth} nodes {result.nodes} time {result.seconds * 1000:.0f}"
            number = f"({rank}) " if lines > 1 else ""
            self._say(f"MESSAGE {number}{effort} value {value} line {line}")

    def _start(self) -> Position:
        code = self._info.get("rule", 0)
        if code not in _RULES:
            raise InputError(f"rule {code} is not supported")
        return new_game("gomoku", rule=_RULES[code].name, size=self._started_size())

    def _search_limit(self) -> Limit:
        nodes = self._limit.nodes or max(0, self._info.get("max_node", 0)) or None
        depth = self._limit.depth or max(0, self._info.get("max_depth", 0)) or None
        return Limit(self._limit.time, nodes, depth, self._time_left())

    def _time_left(self) -> float | None:
        match_time = self._info.get("timeout_match")
        left = self._info.get("time_left", match_time)
        return None if match_time == 0 or left is None else max(0.0, left / 1000)

    def _seconds_for_this_move(self) -> float:
        seconds = self._info.get("timeout_turn", 1000 * _USUAL_TURN_SECONDS) / 1000
        if (longest := Limit(time_left=self._time_left()).longest_time) is not None:
            seconds = min(seconds, longest)
        return max(0.0, seconds * _TIME_USED - _SAFETY_SECONDS)
