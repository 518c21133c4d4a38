"""Plays one game between two bots."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from random import Random

from engines.arena.openings import random_opening_move
from engines.bots import Bot, make_bot
from engines.errors import BotFaultError
from engines.games import Position, start_of
from engines.games.opening import Opening
from engines.games.steps import Choice
from engines.play.answers import answer
from engines.play.match import Match
from engines.records import GameRecord
from engines.records.record import ClockState, Score
from engines.search import Limit, StopSignal
from engines.system.time import SystemTime


@dataclass(frozen=True)
class Fixture:
    """A game to be played. With no time limit, it decides the game entirely."""

    number: int
    entrants: tuple[int, int]
    """By the side that they begin as: indexes into the tournament's bots."""
    opening: Position
    seed: int
    rule: Opening = field(default_factory=Opening)


@dataclass
class Effort:
    moves: int = 0
    seconds: float = 0.0
    nodes: int = 0

    def add(self, other: "Effort") -> None:
        self.moves += other.moves
        self.seconds += other.seconds
        self.nodes += other.nodes


@dataclass(frozen=True)
class PlayedGame:
    fixture: Fixture
    record: GameRecord
    efforts: tuple[Effort, Effort]

    @property
    def winner(self) -> int | None:
        """As an index into the tournament's bots."""
        outcome = self.record.outcome
        if outcome is None or outcome.winner is None:
            return None
        return self.fixture.entrants[outcome.winner ^ self.record.opening.is_swapped]

    @property
    def is_forfeit(self) -> bool:
        return self.record.verdict is not None

    @property
    def forfeit_report(self) -> str:
        assert self.record.verdict is not None
        return self.record.comment or self.record.verdict.reason

    @property
    def left_the_opening(self) -> bool:
        opening = self.fixture.opening.moves
        return not self.is_forfeit and self.record.position.moves[: len(opening)] != opening


@dataclass
class Referee:
    """Keeps each bot from game to game, since starting one can be slow."""

    specs: tuple[str, ...]
    limit: Limit
    stop: StopSignal | None = None
    """Ends a game unfinished."""
    on_move: Callable[[Fixture, GameRecord], None] | None = None
    clock: ClockState | None = None
    _bots: dict[int, Bot] = field(default_factory=dict)

    def __call__(self, fixture: Fixture) -> PlayedGame:
        random = Random(fixture.seed)
        bots = [self._fresh_bot(entrant, random.getrandbits(32)) for entrant in fixture.entrants]
        first, second = (self.specs[entrant] for entrant in fixture.entrants)
        record = GameRecord(
            start_of(fixture.opening), (first, second), opening=fixture.rule, clock=self.clock
        )
        match, efforts = Match(record, SystemTime()), (Effort(), Effort())
        try:
            _impose_opening(match, fixture, bots, random)
            while self._goes_on(fixture, match) and (task := match.task):
                bots[task.place].prepare(task.position)
                match.start_thinking()
                reply = answer(bots[task.place], task, self.limit, random, self.stop)
                if reply.search is not None:
                    efforts[task.place].add(Effort(1, reply.search.seconds, reply.search.nodes))
                if not self._is_stopped:
                    match.play(reply.action, reply.search)
        except BotFaultError as fault:
            match.forfeit(fault)
        return PlayedGame(fixture, replace(match.record, score=Score()), efforts)

    def close(self) -> None:
        while self._bots:
            self._bots.popitem()[1].close()

    @property
    def _is_stopped(self) -> bool:
        return self.stop is not None and self.stop.is_set()

    def _goes_on(self, fixture: Fixture, match: Match) -> bool:
        if self.on_move is not None:
            self.on_move(fixture, match.record)
        return not self._is_stopped

    def _fresh_bot(self, entrant: int, seed: int) -> Bot:
        if entrant not in self._bots:
            self._bots[entrant] = make_bot(self.specs[entrant])
        self._bots[entrant].new_game(seed)
        return self._bots[entrant]


def _impose_opening(match: Match, fixture: Fixture, bots: list[Bot], random: Random) -> None:
    script = list(fixture.opening.moves)
    while script and (task := match.task):
        if task.step.choices:
            match.play(Choice.KEEP)
            continue
        wanted = script.pop(0)
        match.play(bots[task.place].follow(task.position, wanted))
        if match.position.moves[-1] != wanted:
            # An engine went its own way. If that was at once, the reply must add variety.
            is_first = len(match.position.moves) == 1
            script = [random_opening_move(match.position, random)] if is_first else []
