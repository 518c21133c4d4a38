"""A round robin and its standings. A match is a tournament of two."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import combinations
from random import Random

from engines.arena.openings import Openings
from engines.arena.rating import Tally, fit_ratings
from engines.arena.referee import Effort, Fixture, PlayedGame, Referee
from engines.bots import check_bot
from engines.errors import InputError
from engines.records.record import ClockState
from engines.search import Limit
from engines.system.pool import run_tasks


@dataclass(frozen=True)
class Tournament:
    specs: tuple[str, ...]
    openings: Openings
    games_per_pairing: int
    limit: Limit
    seed: int
    clock: ClockState | None = None

    @property
    def game_count(self) -> int:
        return self.games_per_pairing * len(self.specs) * (len(self.specs) - 1) // 2

    def check(self) -> None:
        """Raise an InputError now, rather than in every game."""
        if len(self.specs) < 2:
            raise InputError("a tournament needs two bots or more")
        self.openings.get(0, self.seed)
        for spec in self.specs:
            check_bot(spec, self.openings.start.game)

    def fixtures(self) -> Iterator[Fixture]:
        """Round by round, so that an interrupted tournament is still fair.

        Two rounds in a row share their opening, and swap the colours.
        """
        number = 0
        for round_number in range(self.games_per_pairing):
            opening = self.openings.get(round_number // 2, self.seed)
            for one, other in combinations(range(len(self.specs)), 2):
                entrants = (other, one) if round_number % 2 else (one, other)
                seed = Random(f"{self.seed}/{number}").getrandbits(32)
                yield Fixture(number, entrants, opening, seed, self.openings.procedure(opening))
                number += 1

    def play(self, jobs: int) -> Generator[PlayedGame, None, None]:
        """Games as they finish. Closing the generator abandons those in progress."""
        with closing(Referee(self.specs, self.limit, clock=self.clock)) as referee:
            if jobs > 1 and self.game_count > 1:
                yield from run_tasks(referee, self.fixtures(), jobs)
            else:
                yield from map(referee, self.fixtures())


def in_order(games: Iterable[PlayedGame]) -> Iterator[PlayedGame]:
    """By fixture number, so that a decision to stop does not depend on which game ended first."""
    early: dict[int, PlayedGame] = {}
    number = 0
    for game in games:
        early[game.fixture.number] = game
        while number in early:
            yield early.pop(number)
            number += 1


@dataclass(frozen=True)
class Standing:
    entrant: int
    spec: str
    tally: Tally
    elo: float
    elo_interval: tuple[float | None, float | None]
    forfeits: int
    effort: Effort


class Standings:
    """Sums only, so that memory stays flat however many games are played."""

    def __init__(self, specs: tuple[str, ...]) -> None:
        self.specs = specs
        self.table = [[Tally() for _ in specs] for _ in specs]
        """`table[one][other]` is one's result against the other."""
        self.efforts = [Effort() for _ in specs]
        self.forfeits = [0 for _ in specs]
        self.games = 0
        self.openings_left = 0

    def add(self, game: PlayedGame) -> None:
        entrants = game.fixture.entrants
        self.games += 1
        self.openings_left += game.left_the_opening
        for side, entrant in enumerate(entrants):
            won, drew = game.winner == entrant, game.winner is None
            lost = not (won or drew)
            self.table[entrant][entrants[1 - side]] += Tally(int(won), int(drew), int(lost))
            self.efforts[entrant].add(game.efforts[side])
            self.forfeits[entrant] += game.is_forfeit and lost

    def ranking(self) -> list[Standing]:
        """Best first. An interval is that of the score against the rest, around the rating."""
        standings = []
        for entrant, rating in enumerate(fit_ratings(self.table)):
            tally = sum(self.table[entrant], Tally())
            low, high = (
                None if end is None else rating + end - tally.elo for end in tally.elo_interval
            )
            standings.append(
                Standing(
                    entrant,
                    self.specs[entrant],
                    tally,
                    rating,
                    (low, high),
                    self.forfeits[entrant],
                    self.efforts[entrant],
                )
            )
        return sorted(standings, key=lambda standing: -standing.elo)
