"""Plays one game between two bots."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from engines.arena.openings import random_opening_move
from engines.bots import Bot, make_bot
from engines.errors import BotFaultError
from engines.games import Outcome, Position, format_moves, history
from engines.play.match import now
from engines.records import GameRecord
from engines.search import Limit, StopSignal


@dataclass(frozen=True)
class Fixture:
    """A game to be played. With no time limit, it decides the game entirely."""

    number: int
    entrants: tuple[int, int]
    """By side, as indexes into the tournament's bots."""
    opening: Position
    seed: int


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
    def is_forfeit(self) -> bool:
        return self.record.verdict is not None

    @property
    def left_the_opening(self) -> bool:
        opening = self.fixture.opening.moves
        return not self.is_forfeit and self.record.position.moves[: len(opening)] != opening


def forfeit_report(spec: str, position: Position, fault: BotFaultError) -> str:
    """All that a bot's author needs in order to meet the fault again."""
    board = f" from the board {position.start_board}" if position.start_board else ""
    terms = f" ({position.size}x{position.size}, {position.rule})" if position.rule else ""
    lines = (
        f"{spec} {fault}.",
        f'Moves{terms}{board}: "{format_moves(position.moves)}"',
        fault.details,
    )
    return "\n".join(filter(None, lines))


@dataclass
class Referee:
    """Keeps each bot from game to game, since starting one can be slow."""

    specs: tuple[str, ...]
    limit: Limit
    stop: StopSignal | None = None
    """Ends a game unfinished."""
    on_move: Callable[[Fixture, Position], None] | None = None
    _bots: dict[int, Bot] = field(default_factory=dict)

    def __call__(self, fixture: Fixture) -> PlayedGame:
        random, date = Random(fixture.seed), now()
        bots = [self._fresh_bot(entrant, random.getrandbits(32)) for entrant in fixture.entrants]
        first, second = (self.specs[entrant] for entrant in fixture.entrants)
        efforts, verdict, report = (Effort(), Effort()), None, ""
        position, script = history(fixture.opening)[0], list(fixture.opening.moves)
        try:
            while script and position.outcome is None:
                wanted = script.pop(0)
                position = position.play(bots[position.turn].follow(position, wanted))
                if position.moves[-1] != wanted:
                    # An engine went its own way. If that was at once, the reply must add variety.
                    script = (
                        [random_opening_move(position, random)] if len(position.moves) == 1 else []
                    )
            while self._goes_on(fixture, position):
                result = bots[position.turn].choose(position, self.limit, self.stop)
                efforts[position.turn].add(Effort(1, result.seconds, result.nodes))
                if not self._is_stopped:
                    position = position.play(result.move)
        except BotFaultError as fault:
            verdict = Outcome(position.turn.opponent, forfeit_reason(position, fault))
            report = forfeit_report((first, second)[position.turn], position, fault)
        return PlayedGame(
            fixture, GameRecord(position, (first, second), verdict, date, report), efforts
        )

    def close(self) -> None:
        while self._bots:
            self._bots.popitem()[1].close()

    @property
    def _is_stopped(self) -> bool:
        return self.stop is not None and self.stop.is_set()

    def _goes_on(self, fixture: Fixture, position: Position) -> bool:
        if self.on_move is not None:
            self.on_move(fixture, position)
        return position.outcome is None and not self._is_stopped

    def _fresh_bot(self, entrant: int, seed: int) -> Bot:
        if entrant not in self._bots:
            self._bots[entrant] = make_bot(self.specs[entrant])
        self._bots[entrant].new_game(seed)
        return self._bots[entrant]


def forfeit_reason(position: Position, fault: BotFaultError) -> str:
    return f"forfeit, {position.marks[position.turn]} {fault}"
