"""Who plays whom, on what terms. A match is a tournament of two."""

import math
from collections.abc import Container, Generator, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from random import Random

from engines.arena.openings import Openings
from engines.arena.referee import Fixture, PlayedGame, Referee
from engines.arena.remote import IsolatedReferee, Starter
from engines.bots import check_bot, make_bot, resolve
from engines.bots.compiling import job_for
from engines.bots.frozen import FrozenBot, freeze
from engines.bots.live import LiveBot
from engines.bots.spec import name_in
from engines.errors import BotFaultError, BotStartError, InputError, WeightsError, quote
from engines.records.record import ClockState
from engines.search import Limit
from engines.system.cluster import Cluster
from engines.system.pool import available_cores, run_tasks


@dataclass(frozen=True)
class Tournament:
    specs: tuple[str, ...]
    openings: Openings
    games_per_pairing: int
    limit: Limit
    seed: int
    clock: ClockState | None = None
    margin: float | None = None
    is_gauntlet: bool = False
    """It says whether the first bot plays each of the others, and they do not meet."""
    frozen: tuple[FrozenBot, ...] = field(default=(), compare=False, repr=False)
    """These are the bots as `checked` found them. Without these, they are taken as play begins."""
    live: Mapping[str, LiveBot] = field(default_factory=dict, compare=False, repr=False)
    """These specs stand for bots that run in this process."""
    handed_in: frozenset[str] = frozenset()
    """These specs came from a folder. Whatever is wrong with one of them only leaves it out."""

    @cached_property
    def names(self) -> list[str]:
        return [name_in(spec) or spec for spec in self.specs]

    @cached_property
    def pairings(self) -> list[tuple[int, int]]:
        every = combinations(range(len(self.specs)), 2)
        return [pairing for pairing in every if pairing[0] == 0 or not self.is_gauntlet]

    @property
    def needed_specs(self) -> list[str]:
        """Return the bots that may need compiling, and the master if it must judge an opening."""
        specs = [spec for spec in self.specs if spec not in self.live]
        return [*specs, "master"] if self.openings.is_judged(0) else specs

    @property
    def usual_jobs(self) -> int:
        """Return how many games fit on the cores.

        Two bots in a game take turns, and so share theirs.
        """
        return max(1, available_cores() // max(bot.threads for bot in self.referee().frozen))

    @property
    def game_count(self) -> int:
        return self.games_per_pairing * len(self.pairings)

    def checked(self) -> tuple["Tournament", list[tuple[str, str]]]:
        """Return the tournament without the bots that cannot start, and those bots with the causes.

        Any other bad input is an InputError now, rather than in every game. So is a bot's file
        that is missing or broken, if the rest cannot play without it.
        """
        if len(self.specs) < 2:
            raise InputError("a tournament needs two bots or more")
        margin = 0 if self.margin is None else self.margin
        if not (isinstance(margin, int | float) and 0 <= margin < math.inf):
            raise InputError(f"the margin must be zero or more seconds, not {quote(self.margin)}")
        for name in filter(None, map(name_in, self.specs)):
            if self.names.count(name) > 1:
                raise InputError(f"two bots are named {quote(name)}")
        if not self.openings.is_judged(0):
            self.openings.get(0, self.seed)
        with ThreadPoolExecutor(available_cores()) as threads:
            found = enumerate(threads.map(self._problem, self.specs))
            problems = {at: error for at, error in found if error}
        if len(self.specs) - len(problems) < 2 or (self.is_gauntlet and 0 in problems):
            for error in problems.values():
                if isinstance(error, InputError):
                    raise error
            problems = {}
        specs = tuple(spec for at, spec in enumerate(self.specs) if at not in problems)
        frozen = tuple(
            FrozenBot.of_live(self.live[spec])
            if spec in self.live
            else freeze(spec, self.openings.start.game)
            for spec in specs
        )
        left_out = [
            (self.names[at] if self.specs[at] in self.handed_in else self.specs[at], str(problem))
            for at, problem in problems.items()
        ]
        return replace(self, specs=specs, frozen=frozen), left_out

    def fixtures(self, done: Container[int] = ()) -> Iterator[Fixture]:
        """Yield the games round by round, so that an interrupted tournament is still fair."""
        return (self.fixture(number) for number in range(self.game_count) if number not in done)

    def number_of(self, entrants: tuple[int, int], opening: int) -> int | None:
        """Return the number of the game that these play, by side, from an opening, if they do."""
        place = self._places.get((min(entrants), max(entrants)))
        round_number = 2 * opening + (entrants[0] > entrants[1])
        if place is None or not 0 <= round_number < self.games_per_pairing:
            return None
        return round_number * len(self.pairings) + place

    def fixture(self, number: int) -> Fixture:
        """Two rounds in a row share their opening, and swap the colours."""
        round_number, place = divmod(number, len(self.pairings))
        (one, other), opening = (
            self.pairings[place],
            self.openings.get(round_number // 2, self.seed),
        )
        return Fixture(
            number,
            (other, one) if round_number % 2 else (one, other),
            opening,
            Random(f"{self.seed}/{number}").getrandbits(32),
            self.openings.procedure(opening),
            pair=round_number // 2 * len(self.pairings) + place,
        )

    def referee(self) -> Referee:
        return Referee(
            self.openings.start.game,
            self.specs,
            self.limit,
            clock=self.clock,
            margin=self.margin,
            title=f"seed {self.seed}",
            frozen=self.frozen,
        )

    def play(
        self, jobs: int | Cluster, done: Container[int] = ()
    ) -> Generator[PlayedGame, None, None]:
        """Yield games as they finish. Closing the generator abandons those in progress."""
        with closing(self.referee()) as referee:
            if isinstance(jobs, Cluster):
                start = self.openings.start
                outside = (
                    at for at, bot in enumerate(referee.frozen) if not bot.implementation.is_ours
                )
                list(jobs.run_tasks(Starter(referee), ((at, start) for at in outside)))
                work = IsolatedReferee(referee) if self.live else referee
                yield from jobs.run_tasks(work, self.fixtures(done))
            elif jobs > 1 and self.game_count > 1:
                yield from run_tasks(referee, self.fixtures(done), jobs)
            else:
                yield from map(referee, self.fixtures(done))

    @cached_property
    def _places(self) -> dict[tuple[int, int], int]:
        return {pairing: place for place, pairing in enumerate(self.pairings)}

    def _problem(self, spec: str) -> Exception | None:
        start = self.openings.start
        if spec in self.live:
            return None
        try:
            check_bot(spec, start.game)
            is_tried = resolve(spec).info.file is not None
            # In a match it forfeits its games instead, since there is nobody to go on without it.
            if len(self.specs) > 2 and not is_tried and job_for(spec, start.game) is None:
                with closing(make_bot(spec)) as bot:
                    bot.prepare(start)
        except (BotStartError, WeightsError, BotFaultError) as error:
            return error
        except InputError as error:
            if spec not in self.handed_in:
                raise
            return error
        return None


def in_order(games: Iterable[PlayedGame], done: Container[int] = ()) -> Iterator[PlayedGame]:
    """Yield games by their numbers, so that a decision to stop does not depend on timing."""
    early: dict[int, PlayedGame] = {}
    number = 0
    for game in games:
        early[game.fixture.number] = game
        while number in early or number in done:
            if number in early:
                yield early.pop(number)
            number += 1
