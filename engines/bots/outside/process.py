"""What all outside bots share: a child process, a deadline on every read, and faults."""

import re
import time
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from engines.bots.protocol import Strategy
from engines.errors import BotFaultError, IllegalMoveError, MalformedMoveError
from engines.games import Move, Position
from engines.search import Limit, SearchRequest, SearchResult
from engines.system.child import Child, ChildEndedError
from engines.system.files import data_folder, describe

GRACE_SECONDS = 1.0
"""How late a bot may be under a time limit."""
UNTIMED_DEADLINE = 10.0
"""For a move under a limit of nodes or depth, and for starting up."""

_POLL_SECONDS = 0.005


class SearchStoppedError(Exception):
    """The stop signal came before the bot's answer."""


class ProcessStrategy(Strategy):
    """After a fault the process is gone, and the next search starts another."""

    def __init__(self, game: str, random: Random, name: str, deadline: float | None) -> None:
        super().__init__(game, random)
        self.log = data_folder() / "logs" / f"{re.sub(r'[^A-Za-z0-9_-]', '_', name)[:60]}.log"
        self.child: Child | None = None
        self._deadline = deadline

    @abstractmethod
    def ask(self, request: SearchRequest) -> SearchResult:
        """Get the bot's answer, which need not be legal."""

    def interrupt(self) -> None:
        """The caller no longer waits for the answer."""
        self.kill()

    def search(self, request: SearchRequest) -> SearchResult:
        try:
            result = self.ask(request)
            self.check_legal(request.position, result.move)
        except SearchStoppedError:
            self.interrupt()
            return SearchResult(_nearest_to_the_centre(request.position), is_fallback=True)
        except BaseException:
            self.kill()
            raise
        return result

    def assess(self, request: SearchRequest) -> float | None:
        """It is only ever asked for its own moves."""
        return None

    def close(self) -> None:
        self.kill()

    def kill(self) -> None:
        if self.child is not None:
            self.child.close()
            self.child = None

    def launch(self, command: Sequence[str], environment: Mapping[str, str] | None = None) -> Child:
        self.kill()
        try:
            self.child = Child(command, log=self.log, environment=environment)
        except OSError as error:
            raise BotFaultError(f"could not be started ({describe(error)})") from None
        return self.child

    @property
    def startup_deadline(self) -> float:
        return self._deadline or UNTIMED_DEADLINE

    def deadline(self, limit: Limit) -> float:
        """The seconds after which a silent bot forfeits."""
        if self._deadline is not None:
            return self._deadline
        return UNTIMED_DEADLINE if limit.time is None else limit.time + GRACE_SECONDS

    def lines(self, seconds: float, request: SearchRequest) -> Iterator[str]:
        """The child's lines. They end only in an error, so leave the loop once answered."""
        assert self.child is not None
        due = time.perf_counter() + seconds
        while (left := due - time.perf_counter()) > 0:
            if request.is_stopped:
                raise SearchStoppedError
            try:
                line = self.child.receive(min(left, _POLL_SECONDS))
            except ChildEndedError as error:
                raise BotFaultError(str(error), f"Its own messages are in {self.log}") from None
            if line is not None:
                yield line
        raise BotFaultError(f"did not answer within its deadline of {seconds:g} s")

    @staticmethod
    def check_legal(position: Position, move: Move | str) -> Move:
        try:
            return position.play(move).moves[-1]
        except (IllegalMoveError, MalformedMoveError) as error:
            raise BotFaultError(f"played an illegal move ({error})") from None


def _nearest_to_the_centre(position: Position) -> Move:
    middle = (position.size - 1) / 2
    return min(
        position.legal_moves(), key=lambda move: abs(move.column - middle) + abs(move.row - middle)
    )
