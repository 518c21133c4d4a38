"""Plays one game between two bots."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Self

from engines.arena.lateness import PUNCTUAL_SECONDS, Lateness
from engines.arena.openings import random_opening_move
from engines.bots import Bot
from engines.bots.frozen import FrozenBot, freeze
from engines.bots.protocol import Seating
from engines.errors import BotAnswerError, BotFaultError, BotLateError, NoAnswerError
from engines.games import Position, start_of
from engines.games.opening import Opening
from engines.games.steps import Action
from engines.play.actions import Forfeit, Play
from engines.play.answers import Answer, answer
from engines.play.match import Match
from engines.play.snapshot import Task
from engines.records import GameRecord
from engines.records.record import ClockState, Score
from engines.search import Limit, StopSignal
from engines.system.time import SystemTime

_MOST_BOTS_KEPT = 40
"""Each may have a process, so past this many the one that has waited longest is closed."""


@dataclass(frozen=True)
class Fixture:
    """A game to be played. With no time limit, it decides the game entirely."""

    number: int
    entrants: tuple[int, int]
    """These are indexes into the tournament's bots, by the side that each begins as."""
    opening: Position
    seed: int
    rule: Opening = field(default_factory=Opening)
    pair: int = 0
    """The game with the same opening and the other colours has the same number."""
    script: tuple[Action, ...] = ()
    """These follow the opening, whatever the bots answer, so that a game can be repeated."""


@dataclass
class SearchStats:
    moves: int = 0
    seconds: float = 0.0
    nodes: int = 0
    overruns: int = 0
    random_steps: int = 0
    """So many steps of an opening rule were drawn by lot, since the bot had no opinion."""
    slowest_move: float = 0.0
    slowest_start: float = 0.0

    def add(self, other: "SearchStats") -> None:
        self.moves += other.moves
        self.seconds += other.seconds
        self.nodes += other.nodes
        self.overruns += other.overruns
        self.random_steps += other.random_steps
        self.slowest_move = max(self.slowest_move, other.slowest_move)
        self.slowest_start = max(self.slowest_start, other.slowest_start)


@dataclass(frozen=True)
class PlayedGame:
    fixture: Fixture
    record: GameRecord
    efforts: tuple[SearchStats, SearchStats]
    actions: tuple[Action, ...] = ()
    """In a forfeited game, these are the actions that followed the opening."""
    lacks_an_answer: bool = False
    """It says whether a live bot forfeited by answering with something that is no move."""

    def points_of(self, entrant: int) -> float:
        return 0.5 if self.winner is None else float(self.winner == entrant)

    @property
    def winner(self) -> int | None:
        """Return the winner's index among the tournament's bots, or None for a draw."""
        outcome = self.record.outcome
        if outcome is None or outcome.winner is None:
            return None
        return self.fixture.entrants[outcome.winner ^ self.record.opening.is_swapped]

    @property
    def is_forfeit(self) -> bool:
        return self.record.verdict is not None

    def is_forfeited_by(self, entrant: int) -> bool:
        return self.is_forfeit and entrant in self.fixture.entrants and self.winner != entrant

    @property
    def forfeit_report(self) -> str:
        verdict = self.record.verdict
        assert verdict is not None
        assert verdict.winner is not None
        loser = self.record.shown_players[verdict.winner.opponent]
        return self.record.comment or f"{loser}: {verdict.reason}."

    @property
    def left_the_opening(self) -> bool:
        opening = self.fixture.opening.moves
        return not self.is_forfeit and self.record.position.moves[: len(opening)] != opening


@dataclass
class Referee:
    """It keeps each bot from game to game, since starting one can be slow."""

    game: str
    specs: tuple[str, ...]
    limit: Limit
    stop: StopSignal | None = None
    """Setting it ends a game unfinished."""
    on_move: Callable[[Fixture, GameRecord], None] | None = None
    clock: ClockState | None = None
    margin: float | None = None
    """It says how late each move may be. Without one, `Lateness` decides."""
    title: str = ""
    """It tells this run's games from others' in the bots' logs."""
    frozen: tuple[FrozenBot, ...] = ()
    """These are the bots as they were when the run began, which by default is now."""
    _bots: dict[int, Bot] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.frozen = self.frozen or tuple(freeze(spec, self.game) for spec in self.specs)

    def __call__(self, fixture: Fixture) -> PlayedGame:
        random = Random(fixture.seed)
        bots = [
            self._fresh_bot(entrant, random.getrandbits(32), fixture)
            for entrant in fixture.entrants
        ]
        first, second = (self.specs[entrant] for entrant in fixture.entrants)
        record = GameRecord(
            start_of(fixture.opening), (first, second), opening=fixture.rule, clock=self.clock
        )
        match, efforts, actions = (
            Match(record, SystemTime()),
            (SearchStats(), SearchStats()),
            list[Action](),
        )
        lateness, lacks_an_answer = (Lateness(), Lateness()), False

        prepared: set[int] = set()

        def ready(task: Task) -> Bot:
            """Start a bot before its first turn, and off its clock."""
            if task.place not in prepared:
                prepared.add(task.place)
                started = perf_counter()
                bots[task.place].prepare(task.position, self.stop)
                efforts[task.place].slowest_start = perf_counter() - started
            return bots[task.place]

        try:
            _impose_opening(match, fixture, ready, random)
            while self._goes_on(fixture, match) and (task := match.task):
                bot = ready(task)
                match.start_thinking()
                asked = perf_counter()
                try:
                    reply = answer(bot, task, self.limit, random, self.stop)
                except NoAnswerError:
                    break
                except BotLateError:
                    efforts[task.place].add(
                        SearchStats(overruns=1, slowest_move=perf_counter() - asked)
                    )
                    raise
                efforts[task.place].add(_effort_of(reply))
                if reply.search and self._counts_lateness(fixture.entrants[task.place]):
                    lateness[task.place].add(reply.search)
                if not self._is_stopped:
                    action = next(iter(fixture.script[len(actions) :]), reply.action)
                    match.submit(Play(task.place, action, reply.search))
                    if match.outcome == match.position.outcome:  # It came before the flag fell.
                        actions.append(action)
        except BotFaultError as fault:
            match.submit(Forfeit(fault))
            lacks_an_answer = isinstance(fault, BotAnswerError)
        record = replace(match.record, score=Score())
        script = tuple(actions) if record.verdict else ()
        return PlayedGame(fixture, record, efforts, script, lacks_an_answer)

    def packed(self) -> tuple[Self, dict[Path, bytes]]:
        """Return it with the content of each file that it needs on another machine."""
        contents: dict[Path, bytes] = {}
        for bot in self.frozen:
            bot.snapshot.check()
            contents |= {file: file.read_bytes() for file in bot.files}
            contents |= bot.snapshot.sources
        return self, contents

    def unpacked(self, places: Mapping[str, Path], stop: StopSignal | None) -> Self:
        frozen = tuple(bot.moved(places, self.game) for bot in self.frozen)
        return replace(self, frozen=frozen, stop=stop, _bots={})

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

    def _counts_lateness(self, entrant: int) -> bool:
        return self.margin is None and self.frozen[entrant].is_held_to_the_margin

    def _fresh_bot(self, entrant: int, seed: int, fixture: Fixture) -> Bot:
        frozen = self.frozen[entrant]
        if entrant not in self._bots:
            # Compiling here would hold the GIL against every other game of this process.
            if frozen.compile_job is not None:
                frozen.compile_job.run()
            self._bots[entrant] = frozen.make()
        bot = self._bots[entrant] = self._bots.pop(entrant)
        if len(self._bots) > _MOST_BOTS_KEPT:
            self._bots.pop(next(iter(self._bots))).close()
        mark = ", ".join(filter(None, [self.title, f"game {fixture.number + 1}"]))
        margin = Seating.margin if self.margin is None else self.margin
        bot.seat(Seating(margin, self._log_names[entrant], f"[{mark}] ", frozen.snapshot))
        bot.new_game(seed)
        return bot

    @cached_property
    def _log_names(self) -> list[str]:
        """Bots of one name are told apart by a number."""
        counts = Counter(bot.name.casefold() for bot in self.frozen)
        return [
            f"{bot.name}-{number}" if counts[bot.name.casefold()] > 1 else bot.name
            for number, bot in enumerate(self.frozen, 1)
        ]


def _effort_of(reply: Answer) -> SearchStats:
    if (search := reply.search) is None:
        return SearchStats(random_steps=reply.is_random)
    is_late = search.overrun > PUNCTUAL_SECONDS
    return SearchStats(1, search.seconds, search.nodes, int(is_late), slowest_move=search.seconds)


def _impose_opening(
    match: Match,
    fixture: Fixture,
    ready: Callable[[Task], Bot],
    random: Random,
) -> None:
    script = list(fixture.opening.moves)
    while script and (task := match.task):
        if task.step.choices:
            match.submit(Play(task.place, task.step.choices[0]))
            continue
        wanted = script.pop(0)
        match.submit(Play(task.place, ready(task).follow(task.position, wanted)))
        if match.position.moves[-1] != wanted:
            # An engine went its own way. If that was at once, the reply must add variety.
            is_first = len(match.position.moves) == 1
            script = [random_opening_move(match.position, random)] if is_first else []
