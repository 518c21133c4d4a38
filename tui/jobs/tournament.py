"""The job that plays a tournament to be watched."""

from contextlib import closing
from dataclasses import replace

from engines.arena.referee import Fixture
from engines.arena.standings import Standings
from engines.arena.tournament import Tournament
from engines.records import GameRecord
from tui.jobs.job import Bots, Job, Post
from tui.jobs.pace import Pace

_PAUSE_POLL_SECONDS = 0.08
_FORFEITS_KEPT = 5


class TournamentJob(Job):
    """Games can pass faster than a screen is drawn, so the screen looks in when it is ready."""

    def __init__(self, tournament: Tournament) -> None:
        super().__init__()
        self.tournament = tournament
        self.standings = Standings(tournament)
        self.showing = GameRecord(
            tournament.openings.start, (tournament.specs[0], tournament.specs[1])
        )
        self.forfeits: list[str] = []
        self.pace = Pace(level=3)
        self.is_paused = False

    def needs(self) -> list[tuple[str, str]]:
        return [
            (spec, self.tournament.openings.start.game) for spec in self.tournament.needed_specs
        ]

    def run(self, bots: Bots, post: Post) -> None:
        tournament = self.tournament
        with closing(
            replace(tournament.referee(), stop=self.stop, on_move=self._linger)
        ) as referee:
            for game in map(referee, tournament.fixtures()):
                if self.is_cancelled:
                    return
                self.standings.add(game)
                if game.is_forfeit:
                    self.forfeits = [game.forfeit_report, *self.forfeits][:_FORFEITS_KEPT]

    def _linger(self, fixture: Fixture, record: GameRecord) -> None:
        self.showing = record
        self.stop.wait(self.pace.move_seconds * (3 if record.outcome else 1))
        while self.is_paused and not self.stop.wait(_PAUSE_POLL_SECONDS):
            pass
