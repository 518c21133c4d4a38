"""An Ultimate engine that speaks CodinGame's protocol.

One process plays one game and hears only its opponent's last move. To lead it into a position we
offer it one legal move at a time; an engine that keeps its own board may play another.
"""

import re
from random import Random

from engines.bots.outside.process import ProcessStrategy, program_name
from engines.errors import BotFaultError, InputError, quote
from engines.games import Move, Position, history
from engines.search import Limit, SearchRequest, SearchResult

_ANSWER = re.compile(r"(-?\d{1,9})\s+(-?\d{1,9})(\s.*)?")
_USUAL_LIMIT = Limit(time=0.1)


def to_text(move: Move) -> str:
    return f"{8 - move.row} {move.column}"


def from_text(text: str) -> Move | None:
    """Read a move, which a comment may follow."""
    found = _ANSWER.fullmatch(text)
    return Move(int(found[2]), 8 - int(found[1])) if found else None


class CodingameEngine(ProcessStrategy):
    def __init__(
        self, game: str, random: Random, path: list[str], deadline: float | None = None
    ) -> None:
        super().__init__(game, random, program_name(path), deadline)
        self._command = path
        self._asked: tuple[Move, ...] | None = None
        """These are the moves up to the engine's latest turn."""
        self._answer: Move | None = None
        """This is its answer to that turn, once we have read it."""

    def default_limit(self, position: Position) -> Limit:
        return _USUAL_LIMIT

    def new_game(self) -> None:
        self.kill()

    def load(self, request: SearchRequest) -> None:
        """The protocol has no word for being ready, so its first turn may take that long too."""
        if self.child is None:
            self.launch(self._command)
            self._asked = None

    def interrupt(self) -> None:
        """Let it finish: if the same position comes again, its answer will be waiting."""

    def follow(self, position: Position, move: Move) -> Move:
        request = SearchRequest(position, _USUAL_LIMIT)
        with self.talking():
            return self.check_legal(position, self._take_turn(position, [move], request))

    def ask(self, request: SearchRequest) -> SearchResult:
        position = request.position
        return SearchResult(self._take_turn(position, position.legal_moves(), request))

    def _take_turn(self, position: Position, offered: list[Move], request: SearchRequest) -> Move:
        if self.child is not None and self._asked is not None:
            if self._asked == position.moves:
                return self._read_answer(request)
            if (*self._asked, self._read_answer(request)) == position.moves[:-1]:
                return self._ask(position, offered, request)
        self._lead_to(position, request)
        return self._ask(position, offered, request)

    def _lead_to(self, position: Position, request: SearchRequest) -> None:
        if position.start_board is not None:
            raise InputError("CodinGame's protocol cannot start a game from a board")
        if self._asked is not None:
            self.kill()
        self.load(request)
        for earlier, move in zip(history(position), position.moves, strict=False):
            if earlier.turn is position.turn and self._ask(earlier, [move], request) != move:
                raise InputError(
                    "this engine cannot take up a game in the middle: it ignores the moves offered"
                )

    def _ask(self, position: Position, offered: list[Move], request: SearchRequest) -> Move:
        assert self.child is not None
        last = to_text(position.moves[-1]) if position.moves else "-1 -1"
        self.child.send(last, str(len(offered)), *map(to_text, offered))
        self._asked, self._answer = position.moves, None
        return self._read_answer(request)

    def _read_answer(self, request: SearchRequest) -> Move:
        if self._answer is None:
            is_first_turn = len(self._asked or ()) < 2
            seconds = max(
                self.deadline(request.limit), self.startup_deadline if is_first_turn else 0
            )
            line = next(self.lines(seconds, request))
            self._answer = from_text(line)
            if self._answer is None:
                raise BotFaultError(f"answered {quote(line, 100)} instead of a move")
        return self._answer
